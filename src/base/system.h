/* What the library's threads need from the system: a quiet start, and floating-point modes. */
#ifndef GYRE_BASE_SYSTEM_H
#define GYRE_BASE_SYSTEM_H

#include <pthread.h>

/* pthread_create, for a thread that takes none of the application's signals. */
int gy_start_thread(pthread_t *thread, void *(*body)(void *), void *argument);

/* The cores that this process may use. */
int gy_core_count(void);

/* A thread's rounding and flush-to-zero modes. On x86, fenv.h would also save the slow x87's. */
#if defined(__x86_64__)
#include <xmmintrin.h>
typedef unsigned gy_fp_modes;

static inline gy_fp_modes gy_get_fp_modes(void) {
    return _mm_getcsr();
}

static inline void gy_set_fp_modes(gy_fp_modes modes) {
    _mm_setcsr(modes);
}
#else
#include <fenv.h>
typedef fenv_t gy_fp_modes;

static inline gy_fp_modes gy_get_fp_modes(void) {
    gy_fp_modes modes;
    fegetenv(&modes);
    return modes;
}

static inline void gy_set_fp_modes(gy_fp_modes modes) {
    fesetenv(&modes);
}
#endif

/* Tells the processor that this thread is waiting in a loop. */
static inline void gy_pause(void) {
#if defined(__x86_64__)
    _mm_pause();
#elif defined(__aarch64__)
    __asm__ volatile("yield");
#endif
}

#endif
