/* POSIX's threads. */
#include "base/threads.h"

#include <sched.h>
#include <signal.h>
#include <time.h>

#include "base/system.h"

void gy_mutex_lock(gy_mutex *mutex) {
    pthread_mutex_lock(mutex);
}

void gy_mutex_unlock(gy_mutex *mutex) {
    pthread_mutex_unlock(mutex);
}

void gy_monitor_init(gy_monitor *monitor) {
    pthread_mutex_init(&monitor->mutex, NULL);
    pthread_cond_init(&monitor->changed, NULL);
}

void gy_monitor_destroy(gy_monitor *monitor) {
    pthread_cond_destroy(&monitor->changed);
    pthread_mutex_destroy(&monitor->mutex);
}

void gy_monitor_wait(gy_monitor *monitor) {
    pthread_cond_wait(&monitor->changed, &monitor->mutex);
}

void gy_monitor_announce(gy_monitor *monitor) {
    pthread_cond_broadcast(&monitor->changed);
}

int gy_start_thread(gy_thread *thread, void *(*body)(void *), void *argument) {
    sigset_t blocked;
    sigset_t saved;
    sigfillset(&blocked);
    /* A fault is the thread's own, and blocking it would only bypass the application's handler. */
    sigdelset(&blocked, SIGSEGV);
    sigdelset(&blocked, SIGBUS);
    sigdelset(&blocked, SIGFPE);
    sigdelset(&blocked, SIGILL);
    pthread_sigmask(SIG_SETMASK, &blocked, &saved);
    const int error = pthread_create(thread, NULL, body, argument);
    pthread_sigmask(SIG_SETMASK, &saved, NULL);
    if (!error) {
        gy_unpin_thread(*thread);
    }
    return error;
}

void gy_join_thread(gy_thread thread) {
    pthread_join(thread, NULL);
}

void gy_yield(void) {
    sched_yield();
}

int64_t gy_nanoseconds(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * INT64_C(1000000000) + time.tv_nsec;
}

void gy_at_fork(void (*before)(void), void (*in_parent)(void), void (*in_child)(void)) {
    pthread_atfork(before, in_parent, in_child);
}
