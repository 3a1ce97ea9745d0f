/* One GPU kernel as data: a batch of transforms that fit in shared memory, with all that happens to
 * each number on its way in and out. */
#ifndef GYRE_GPU_KERNEL_H
#define GYRE_GPU_KERNEL_H

#include "cpu/builder.h"
#include "gen/butterfly.h"
#include "gpu/plan.h"
#include "plan/steps.h"

enum {
    GY_GPU_MAX_PASSES = 24,
    GY_GPU_MAX_LINE_DIMS = GY_MAX_DIMS + 8,
    GY_ONE_ROOT_TABLE = 1 << 16, /* for longer transforms, roots are products of two */
    GY_WARP = 32,
    GY_TILE_ROWS = 16, /* the matrix primitive multiplies 16 by 8 with 8 by 8 */
    GY_TILE_DEPTH = 8
};

typedef struct gy_gpu_builder {
    gy_builder host; /* for its memory, its memo, and the sequences of convolutions */
    gy_gpu_limits limits;
    gyre_algorithm algorithm;
    gy_gpu_plan *plan;
    size_t table_capacity;
    char *source; /* room to print a kernel in */
    gy_butterfly *butterfly;
    gy_launch *launches;
    int launch_count;
    int64_t workspace, workspace_peak; /* in reals */
} gy_gpu_builder;

/* What a transform's complex numbers are to the caller's array. */
typedef enum gy_form {
    GY_COMPLEX,
    GY_REAL,      /* with a zero, or a dropped, imaginary part */
    GY_PAIRED,    /* neighbouring reals */
    GY_HERMITIAN, /* only the lower half is there */
    GY_TANGLED    /* the bins of a real transform of twice the length */
} gy_form;

typedef enum gy_convolution { GY_NO_CONVOLUTION, GY_BY_BLUESTEIN, GY_BY_RADER } gy_convolution;

typedef struct gy_gpu_array {
    gy_gpu_buffer re, im; /* the same buffer unless it is split */
    int64_t offset;
} gy_gpu_array;

/* Roots of unity from a coarse table, times a fine one unless that has no bits. */
typedef struct gy_root_tables {
    int64_t order; /* 0 for none */
    int fine_bits;
    int64_t coarse, fine;
} gy_root_tables;

/* The integers first + step * j. A step of 0 stands for none. */
typedef struct gy_index_run {
    int64_t first, step;
} gy_index_run;

/* How the numbers at one end of a Fourier transform come from, or go to, the n elements of a
 * transform from real to real. Elements outside the n are read as zero and are not written. */
typedef struct gy_real_map {
    gy_index_run re, im;  /* the elements that hold the parts of number j */
    gy_index_run twiddle; /* the power of the root of order 8n that multiplies number j */
    bool conjugates;      /* the elements hold the imaginary parts negated */
    bool mixes;           /* an output is multiplied by 1 + i */
    bool folds;           /* the run turns back at the end: element i >= n is 2n - 1 - i */
    gy_index_run signs;   /* element i is negated where this is 2 or 3 modulo 4 */
    bool reversed;        /* element i lies at n - 1 - i in the array */
    bool weighs_first, weighs_last; /* by sqrt 2 on input, and by its reciprocal on output */
    gyre_r2r_kind kind;             /* 0 for no map */
    int64_t n;
    gy_root_tables roots; /* of the twiddles */
} gy_real_map;

/* One end of a whole transform, which may take several kernels. Numbers are addressed by their
 * index in that transform. */
typedef struct gy_end {
    gy_gpu_array array;
    gy_form form;
    int64_t n;               /* of the complex transform */
    int64_t count;           /* the elements that the array has along the axis */
    int64_t stride;          /* in reals, as all strides are */
    int64_t rows, row_count; /* the same for the outer axis of a plane; otherwise 1 */
    int64_t row_stride;
    bool conjugates; /* at both ends, which makes the forward transform an inverse one */
    gy_convolution convolution;
    int64_t convolution_table; /* the chirp, or the powers of the generator */
    gy_root_tables tangle_roots;
    bool may_end_early; /* a copy's last piece is short */
    gy_real_map map;    /* lies between the form and the array */
} gy_end;

/* How many of the transform's numbers, or bins, the array stands for. */
static inline int64_t gy_end_numbers(const gy_end *end) {
    return end->form == GY_HERMITIAN ? end->n / 2 + 1 : end->n + (end->form == GY_TANGLED);
}

