/* Small functions of 64-bit integers. */
#ifndef GYRE_TESTS_SUPPORT_INTEGERS_H
#define GYRE_TESTS_SUPPORT_INTEGERS_H

#include <stdint.h>

static inline int64_t min64(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static inline int64_t max64(int64_t a, int64_t b) {
    return a > b ? a : b;
}

static inline int64_t divide_up(int64_t a, int64_t b) {
    return (a + b - 1) / b;
}

#endif
