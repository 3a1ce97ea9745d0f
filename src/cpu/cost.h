/* The cost model: estimates in cycles, from the tuning tables. */
#ifndef GYRE_CPU_COST_H
#define GYRE_CPU_COST_H

#include "cpu/kernels.h"

/* One butterfly on split vectors. */
double gy_butterfly_work(const gy_kernels *k, int radix, bool twiddled);
double gy_matrix_cycles(const gy_kernels *k, int radix);

/* What a tile of this length cannot beat, found without a search. */
double gy_least_cycles(const gy_kernels *k, int64_t n);

/* One butterfly on interleaved vectors, without what a kernel does around it. */
double gy_interleaved_work(const gy_kernels *k, int radix);

static inline double gy_work_cycles(const gy_kernels *k, double work) {
    return work * k->tuning->cycles_per_work;
}

static inline double gy_butterfly_cycles(const gy_kernels *k, int radix, bool twiddled) {
    return gy_work_cycles(k, gy_butterfly_work(k, radix, twiddled));
}

static inline double gy_interleaved_cycles(const gy_kernels *k, int radix) {
    return gy_work_cycles(k, gy_interleaved_work(k, radix));
}

/* The work for each vector of a square that is transposed. */
static inline double gy_transposing_work(const gy_kernels *k) {
    return k->tuning->shuffle * __builtin_ctz((unsigned)k->lanes);
}

/* Of an op that touches each of some vectors once. Only the division among threads asks. */
static inline double gy_moving_cycles(int64_t vectors) {
    return 3 * (double)vectors;
}

/* What it adds to read and write `bytes` once, when `footprint` bytes pass between two uses. */
double gy_memory_cycles(const gy_kernels *k, double bytes, double footprint);

/* Whether legs this far apart overflow a set of the first cache, and what that adds for `bytes`. */
bool gy_legs_crowd(int radix, int64_t stride);
double gy_crowding_cycles(const gy_kernels *k, double bytes);

/* The same for a large radix, not yet chosen, over n elements that are `stride` apart. */
static inline bool gy_pass_crowds(int64_t n, ptrdiff_t stride) {
    return stride != 0 && (uint64_t)n * (uint64_t)stride % ((uint64_t)2 * GY_L1_BYTES) == 0;
}

#endif
