/* The C functions of a _threads or _omp library. The first leaves the work to Gyre's threads, and
 * so does the second if it is compiled without OpenMP. */
#include "threading.h"

#if defined(GYRE_FFTW_OPENMP) && defined(_OPENMP)
/* The team keeps the program's size, since a runtime may end the threads that a region omits. */
static void run_on_team(void *context, gyre_task task, void *argument, int32_t count) {
    (void)context;
#pragma omp parallel for schedule(static) if (count > 1)
    for (int32_t i = 0; i < count; i++) {
        task(argument, i);
    }
}
#define TEAM run_on_team
#else
#define TEAM NULL
#endif

int X(init_threads)(void) {
    return 1;
}

void X(plan_with_nthreads)(int count) {
    X(gyre_threading)()->team = TEAM;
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
