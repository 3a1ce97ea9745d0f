/* The legacy routines of a _threads or _omp library. */
#include "legacy.h"

GYRE_API void LEGACY(init_threads)(int *success) {
    *success = X(init_threads)();
}

GYRE_API void LEGACY(plan_with_nthreads)(const int *count) {
    X(plan_with_nthreads)(*count);
}

GYRE_API void LEGACY(planner_nthreads)(int *count) {
    *count = X(planner_nthreads)();
}

GYRE_API void LEGACY(cleanup_threads)(void) {
    X(cleanup_threads)();
}
