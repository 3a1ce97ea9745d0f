/* All of a _threads or _omp library. The threads themselves are Gyre's, started when first used. */
#include "threading.h"

int X(init_threads)(void) {
    return 1;
}

void X(plan_with_nthreads)(int count) {
    X(gyre_threading)()->count = count > 1 ? count : 1;
}

int X(planner_nthreads)(void) {
    return X(gyre_threading)()->count;
}

void X(threads_set_callback)(parallel_loop loop, void *data) {
    X(gyre_threading)()->loop_data = data;
    X(gyre_threading)()->loop = loop;
}

/* It always is. */
void X(make_planner_thread_safe)(void) {}

void X(cleanup_threads)(void) {
    X(cleanup)();
}
