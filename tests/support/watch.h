/* Counts the program's allocations and locks, and makes allocations fail. */
#ifndef GYRE_TESTS_SUPPORT_WATCH_H
#define GYRE_TESTS_SUPPORT_WATCH_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

extern atomic_long allocations; /* attempts so far */
extern atomic_long live_blocks;
extern atomic_long locks_taken;
extern atomic_long failing_allocation; /* the attempt that fails, counted from 1; 0 for none */

/* For the wrappers: before an attempt, and with its result. */
static inline bool may_allocate(void) {
    return ++allocations != failing_allocation;
}

static inline void *counted(void *memory) {
    live_blocks += memory != NULL;
    return memory;
}

#endif
