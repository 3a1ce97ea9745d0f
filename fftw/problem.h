/* A transform as FFTW's planners state it: like Gyre's problem, but of any rank. */
#ifndef GYRE_FFTW_PROBLEM_H
#define GYRE_FFTW_PROBLEM_H

#include "precision.h"

/* Dimensions of length 1 are dropped but for the halved one, and 2^40 elements allow no more. */
enum { MAX_DIMS = 41 };

/* The imaginary pointer of a real or interleaved side is NULL. */
typedef struct arrays {
    real *in, *in_imag, *out, *out_imag;
} arrays;

typedef struct problem {
    gyre_kind kind;
    gyre_direction direction;
    bool split;
    bool invalid;
    bool empty;    /* a loop has a count of 0 */
    double energy; /* the square of the factor that the dropped dimensions stand for */
    double elements;
    int rank, count;
    /* The transformed dimensions from the last to the first, then the loops. */
    gyre_dim dims[MAX_DIMS];
    gyre_r2r_kind r2r_kinds[MAX_DIMS];
} problem;

static inline bool has_complex_input(gyre_kind kind) {
    return kind == GYRE_C2C || kind == GYRE_C2R;
}

static inline bool has_complex_output(gyre_kind kind) {
    return kind == GYRE_C2C || kind == GYRE_R2C;
}

static inline bool has_halved_dim(gyre_kind kind) {
    return kind == GYRE_R2C || kind == GYRE_C2R;
}

/* As Gyre sees it: whether an input array is an output array. */
static inline bool is_in_place(const arrays *a) {
    return a->in == a->out || (a->out_imag && a->in == a->out_imag) ||
           (a->in_imag && (a->in_imag == a->out || a->in_imag == a->out_imag));
}

/* A problem is built in this order, its transformed dimensions last one first. A bad argument
 * makes it invalid. `kind` counts for GYRE_R2R alone. */
problem problem_begin(gyre_kind kind, int sign, bool split);
void problem_add_dim(problem *p, gyre_dim dim, api_kind kind);
void problem_add_loop(problem *p, gyre_dim loop, bool in_place);

/* Whether split arrays are the two parts of interleaved ones, and so give the transform in
 * `*direction` of the arrays that replace `*a`. Swapping the parts reverses a complex transform. */
bool arrays_interleave(gyre_kind kind, arrays *a, gyre_direction *direction);

/* Restates a split problem and its arrays as interleaved ones, where that is what they are. */
void problem_interleave(problem *p, arrays *a);

/* The problem that a plan for `p` solves when it is given split arrays. */
problem problem_as_split(const problem *p);

/* An estimate of the real additions and products. */
double problem_operations(const problem *p);

#endif
