/* A distributed problem that all processes have checked and agree on. */
#ifndef GYRE_MPI_PROBLEM_H
#define GYRE_MPI_PROBLEM_H

#include "box.h"
#include "status.h"

typedef enum side { INPUT, OUTPUT, SIDES } side;

/* A box in memory. */
typedef struct array {
    box held;
    bool is_real;
    int64_t strides[DIMS]; /* in elements */
} array;

typedef struct problem {
    MPI_Comm comm;
    int process, processes;
    gyre_kind kind;
    gyre_precision precision;
    gyre_direction direction;
    gyre_mpi_decomposition decomposition;
    int first_axis;       /* that of dimension 0 */
    unsigned transformed; /* a set of axes */
    int64_t lengths[AXES];
    gyre_r2r_kind r2r_kinds[AXES];
    int64_t batch;
    bool is_batch_innermost; /* in the arrays of all processes, and so in the plan's own */
    bool is_scrambled[SIDES];
    bool is_folded;       /* a 1-D problem, restated with two axes */
    gyre_options options; /* with the scaling as a factor */
    array arrays[SIDES];  /* the caller's, on this process */
} problem;

static inline unsigned all_axes(const problem *p) {
    return (1U << AXES) - (1U << p->first_axis);
}

static inline int rank_of(const problem *p) {
    return AXES - p->first_axis;
}

/* The planner cuts only along the first two dimensions and the last. Any others are transformed
 * with the last, so that the number of routes does not grow with the rank. Below 3-D, the first of
 * these axes have length 1. */
enum { MAIN_AXES = 3 };

static inline int main_axis(const problem *p, int number) {
    const int first = rank_of(p) > MAIN_AXES ? p->first_axis : AXES - MAIN_AXES;
    return number < MAIN_AXES - 1 ? first + number : LAST_AXIS;
}

static inline bool has_halved_axis(gyre_kind kind) {
    return kind == GYRE_R2C || kind == GYRE_C2R;
}

static inline bool side_is_real(gyre_kind kind, side which) {
    return kind == GYRE_R2R || kind == (which == INPUT ? GYRE_R2C : GYRE_C2R);
}

static inline bool may_be_in_place(const problem *p) {
    return p->options.placement == GYRE_PLACE_EITHER || p->options.placement == GYRE_IN_PLACE;
}

static inline int64_t element_bytes(const problem *p, bool is_real) {
    return (int64_t)(p->precision == GYRE_F64 ? sizeof(double) : sizeof(float)) * (is_real ? 1 : 2);
}

static inline int64_t box_bytes(const problem *p, const box *b, bool is_real) {
    return box_volume(b) * p->batch * element_bytes(p, is_real);
}

static inline box whole_array(const problem *p, bool is_real) {
    box whole = {{0}, {0}};
    for (int axis = 0; axis < AXES; axis++) {
        const bool is_halved = axis == LAST_AXIS && has_halved_axis(p->kind) && !is_real;
        whole.count[axis] = is_halved ? p->lengths[axis] / 2 + 1 : p->lengths[axis];
    }
    return whole;
}

#endif
