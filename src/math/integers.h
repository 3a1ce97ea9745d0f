/* Arithmetic on counts. */
#ifndef GYRE_MATH_INTEGERS_H
#define GYRE_MATH_INTEGERS_H

#include <stdint.h>

static inline int64_t gy_least(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static inline int64_t gy_most(int64_t a, int64_t b) {
    return a > b ? a : b;
}

static inline int64_t gy_divide_up(int64_t a, int64_t b) {
    return (a + b - 1) / b;
}

#endif
