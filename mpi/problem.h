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
    int first_axis; /* 1 in 2-D */
    int64_t lengths[AXES];
    int64_t batch;
    gyre_options options; /* with the scaling as a factor */
    array arrays[SIDES];  /* the caller's, on this process */
} problem;

static inline unsigned all_axes(const problem *p) {
    return (1U << AXES) - (1U << p->first_axis);
}

static inline bool side_is_real(gyre_kind kind, side which) {
    return kind == (which == INPUT ? GYRE_R2C : GYRE_C2R);
}

static inline int64_t element_bytes(const problem *p, bool is_real) {
    return (int64_t)(p->precision == GYRE_F64 ? sizeof(double) : sizeof(float)) * (is_real ? 1 : 2);
}

static inline int64_t box_bytes(const problem *p, const box *b, bool is_real) {
    return box_volume(b) * p->batch * element_bytes(p, is_real);
}

static inline box whole_array(const problem *p, bool is_real) {
    const int64_t n = p->lengths[LAST_AXIS];
    const bool is_halved = p->kind != GYRE_C2C && !is_real;
    return (box){{0}, {p->lengths[0], p->lengths[1], is_halved ? n / 2 + 1 : n}};
}

#endif
