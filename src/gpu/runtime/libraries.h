/* The system's libraries for GPUs, and their functions. */
#ifndef GYRE_GPU_RUNTIME_LIBRARIES_H
#define GYRE_GPU_RUNTIME_LIBRARIES_H

#include <stdbool.h>

#include "gyre.h"

/* These give NULL for a library that is missing. None is ever closed: it may have threads. */
void *gy_open_cuda(void);
void *gy_open_opencl(void);

/* Opens one copy of NVRTC after another, the likeliest first, until `visit` returns true. */
void gy_visit_nvrtc(bool (*visit)(void *library, void *argument), void *argument);

/* NVRTC opens a library of built-in functions by its bare name, so it finds the one in its own
 * folder only if that is loaded already. */
void gy_open_nvrtc_builtins(void *nvrtc, int major, int minor);

/* A library's functions are listed once, as F(result, name, parameters), which gives both a struct
 * of pointers and their names. */
#define GY_FUNCTION_POINTER(result, name, parameters) result(*name) parameters; /* NOLINT */
#define GY_FUNCTION_NAME(result, name, parameters) #name,

/* Fills such a struct from a library that has just been opened. `names` ends with NULL, and `title`
 * names the library in a refusal. */
gyre_status gy_find_functions(void *library, const char *title, const char *const *names,
                              void *functions);

/* Sets one pointer to a function, which is NULL if the library lacks it. */
bool gy_find_function(void *library, const char *name, void *pointer);

#endif
