/* Fills the tables behind gy_root. */
#include "math/roots.h"

#include <math.h>

static const long double EIGHTH_TURN = 0.785398163397448309615660845819875721L;

/* About half of the bits, but few enough that a fine step is small, so that its error is too. */
static int fine_bits(int64_t order) {
    int bits = 0;
    while (order >> (2 * bits + 2) > 0 && order >> bits >= 32) {
        bits++;
    }
    return bits;
}

size_t gy_roots_bytes(int64_t order) {
    const int bits = fine_bits(order);
    return (size_t)((INT64_C(1) << bits) + 2 * ((order >> bits) + 1)) * sizeof(gy_complex);
}

void gy_roots_init(gy_roots *roots, int64_t order, void *memory) {
    const int bits = fine_bits(order);
    const long double step = EIGHTH_TURN / (long double)order;
    gy_complex *fine = memory;
    gy_complex *coarse = fine + (INT64_C(1) << bits);
    for (int64_t i = 0; i < INT64_C(1) << bits; i++) {
        const double angle = (double)(step * (long double)i);
        const double half_sine = sin(angle / 2);
        fine[i] = (gy_complex){-2 * half_sine * half_sine, sin(angle)};
    }
    for (int64_t i = 0; i <= order >> bits; i++) {
        const long double angle = step * (long double)(i << bits);
        const long double re = cosl(angle);
        const long double im = sinl(angle);
        coarse[2 * i] = (gy_complex){(double)re, (double)im};
        coarse[2 * i + 1] = (gy_complex){(double)(re - (double)re), (double)(im - (double)im)};
    }
    *roots = (gy_roots){order, bits, fine, coarse};
}
