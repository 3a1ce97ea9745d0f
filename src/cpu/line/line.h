/* One-dimensional transforms of the caller's arrays: the choice of a scheme, and the schemes. */
#ifndef GYRE_CPU_LINE_LINE_H
#define GYRE_CPU_LINE_LINE_H

#include "cpu/tile/recipe.h"

typedef struct gy_view {
    gy_array at;
    ptrdiff_t stride;
} gy_view;

typedef struct gy_line {
    gyre_kind kind;
    gy_r2r r2r;
    int64_t n;
    int64_t in_length;
    int64_t wanted; /* complex outputs that matter, though all may be written; 0 for all */
    int sign;
    double scale;
    gyre_algorithm algorithm;
    gy_view src, dst;
    bool aliased;    /* the output may lie on the input */
    bool disposable; /* the input may serve as scratch */
    bool is_cold;    /* the arrays are not in the second cache */
} gy_line;

/* A dimension that is looped over, with steps in bytes. */
typedef struct gy_batch {
    int64_t count;
    ptrdiff_t src, dst;
} gy_batch;

/* Wisdom files hold these values: add to the end. */
typedef enum gy_scheme {
    /* These take over one dimension of the batch. */
    GY_SWEEP,  /* a transform in each lane of a tile */
    GY_DIRECT, /* one butterfly, or for R2R one matrix, on columns */
    GY_SINGLE, /* one butterfly at a time */
    GY_SMALL,  /* two passes in one kernel on contiguous lines, or for R2R one matrix on any */
    /* These spread each transform over the lanes. */
    GY_ROW,        /* `size` is the radix of the front pass */
    GY_TWO_SWEEPS, /* `size` is the length of the first */
    GY_LONG_BLUESTEIN,
    GY_LONG_RADER, /* for both, `size` is the length of the convolution */
    GY_LONG_HALVED,
    GY_WIDENED, /* an odd real transform as a complex one */
    GY_LONG_R2R
} gy_scheme;

typedef struct gy_choice {
    gy_scheme scheme;
    const gy_kernels *kernels;
    int64_t size;
    int batch; /* the dimension taken over, or -1 */
    double cycles;
} gy_choice;

/* What gy_choose would take for one line, without offering the choice to timed planning. */
gy_choice gy_estimate(gy_builder *b, const gy_line *line);
gy_choice gy_choose(gy_builder *b, const gy_line *line, const gy_batch *batches, int batch_count);
void gy_emit_choice(gy_builder *b, const gy_choice *choice, gy_line line, const gy_batch *batches,
                    int batch_count);

/* Chooses and adds one transform, as a part of another. */
void gy_emit_line(gy_builder *b, const gy_line *line);

/* ---- Sweeps ---- */

typedef struct gy_sweep {
    const gy_recipe *recipe;
    gy_line line;
    gy_batch lanes;
    /* If not 0, output k of lane j is multiplied by this root of unity to the power jk. The outputs
     * of a lane are then contiguous. */
    int64_t turn_order;
    /* On that side, element j of lane l is, above n/2, the conjugate of element n - j of lane -l.
     */
    bool mirrored_src, mirrored_dst;
} gy_sweep;

/* Completes a sweep, if a tile can hold its transform. */
bool gy_find_recipe(gy_builder *b, const gy_kernels *k, gy_sweep *sweep);
double gy_sweep_cycles(const gy_builder *b, const gy_sweep *sweep);
void gy_emit_sweep(gy_builder *b, const gy_sweep *whole);

/* ---- The other schemes ---- */

/* The cycles are infinite where a scheme cannot serve the line. */
double gy_short_cycles(const gy_builder *b, const gy_choice *choice, const gy_line *line,
                       gy_batch batch);
void gy_emit_short(gy_builder *b, const gy_choice *choice, const gy_line *line, gy_batch batch);

double gy_row_cycles(gy_builder *b, const gy_choice *choice, const gy_line *line);
void gy_emit_row(gy_builder *b, const gy_choice *choice, const gy_line *line);

double gy_two_sweeps_cycles(gy_builder *b, const gy_choice *choice, const gy_line *line);
void gy_emit_two_sweeps(gy_builder *b, const gy_choice *choice, const gy_line *line);

double gy_convolution_cycles(gy_builder *b, const gy_choice *choice, const gy_line *line);
void gy_emit_bluestein(gy_builder *b, const gy_choice *choice, const gy_line *line);
void gy_emit_rader(gy_builder *b, const gy_choice *choice, const gy_line *line);

double gy_halved_cycles(gy_builder *b, const gy_choice *choice, const gy_line *line);
void gy_emit_halved(gy_builder *b, const gy_choice *choice, const gy_line *line);

double gy_widened_cycles(gy_builder *b, const gy_choice *choice, const gy_line *line);
void gy_emit_widened(gy_builder *b, const gy_choice *choice, const gy_line *line);

double gy_r2r_cycles(gy_builder *b, const gy_choice *choice, const gy_line *line);
void gy_emit_r2r(gy_builder *b, const gy_choice *choice, const gy_line *line);

/* ---- Element-wise work (elementwise.c) ---- */

static inline bool gy_reads_reals(const gy_line *line) {
    return !gy_side_is_complex(line->kind, GY_INPUT);
}

static inline bool gy_writes_reals(const gy_line *line) {
    return !gy_side_is_complex(line->kind, GY_OUTPUT);
}

/* Neighbouring reals as the parts of complex numbers. */
static inline gy_view gy_in_pairs(gy_view reals) {
    return (gy_view){{reals.at.re, gy_ref_plus(reals.at.re, reals.stride)}, 2 * reals.stride};
}

static inline int64_t gy_input_count(const gy_line *line) {
    return line->kind == GYRE_C2R ? line->n / 2 + 1 : line->n;
}

static inline int64_t gy_output_count(const gy_line *line) {
    return line->kind == GYRE_R2C ? line->n / 2 + 1 : line->n;
}

static inline bool gy_is_contiguous(const gy_builder *b, gy_view view) {
    return gy_is_interleaved(b, view.at) && view.stride == b->complex_size;
}

/* Contiguous complex numbers in scratch; to be costed with, they need not be reserved. */
gy_view gy_scratch_line(gy_builder *b, int64_t count);
gy_view gy_any_contiguous(const gy_builder *b);

/* The elements in each piece of a long line, which threads can share; 0 for a short line. */
int64_t gy_chunk_of(int64_t count);

/* Adds a line kernel. */
void gy_emit_elementwise(gy_builder *b, gy_kernel kernel, gy_view src, gy_view dst,
                         const void *table, gy_line_args args);
void gy_emit_copy(gy_builder *b, gy_view src, gy_view dst, int64_t count, bool is_real);
void gy_emit_zeros(gy_builder *b, gy_view line, int64_t first, int64_t end);

/* Copies the input to scratch, contiguous and padded with zeros, and makes the line read that. */
void gy_stage_input(gy_builder *b, gy_line *line);
double gy_copy_cycles(const gy_builder *b, gy_view view, int64_t count);

/* `operations` instructions for each vector of a line's complex numbers. */
double gy_elementwise_cycles(const gy_builder *b, int64_t count, double operations);

void gy_note_recipe(gy_builder *b, const char *prefix, const gy_recipe *recipe);

#endif
