/* Libraries that are opened at run time, and the system's names for those of GPUs. */
#ifndef GYRE_BASE_LIBRARIES_H
#define GYRE_BASE_LIBRARIES_H

#include <stdbool.h>

#include "base/text.h"

/* NULL on failure, whose reason gy_print_library_failure then gives. */
void *gy_open_library(const char *file);
void gy_print_library_failure(gy_text *reason);

void *gy_library_symbol(void *library, const char *name);

/* The folder of the library that holds an address, with a last slash. Nothing if it is unknown. */
void gy_print_library_folder(const void *address, gy_text *folder);

/* Lists end with NULL. */
typedef struct gy_library_names {
    const char *cuda, *opencl;
    const char *nvrtc[5];
    const char *nvrtc_builtins;     /* a format, for the major and the minor version */
    const char *toolkits[5];        /* where CUDA's are usually installed */
    const char *toolkit_folders[3]; /* within one, with a slash at each end */
    const char *separator;          /* in a list of files */
} gy_library_names;

extern const gy_library_names gy_libraries;

/* Lists the loaded libraries whose file names start so, each followed by the separator. Only Linux
 * lists any: elsewhere a bare name finds them all. */
void gy_list_loaded_libraries(const char *start, gy_text *list);

#endif
