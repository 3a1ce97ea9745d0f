/* One test case: a problem, its options, how its arrays lie in memory, and what they hold. */
#ifndef CONFORMANCE_CASE_H
#define CONFORMANCE_CASE_H

#include "gyre.h"
#include "support/integers.h"
#include "support/memory.h"
#include "support/random.h"

typedef enum signal_type {
    SIGNAL_RANDOM,  /* checked on all bins */
    SIGNAL_PRODUCT, /* rank 1 only: dense noise, checked on sampled bins */
    SIGNAL_TONE     /* rank 1 only: a tone plus an impulse, checked on all bins */
} signal_type;

typedef enum workspace_source {
    WORKSPACE_OWN,
    WORKSPACE_LENT,
    WORKSPACE_PER_CALL
} workspace_source;

/* Each transform of a batch is called a row here, whatever its strides. */
typedef struct poisoned_row {
    int64_t row;
    double value;
} poisoned_row;

typedef enum job_type {
    JOB_NONE, /* a plain transform */
    JOB_STAGES,
    JOB_STFT,
    JOB_WELCH,
    JOB_CONVOLUTION,
    JOB_CONVOLVER,
    JOB_CHIRP_Z
} job_type;

/* What a case with stages or a job adds. A job's `problem` gives only its precision, direction and
 * size. The pointers to factors, windows, weights and filters stay NULL: see model.h. */
typedef struct job_case {
    job_type type;
    gyre_frames frames;
    gyre_convolution convolution;
    gyre_chirp_z chirp_z;
    bool call_brings_factors[2]; /* by side */
    bool has_own_window;
    bool has_last_tap_only;
    int64_t call_samples[4];        /* a convolver gets so many in turn; 0: all that are left */
    double (*input)(int64_t index); /* the stored numbers; NULL: random ones */
    bool is_exact;                  /* the only error is that of the output's storage */
} job_case;

typedef struct test_case {
    gyre_problem problem;
    gyre_options options;
    bool in_place;
    bool crossed;   /* split and in place, with the two output arrays swapped */
    bool at_end;    /* the arrays lie against the guard page after them, else the one before */
    bool run_twice; /* and expect the same bits */
    int shift;      /* reals between each array and that page; for the workspace, bytes */
    workspace_source workspace;
    signal_type signal;
    int input_period; /* if not 0, overlapping input repeats after so many rows */
    int poisoned_count;
    poisoned_row poisoned[3];
    job_case job;
} test_case;

typedef enum side { INPUT, OUTPUT } side;

/* Points in memory, with strides in reals. */
typedef struct grid {
    int rank;
    int64_t count;
    int64_t n[GYRE_MAX_RANK], stride[GYRE_MAX_RANK];
} grid;

/* Walks a grid in row-major order. Starts as all zeros. */
typedef struct cursor {
    int64_t offset, index[GYRE_MAX_RANK];
} cursor;

static inline void advance(cursor *at, const grid *g) {
    for (int d = g->rank - 1; d >= 0; d--) {
        at->offset += g->stride[d];
        if (++at->index[d] < g->n[d])
            return;
        at->offset -= g->n[d] * g->stride[d];
        at->index[d] = 0;
    }
}

/* The elements that a transform reads or writes on one side. */
typedef struct footprint {
    grid rows, elements;
    bool is_complex;
    bool overlaps;     /* some address may belong to several elements */
    int64_t low, high; /* the offsets of the first real and of the one after the last */
} footprint;

footprint case_footprint(const test_case *c, side which);
bool case_is_complex(const test_case *c, side which);
bool case_is_halved(const test_case *c); /* R2C or C2R */
int64_t case_length(const test_case *c); /* the product of the transformed lengths */
int64_t case_batch(const test_case *c);

/* Axes are numbered through the transformed dimensions and on through the loops. */
int64_t *case_stride(test_case *c, side which, int axis);
bool case_halves(const test_case *c, side which, int axis);
int64_t case_needed(const test_case *c, side which, int axis);
int64_t case_held(const test_case *c, side which, int axis); /* differs if padded or cut */

/* A variant is one of the combinations of kind, precision and direction, with the kind slowest.
 * Those of R2R come after the others, and their cases need a kind for each dimension. */
enum { VARIANTS = 12, VARIANTS_WITH_R2R = 16 };
int variant_of(gyre_kind kind, gyre_precision precision, gyre_direction direction);

/* Packed arrays of `rows` by the lengths by `columns`, out of place. Unused lengths are 0. */
typedef struct shape {
    int64_t rows, lengths[3], columns;
} shape;
test_case case_packed(int variant, shape s);

/* Names the kind that, in the case's direction, computes `kind`. */
void case_set_r2r_kind(test_case *c, int dimension, gyre_r2r_kind kind);
void case_draw_r2r_kinds(test_case *c, rng *r); /* and whether they are orthogonal */

/* Gives the real side of R2C or C2R the rows of its complex side, as FFTW has them in place. */
void case_pad_real_rows(test_case *c);

/* Each draws one aspect of the case. */
void case_draw_scaling(test_case *c, rng *r); /* never GYRE_SCALE_NONE */
void case_draw_memory(test_case *c, rng *r);  /* placement, alignment and workspace */

/* Runs tasks one by one and backwards: a legal parallel-for that no library would expect. */
void backwards_for(void *context, gyre_task task, void *argument, int32_t count);

int64_t largest_prime_factor(int64_t n);
void case_print(const test_case *c, FILE *to);
void case_print_job(const test_case *c, FILE *to); /* a part of that */

#endif
