/* The cost model. */
#include "cpu/cost.h"

#include <math.h>
#include <stdlib.h>

#include "radices.h"

#define COUNTS(radix, operations, products) [radix] = {operations, products},
static const struct {
    int operations, products;
} BUTTERFLIES[GY_MAX_RADIX + 1] = {GY_RADICES(COUNTS)};

double gy_vector_cycles(const gy_kernels *k, double operations) {
    /* Cores issue fewer 64-byte instructions per cycle than narrower ones. */
    return operations * (k->vector_bytes == 64 ? 0.45 : 0.33);
}

/* Fitted to the kernels' times with AVX2. Spills cost little while they fit between the other
 * instructions, and much beyond that. */
static double arithmetic_cycles(const gy_kernels *k, double additions, double products, int live) {
    const double spills = fmax(live - k->registers, 0);
    if (!k->has_fma) {
        additions += 0.7 * products;
    }
    return gy_vector_cycles(k,
                            additions + 1.24 * products + 0.75 * live + 0.15 * spills * spills + 3);
}

double gy_butterfly_cycles(const gy_kernels *k, int radix, bool twiddled) {
    const int products = BUTTERFLIES[radix].products;
    /* The butterflies of the larger primes also keep many constants in registers. */
    const bool is_dense = radix == 7 || radix == 11 || radix == 13 || radix == 14;
    return (is_dense && k->registers < 32 ? 1.25 : 1) *
           arithmetic_cycles(k, 2 * (BUTTERFLIES[radix].operations - products),
                             2 * products + (twiddled ? 4 * (radix - 1) : 0), 2 * radix);
}

double gy_packed_cycles(const gy_kernels *k, int radix) {
    const int products = BUTTERFLIES[radix].products + radix / 2;
    return arithmetic_cycles(k, BUTTERFLIES[radix].operations + radix / 2.0 - products, products,
                             radix + 2);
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

bool gy_legs_crowd(int radix, int64_t stride) {
    const int64_t way = GY_L1_BYTES / GY_CACHE_WAYS;
    const int64_t offset = llabs(stride) % way;
    return stride != 0 && radix * (offset ? offset & -offset : way) > GY_L1_BYTES;
}

double gy_crowding_cycles(double bytes) {
    return bytes / 64 * 2.5;
}
