/* A sweep as plain data: lines that fit in shared memory, and the way of their numbers in and out.
 */
#ifndef GYRE_GPU_EMIT_SWEEP_H
#define GYRE_GPU_EMIT_SWEEP_H

#include "gpu/emit/job_records.h"
#include "plan/steps.h"

enum {
    GY_GPU_MAX_PASSES = 24,
    GY_GPU_MAX_LINE_DIMS = GY_MAX_DIMS + 8,
    GY_WARP = 32,
    GY_LONGEST_SHORT_INDEX = INT32_MAX / 8
};

/* A line has an offset in each of these, and first of all in the ends' arrays. */
enum {
    GY_FACTOR_OFFSETS = 2, /* by side, as are the next */
    GY_SAMPLE_OFFSETS = 4,
    GY_MEAN_OFFSET = 6,
    GY_SPECTRUM_OFFSET,
    GY_OFFSET_COUNT
};

/* Where a step's load or store finds its array. */
typedef struct gy_end {
    gy_gpu_array parts[2];      /* real and imaginary: the same unless the port is split */
    int64_t stride, row_stride; /* in reals */
    int64_t rows;               /* that the array has of a plane; otherwise 1 */
    bool is_short;              /* a sweep reaches past the port's length */
    double bias;
    gy_end_stages stages;
} gy_end;

/* A step, followed by the rewrites nested in it. The passes run the innermost transform forward,
 * on complex numbers, in one sweep or several. */
typedef struct gy_nest {
    int depth;
    gy_step steps[3];
    int64_t rows; /* of a plane, whose outer axis is a complex transform; otherwise 1 */
    gy_end ends[2];
    bool is_long; /* indices may not fit 32 bits, however short the transform is */
    gy_given_spectrum spectrum;
    gy_collection collection;
    gy_terms terms; /* if there are any, each line is summed and not transformed */
} gy_nest;

static inline const gy_step *gy_innermost(const gy_nest *nest) {
    return &nest->steps[nest->depth - 1];
}

static inline bool gy_convolves(const gy_nest *nest) {
    return gy_innermost(nest)->convolution.fill || nest->spectrum.stride;
}

/* Whether a side holds the lower half of a spectrum, of which the passes see the whole. */
static inline bool gy_is_hermitian(const gy_nest *nest, gy_side side) {
    return nest->steps->transform.kind == (side == GY_INPUT ? GYRE_C2R : GYRE_R2C) &&
           (nest->depth == 1 || nest->steps[1].whole.kind == GYRE_C2C);
}

/* A dimension along which lines follow each other. */
typedef struct gy_line_dim {
    int64_t count;
    int64_t strides[GY_OFFSET_COUNT], work_stride;
    int64_t indices[2], twiddle_index; /* what each line adds to its numbers' indices */
} gy_line_dim;

/* How a group of threads holds its lines. */
typedef struct gy_gpu_shape {
    int length; /* of a line; for a plane, of both axes together */
    int rows;   /* of a plane; otherwise 1 */
    int lines, threads;
    int resident;   /* groups that a multiprocessor's registers must hold */
    int tile_bytes; /* the most that the tile may take */
    bool has_matrices;
    int pass_count;
    int row_passes; /* the first passes run along rows, and the others across them */
    int radices[GY_GPU_MAX_PASSES];
} gy_gpu_shape;

/* The complex numbers of shared memory that follow the tile: the lines' means, then their values,
 * then two rows of carried sums. */
static inline int64_t gy_mean_numbers(const gy_nest *nest, int lines) {
    return nest->ends[GY_INPUT].stages.mean == GY_OWN_MEAN ? lines : 0;
}

static inline int64_t gy_extra_numbers(const gy_nest *nest, int lines) {
    const gy_collection *collection = &nest->collection;
    const int64_t values = lines * collection->values + 2 * gy_carried_sums(collection);
    return gy_mean_numbers(nest, lines) + (collection->are_complex ? values : (values + 1) / 2);
}

/* On each side, a sweep reaches either an end or the workspace. */
typedef struct gy_access {
    bool is_end;
    int64_t stride; /* within a line: of the index at an end, otherwise in reals */
    bool across;    /* lines, rather than a line's numbers, are neighbours in memory */
    bool twiddled;  /* number j by the root to the power of j times the line's twiddle index */
} gy_access;

typedef struct gy_gpu_sweep {
    const gy_nest *nest;
    gy_gpu_shape shape;
    gy_access sides[2];
    int64_t work_offset; /* in reals */
    int64_t wanted;      /* outputs of each line that are stored */
    int dim_count;
    gy_line_dim dims[GY_GPU_MAX_LINE_DIMS]; /* the fastest first */
    int64_t twiddle_order;
    bool has_product; /* the passes, a convolution's product, and the passes again */
    int64_t spectrum_stride;
    /* Only first digits up to half of this were computed: the others' bins are mirror images. */
    int64_t mirrored_digit;
    bool multiplies_twiddles; /* trades a rounding for fewer reads of their tables */
} gy_gpu_sweep;

/* A convolution's extra number is loaded and stored at its product. */
static inline bool gy_reaches_end(const gy_gpu_sweep *sweep, gy_side side) {
    return sweep->sides[side].is_end ||
           (sweep->has_product && gy_innermost(sweep->nest)->convolution.has_extra);
}

#endif
