/* Preloaded into MPICH's processes, which spin while they wait. With fewer cores than processes
 * each message would cost a time slice, so this gives up the core whenever a poll finds nothing. */
#include <dlfcn.h>
#include <sched.h>

typedef unsigned (*poll_function)(void *worker);

unsigned ucp_worker_progress(void *worker) {
    static _Thread_local poll_function poll_ucx;
    if (!poll_ucx) {
        poll_ucx = (poll_function)dlsym(RTLD_NEXT, "ucp_worker_progress");
    }
    const unsigned events = poll_ucx(worker);
    if (events == 0) {
        sched_yield();
    }
    return events;
}
