/* The cost model: estimates in processor cycles. They only need to rank candidates.
 *
 * Cache sizes are fixed at values that every current core has, so that a plan, and with it the bits
 * of its result, depends on the instruction set alone. */
#ifndef GYRE_CPU_COST_H
#define GYRE_CPU_COST_H

#include "cpu/kernels.h"

enum { GY_L1_BYTES = 32 << 10, GY_L2_BYTES = 512 << 10, GY_CACHE_WAYS = 8, GY_OP_CYCLES = 12 };

static inline ptrdiff_t gy_element_bytes(const gy_kernels *k) {
    return 2 * (ptrdiff_t)k->vector_bytes;
}

/* One butterfly on a tile. */
double gy_butterfly_cycles(const gy_kernels *k, int radix, bool twiddled);
double gy_matrix_cycles(const gy_kernels *k, int radix);

/* One butterfly on interleaved vectors, without what a kernel does around it. */
double gy_packed_cycles(const gy_kernels *k, int radix);

/* `operations` vector instructions of a simple loop. */
double gy_vector_cycles(const gy_kernels *k, double operations);

/* What it adds to read and write `bytes` once, when `footprint` bytes pass between two uses. */
double gy_memory_cycles(double bytes, double footprint);

/* Whether legs this far apart overflow a set of the first cache, and what that adds for `bytes`. */
bool gy_legs_crowd(int radix, int64_t stride);
double gy_crowding_cycles(double bytes);

/* The same for a large radix, not yet chosen, over n elements that are `stride` apart. */
static inline bool gy_pass_crowds(int64_t n, ptrdiff_t stride) {
    return stride != 0 && (uint64_t)n * (uint64_t)stride % ((uint64_t)2 * GY_L1_BYTES) == 0;
}

#endif
