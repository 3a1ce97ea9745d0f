/* Floating-point modes, which workers take from their callers and planning sets aside. */
#ifndef GYRE_BASE_FP_MODES_H
#define GYRE_BASE_FP_MODES_H

#include <fenv.h>
#include <stdbool.h>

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

/* MinGW's FE_DFL_ENV reaches only the x87. */
static inline void gy_set_default_fp_modes(void) {
    (void)fesetenv(FE_DFL_ENV);
    _mm_setcsr(_MM_MASK_MASK);
}

/* Whether it is known, more cheaply than by setting them, that all modes are C's defaults. */
static inline bool gy_has_default_fp_modes(void) {
    enum { X87_DEFAULT = 0x37f };
    unsigned short x87 = 0;
    __asm__ volatile("fnstcw %0" : "=m"(x87));
    return x87 == X87_DEFAULT && (_mm_getcsr() & ~_MM_EXCEPT_MASK) == _MM_MASK_MASK;
}
#else
typedef fenv_t gy_fp_modes;

static inline gy_fp_modes gy_get_fp_modes(void) {
    gy_fp_modes modes;
    fegetenv(&modes);
    return modes;
}

static inline void gy_set_fp_modes(gy_fp_modes modes) {
    fesetenv(&modes);
}

static inline void gy_set_default_fp_modes(void) {
    (void)fesetenv(FE_DFL_ENV);
}

static inline bool gy_has_default_fp_modes(void) {
    return false;
}
#endif

/* Planning runs in C's default modes, so that no table depends on the caller's, and then puts the
 * caller's back. */
typedef struct gy_fp_state {
    gy_fp_modes modes;
    bool is_default;
    fenv_t whole;
} gy_fp_state;

void gy_enter_default_fp(gy_fp_state *callers);
void gy_leave_default_fp(const gy_fp_state *callers);

#endif
