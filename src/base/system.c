/* Starts threads, and switches floating-point modes. */
#include "base/system.h"

#include <signal.h>

#include "base/cores.h"

int gy_start_thread(pthread_t *thread, void *(*body)(void *), void *argument) {
    sigset_t blocked;
    sigset_t saved;
    sigfillset(&blocked);
    /* A fault is the thread's own, and blocking it would only bypass the application's handler. */
    sigdelset(&blocked, SIGSEGV);
    sigdelset(&blocked, SIGBUS);
    sigdelset(&blocked, SIGFPE);
    sigdelset(&blocked, SIGILL);
    pthread_sigmask(SIG_SETMASK, &blocked, &saved);
    int error = pthread_create(thread, NULL, body, argument);
    pthread_sigmask(SIG_SETMASK, &saved, NULL);
    if (!error) {
        gy_unpin_thread(*thread);
    }
    return error;
}

void gy_enter_default_fp(gy_fp_state *callers) {
    callers->modes = gy_get_fp_modes();
    callers->is_default = gy_has_default_fp_modes();
    if (!callers->is_default) {
        (void)fegetenv(&callers->whole);
        (void)fesetenv(FE_DFL_ENV);
    }
}

void gy_leave_default_fp(const gy_fp_state *callers) {
    if (callers->is_default) {
        gy_set_fp_modes(callers->modes);
    } else {
        (void)fesetenv(&callers->whole);
    }
}
