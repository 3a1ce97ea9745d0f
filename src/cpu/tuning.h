/* The constants of the cost model, in a table for each instruction set.
 *
 * They only need to rank candidates. "Work" counts the vector instructions of a simple loop, and
 * "cycles" the processor's. Cache sizes are fixed at values that every current core has, so that a
 * plan, and with it the bits of its result, depends on the instruction set alone. */
#ifndef GYRE_CPU_TUNING_H
#define GYRE_CPU_TUNING_H

enum { GY_L1_BYTES = 32 << 10, GY_L2_BYTES = 512 << 10, GY_L3_BYTES = 16 << 20, GY_CACHE_WAYS = 8 };

typedef struct gy_tuning {
    double cycles_per_work;
    double op_cycles; /* to start an op and its loop */

    /* The work of a butterfly, beside 1 for each addition. */
    double product, live_value, butterfly;
    double spill;         /* times the square of the values that have no register */
    double dense_penalty; /* a factor for the primes from 7 up, whose constants take registers */
    double real_butterfly, real_matrix, last_in_convolution; /* parts of a complex pass's cost */
    double matrix_product, matrix_leg, matrix_block, matrix_start, matrix_store;

    /* The least work for each element that a prime factor adds, by factor; and for a larger one,
     * the most, which is a convolution's. The search leaves out what cannot win even so. */
    double least_factor[8], least_rough_factor;

    /* Cycles for each cache line that is read and written. */
    double from_l2, from_l3, from_memory, crowded;
    double miss_cycles; /* at the start of a run, which no prefetcher foresees */

    /* Work for each vector between an array and a tile. */
    double shuffle;           /* for each stage of a transposition */
    double column, row, lane; /* a scattered vector costs `lane` for each lane and once more */
    double fused_load, fused_store;      /* for each element, inside the first and the last pass */
    double twiddled_transpose;           /* for each element */
    double spread, long_spread;          /* beside the transposition */
    double stacked_spread;               /* a factor where split vectors of several tiles spill */
    double partial_tile, partial_square; /* factors for masks */
    double ragged_length;                /* a factor for a length that the lanes do not divide */

    /* Work for each element of a tile, or for `tangle` and `segment` each real. */
    double zero, mix, move, twist, tangle, real_order, segment, extra;

    /* Work for each vector of a line, and cycles for each number that goes by itself. */
    double line_zero, line_copy, line_product, line_tangle;
    double channel;      /* for each move and shuffle of a vector of channels */
    double group_cycles; /* in which buffered rows wait for the stores before them */
    double strided_cycles, permuted_cycles;
    double parted_cycles; /* for a complex number whose parts are not neighbours */

    /* Short kernels: work for each leg, or for `single` cycles. */
    double single_complex, single_real, adjacent_leg, strided_leg, strided_pair;
    double dense_product, dense_load, dense_store, dense_strided_store;
    double small_twiddle, small_mirror,
        small_gain; /* the last is a factor, for constant addresses */

    /* Row kernels: work for each row, each input of a matrix and each vector of bins; and factors.
     */
    double next_row, dense_start, dense_loop, whole_mirror;
    double whole_gain, tiny_complex, tiny_real;
} gy_tuning;

extern const gy_tuning gy_avx512_tuning, gy_avx2_tuning, gy_neon_tuning, gy_sse2_tuning;

#endif
