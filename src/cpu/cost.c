/* The cost model. */
#include "cpu/cost.h"

#include <math.h>

#include "radices.h"

#define COUNTS(radix, operations, products) [radix] = {operations, products},
static const struct {
    int operations, products;
} BUTTERFLIES[GY_MAX_RADIX + 1] = {GY_RADICES(COUNTS)};

double gy_vector_cycles(const gy_kernels *k, double operations) {
    /* Cores issue fewer 64-byte instructions per cycle than narrower ones. */
    return operations * (k->vector_bytes == 64 ? 0.45 : 0.33);
}

/* Multiplications have fewer units than additions, and a spill costs a store and a load. */
static double arithmetic_cycles(const gy_kernels *k, double additions, double products, int live) {
    const double spills = fmax(live + 2 - k->registers, 0);
    if (!k->has_fma) {
        additions += products;
    }
    return gy_vector_cycles(k, 0.6 * additions + 1.2 * products + 0.7 * live + 0.9 * spills + 6);
}

double gy_butterfly_cycles(const gy_kernels *k, int radix, bool twiddled) {
    const int products = BUTTERFLIES[radix].products;
    return arithmetic_cycles(k, 2 * (BUTTERFLIES[radix].operations - products),
                             2 * products + (twiddled ? 4 * (radix - 1) : 0), 2 * radix);
}

double gy_packed_cycles(const gy_kernels *k, int radix) {
    const int products = BUTTERFLIES[radix].products + radix / 2;
    return arithmetic_cycles(k, BUTTERFLIES[radix].operations + radix / 2.0 - products, products,
                             radix);
}

double gy_matrix_cycles(const gy_kernels *k, int radix) {
    const int half = radix / 2;
    const int blocks = (half + k->matrix_rows - 1) / k->matrix_rows;
    const double products = 4.0 * blocks * k->matrix_rows * half;
    return gy_vector_cycles(k, (k->has_fma ? 1.55 : 2) * products + 14 * radix + 20 * blocks + 30);
}

double gy_memory_cycles(double bytes, double footprint) {
    if (footprint <= GY_L1_BYTES) {
        return 0;
    }
    if (footprint <= GY_L2_BYTES) {
        return bytes / 64 * 1.0;
    }
    return bytes / 64 * (footprint <= 32 * GY_L2_BYTES ? 3 : 12);
}
