/* The kernels of stages and jobs. Each works on a block: some rows of native, interleaved elements.
 * They need no alignment, and touch nothing beyond a row's elements unless that is said here. */
#ifndef GYRE_CPU_BLOCK_KERNELS_H
#define GYRE_CPU_BLOCK_KERNELS_H

#include "plan/format.h"

typedef struct gy_block {
    char *at;
    ptrdiff_t pitch; /* in bytes; 0 repeats a row */
} gy_block;

typedef struct gy_size {
    int64_t rows, count;
} gy_size;

/* Rows in any layout and format. */
typedef struct gy_strided {
    char *re, *im;
    ptrdiff_t stride, pitch;
} gy_strided;

typedef struct gy_storage_kernels {
    void (*read)(gy_block to, const gy_strided *from, gy_size size, const gy_format *format);
    void (*write)(const gy_strided *to, gy_block from, gy_size size, const gy_format *format);
    void (*zero)(gy_block to, gy_size reals);
} gy_storage_kernels;

typedef void (*gy_product_kernel)(gy_block to, gy_block from, gy_block factors, gy_size size);
typedef void (*gy_map_kernel)(gy_block to, gy_block from, gy_size size);

/* The first index is whether `from` is complex. All go through a row from its start, so `to` may be
 * `from`, and a real row may lie in the upper half of the complex one that it becomes. */
typedef struct gy_product_kernels {
    /* By whether the factors are complex, and whether a row has only one. */
    gy_product_kernel multiply[2][2][2];
    /* Takes each row's mean from it, and multiplies by one row of real factors. */
    gy_product_kernel centre[2];
    gy_map_kernel widen; /* real to complex */
    gy_map_kernel power[2], magnitude[2];
    /* to[k] = g[k] z[k] - b[k] (z[k] - conj mirror[-k]), cyclically, for one complex row out of
     * place. It reads, but does not use, the element behind the mirror's last. */
    void (*mirrored_product)(char *to, const char *z, const char *mirror, const char *g,
                             const char *b, int64_t count);
} gy_product_kernels;

/* As many bands as a vector has lanes. Wide ones each read `count` vectors from their own offset
 * on, and `weights` has for each of those a vector for each band. Narrow ones all read `count` bins
 * from the first offset on, a multiple of GY_BAND_BINS, and `weights` has a vector for each bin. */
typedef struct gy_band_group {
    bool is_narrow;
    int64_t count;
    const ptrdiff_t *offsets;
    const void *weights;
} gy_band_group;

enum {
    GY_BAND_BINS = 4,
    GY_PLAIN_TERMS = 8 /* summed before one compensated step: more save time and add error */
};

/* y[i] = sum_t values[t] x[i + offsets[t]], with offsets in bytes. */
typedef struct gy_taps {
    int64_t count;
    const ptrdiff_t *offsets;
    const void *values;
} gy_taps;

typedef struct gy_sum_kernels {
    /* Adds one row after another, so those of `to` may overlap. The second has real factors. */
    gy_map_kernel add;
    gy_product_kernel add_product[2];
    /* Adds all rows to one total of reals, by Kahan's method: the total is `sum` less `excess`. The
     * second adds the squared magnitudes of complex rows. With no `excess` it is a plain sum. */
    void (*accumulate[2])(char *sum, char *excess, gy_block terms, gy_size size);
    /* `size.count` is the number of bands. */
    void (*bands)(gy_block to, gy_block from, const gy_band_group *groups, gy_size size);
    void (*filter[2])(gy_block to, gy_block from, const gy_taps *taps, gy_size size);
    /* The sum over the rows of a times b, which are complex. It may be added to `to`. */
    void (*sum_products)(char *to, gy_block a, gy_block b, gy_size size, bool adds);
} gy_sum_kernels;

#endif
