/* The cost model. */
#include "cpu/cost.h"

#include <stdlib.h>

#include "radices.h"

#define COUNTS(radix, operations, products) [radix] = {operations, products},
static const struct {
    int operations, products;
} BUTTERFLIES[GY_MAX_RADIX + 1] = {GY_RADICES(COUNTS)};

/* Spills cost little while they fit between the other instructions, and much beyond that. */
static double arithmetic_work(const gy_kernels *k, double additions, double products, int live) {
    const gy_tuning *t = k->tuning;
    const double spills = live > k->registers ? live - k->registers : 0;
    return additions + t->product * products + t->live_value * live + t->spill * spills * spills +
           t->butterfly;
}

double gy_butterfly_work(const gy_kernels *k, int radix, bool twiddled) {
    const int products = BUTTERFLIES[radix].products;
    const bool is_dense = radix == 7 || radix == 11 || radix == 13 || radix == 14;
    return (is_dense ? k->tuning->dense_penalty : 1) *
           arithmetic_work(k, 2 * (BUTTERFLIES[radix].operations - products),
                           2 * products + (twiddled ? 4 * (radix - 1) : 0), 2 * radix);
}

double gy_interleaved_work(const gy_kernels *k, int radix) {
    const int products = BUTTERFLIES[radix].products + radix / 2;
    return arithmetic_work(k, BUTTERFLIES[radix].operations + radix / 2.0 - products, products,
                           radix + 2);
}

double gy_least_cycles(const gy_kernels *k, int64_t n) {
    const gy_tuning *t = k->tuning;
    const int twos = __builtin_ctzll((unsigned long long)n);
    /* The last pass has no twiddles. */
    double work = t->least_factor[2] * (twos - 1);
    uint64_t rest = (uint64_t)n >> twos;
    /* Unrolled, the divisors are constants. */
    static const uint32_t PRIMES[] = {3, 5, 7, 11, 13};
    _Pragma("GCC unroll 5") for (int i = 0; i < 5; i++) {
        for (; rest % PRIMES[i] == 0; rest /= PRIMES[i]) {
            work += t->least_factor[PRIMES[i] < 7 ? PRIMES[i] : 7];
        }
    }
    if (rest > 1) {
        const double as_matrix = t->matrix_product * (double)rest;
        work += as_matrix < t->least_rough_factor ? as_matrix : t->least_rough_factor;
    }
    return gy_work_cycles(k, work > 0 ? work * (double)n : 0);
}

double gy_matrix_cycles(const gy_kernels *k, int radix) {
    const int half = radix / 2;
    const int blocks = (half + k->matrix_rows - 1) / k->matrix_rows;
    const double products = 4.0 * blocks * k->matrix_rows * half;
    const gy_tuning *t = k->tuning;
    return gy_work_cycles(k, t->matrix_product * products + t->matrix_leg * radix +
                                 t->matrix_block * blocks + t->matrix_start);
}

double gy_memory_cycles(const gy_kernels *k, double bytes, double footprint) {
    const gy_tuning *t = k->tuning;
    if (footprint <= GY_L1_BYTES) {
        return 0;
    }
    return bytes / GY_CACHE_LINE *
           (footprint <= GY_L2_BYTES   ? t->from_l2
            : footprint <= GY_L3_BYTES ? t->from_l3
                                       : t->from_memory);
}

bool gy_legs_crowd(int radix, int64_t stride) {
    const int64_t way = GY_L1_BYTES / GY_CACHE_WAYS;
    const int64_t offset = llabs(stride) % way;
    return stride != 0 && radix * (offset ? offset & -offset : way) > GY_L1_BYTES;
}

double gy_crowding_cycles(const gy_kernels *k, double bytes) {
    return bytes / GY_CACHE_LINE * k->tuning->crowded;
}
