/* What the system says of the machine and of the user. */
#ifndef GYRE_BASE_SYSTEM_H
#define GYRE_BASE_SYSTEM_H

#include <stdint.h>

#include "base/text.h"
#include "base/threads.h"

/* The cores that the process may use, even if the calling thread is pinned to one of them. */
int gy_core_count(void);

/* Lets a new thread run on all of those. */
void gy_unpin_thread(gy_thread thread);

/* The model, where the system names one, and otherwise the architecture. */
void gy_print_processor(gy_text *name);

uint64_t gy_memory_bytes(void);

/* For a variable that leads to code: getenv, but NULL in a process with raised rights. */
const char *gy_trusted_variable(const char *name);

/* Prints nothing if the user has none. */
void gy_print_cache_folder(gy_text *path);

#endif