/* A dimension along which lines follow each other. */
typedef struct gy_line_dim {
    int64_t count;
    int64_t in_stride, out_stride; /* in the caller's arrays */
    int64_t work_stride;
    int64_t in_index, out_index; /* what a step along it adds to the index in the transform */
    int64_t twiddle_index;
} gy_line_dim;

typedef struct gy_gpu_pass {
    int radix;
    bool is_matrix;
    int64_t twiddles, matrix;
} gy_gpu_pass;

/* How a group of threads holds its lines. */
typedef struct gy_shape {
    int length; /* of a line; for a plane, of both axes together */
    int rows;   /* of a plane; otherwise 1 */
    int lines;  /* in a group */
    int threads;
    int pitch; /* between lines in shared memory */
    int shared_bytes;
    int pass_count;
    int row_passes; /* the first passes run along rows, and the others across them */
    bool has_matrices;
    gy_gpu_pass passes[GY_GPU_MAX_PASSES];
} gy_shape;

/* A side of a kernel is an end of the transform, or else the workspace between two sweeps. */
typedef struct gy_port {
    const gy_end *end;
    int64_t step;  /* between a line's elements: in the index at an end, otherwise in reals */
    bool across;   /* lines, rather than a line's elements, are neighbours in memory */
    bool twiddled; /* by the roots, to the power of the element times the line's twiddle index */
} gy_port;

typedef struct gy_gpu_kernel {
    gy_shape shape;
    gy_port in, out;
    gy_gpu_array work;
    int64_t wanted; /* outputs of each line that are stored */
    int dim_count;
    gy_line_dim dims[GY_GPU_MAX_LINE_DIMS]; /* the fastest first */
    gy_root_tables roots;
    double scale;
    /* A convolution turns here: the passes, a product with the spectrum, and the passes again. */
    bool turns;
    int64_t spectrum, spectrum_step;
    const gy_end *ends; /* both of them, for Rader's x[0] and X[0] */
    /* Only first digits up to half of this were computed: the others' bins are mirror images. */
    int64_t mirrored_digit;
} gy_gpu_kernel;

/* ---- shape.c ---- */

/* Whether a group can hold lines of this shape, enough of them for whole sectors of memory if they
 * lie `across`. Fills in all but the tables. */
bool gy_find_shape(const gy_gpu_builder *g, int64_t rows, int64_t n, bool across, gy_shape *shape);

/* Whether the length has only factors that passes can take. */
bool gy_has_passes(const gy_gpu_builder *g, int64_t n);

/* The index in shared memory has a gap after every so many numbers, against bank conflicts. */
static inline int gy_bank_numbers(const gy_gpu_builder *g) {
    return 128 / (int)g->host.complex_size;
}

/* ---- tables.c: each returns an offset in reals ---- */

void gy_add_pass_tables(gy_gpu_builder *g, gy_shape *shape);
gy_root_tables gy_add_root_tables(gy_gpu_builder *g, int64_t order, bool in_one);

/* The same for `count` powers of the root only. */
gy_root_tables gy_add_root_run(gy_gpu_builder *g, int64_t order, gy_index_run powers, int64_t count,
                               bool in_one);

/* Sets the ends' tables, and returns that of the spectrum. */
int64_t gy_add_convolution_tables(gy_gpu_builder *g, gy_end ends[2], int64_t length, int64_t terms);

/* ---- r2r.c ---- */

/* The Fourier step that computes a step from real to real, given these maps at its ends. */
gy_step gy_r2r_as_fourier(gy_gpu_builder *g, const gy_step *step, gy_real_map maps[2]);

/* ---- launch.c ---- */

void gy_add_launch(gy_gpu_builder *g, const gy_gpu_kernel *described);

/* ---- sweeps.c ---- */

/* Adds the kernels of one step, or of two steps that make a plane. False if no kernel can take
 * the plane. */
void gy_add_step(gy_gpu_builder *g, const gy_step *step, int dim_count, int sign,
                 const gy_gpu_array arrays[GY_BUFFERS]);
bool gy_add_plane(gy_gpu_builder *g, const gy_step steps[2], int dim_count, int sign,
                  const gy_gpu_array arrays[GY_BUFFERS]);

/* Reals of the workspace; restore g->workspace to release them. */
gy_gpu_array gy_reserve_workspace(gy_gpu_builder *g, int64_t reals);

#endif
