/* Threads, and their ways to wait for each other. */
#ifndef GYRE_BASE_THREADS_H
#define GYRE_BASE_THREADS_H

#include <stdint.h>

#ifdef _WIN32
/* A slim lock, a condition variable and a handle, without the names that windows.h brings. */
typedef void *gy_mutex, *gy_condition, *gy_thread;
#define GY_UNLOCKED 0
/* GCC's _Thread_local would allocate on first use, and abort if it could not. */
#define GY_PER_THREAD __attribute__((section(".tls$")))
#define GY_OWN(variable) (*(__typeof__(variable) *)gy_own_copy(&(variable)))
void *gy_own_copy(void *variable);
#else
#include <pthread.h>
typedef pthread_mutex_t gy_mutex;
typedef pthread_cond_t gy_condition;
typedef pthread_t gy_thread;
#define GY_UNLOCKED PTHREAD_MUTEX_INITIALIZER
#define GY_PER_THREAD _Thread_local
#define GY_OWN(variable) (variable)
#endif

/* Each thread has a copy of a static GY_PER_THREAD variable, and reaches it by GY_OWN alone. */

#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
#define GY_HAS_THREADS 0 /* none can be started */
#else
#define GY_HAS_THREADS 1
#endif

/* A mutex starts as GY_UNLOCKED, and needs no end. */
void gy_mutex_lock(gy_mutex *mutex);
void gy_mutex_unlock(gy_mutex *mutex);

/* A mutex, and a condition for changes of what it guards. */
typedef struct gy_monitor {
    gy_mutex mutex;
    gy_condition changed;
} gy_monitor;

void gy_monitor_init(gy_monitor *monitor);
void gy_monitor_destroy(gy_monitor *monitor);
void gy_monitor_wait(gy_monitor *monitor); /* these two with the mutex held */
void gy_monitor_announce(gy_monitor *monitor);

/* The thread takes none of the application's signals, and is not pinned. Returns 0 or an errno. */
int gy_start_thread(gy_thread *thread, void *(*body)(void *), void *argument);
void gy_join_thread(gy_thread thread);

void gy_yield(void);
int64_t gy_nanoseconds(void); /* of a clock that never goes back */

/* As pthread_atfork, where there is a fork. */
void gy_at_fork(void (*before)(void), void (*in_parent)(void), void (*in_child)(void));

/* Tells the processor that this thread is waiting in a loop. */
static inline void gy_pause(void) {
#if defined(__x86_64__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("yield");
#endif
}

#endif
