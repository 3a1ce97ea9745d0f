/* Counts the program's allocations and locks, and makes allocations fail. */
#ifndef GYRE_TESTS_SUPPORT_WATCH_H
#define GYRE_TESTS_SUPPORT_WATCH_H

#include <stdatomic.h>

extern atomic_long allocations; /* attempts so far */
extern atomic_long live_blocks;
extern atomic_long locks_taken;
extern atomic_long failing_allocation; /* the attempt that fails, counted from 1; 0 for none */

#endif
