/* A problem as a flat list of batched 1-D transforms and copies, the same for every device. */
#ifndef GYRE_PLAN_STEPS_H
#define GYRE_PLAN_STEPS_H

#include "core/problem.h"

enum { GY_MAX_DIMS = 2 * GYRE_MAX_RANK, GY_MAX_STEPS = GYRE_MAX_RANK + 1 };

/* GY_WORK_ARRAY is packed and interleaved, with the problem's loops outermost. */
typedef enum gy_buffer { GY_IN_ARRAY, GY_OUT_ARRAY, GY_WORK_ARRAY, GY_BUFFERS } gy_buffer;

typedef enum gy_action {
    GY_TRANSFORM,
    GY_COPY,
    GY_SPREAD_ROWS, /* a copy within one array, to higher addresses: last row first */
    GY_CLOSE_ROWS   /* the same to lower addresses: first row first */
} gy_action;

typedef struct gy_step {
    gy_action action;
    gyre_kind kind; /* C2C or R2R for a copy */
    gy_r2r r2r;     /* of an R2R transform */
    int axis;       /* the transformed dimension; -1 for a copy */
    int64_t in_length;
    double scale;
    gy_buffer src, dst;
    bool is_longest; /* one step is: that along the longest axis */
    bool aliased;    /* each transform may overwrite its own input, but no other's */
    bool disposable; /* the input may serve as scratch */
    /* The problem's loops, then its axes, with strides in reals. */
    gyre_dim dims[GY_MAX_DIMS];
} gy_step;

typedef struct gy_steps {
    int count;
    int dim_count;
    int loop_count;
    gy_step steps[GY_MAX_STEPS];
} gy_steps;

/* Shifting rows saves a copy's workspace, but needs a device that moves them in order. */
void gy_steps_plan(const gy_problem *problem, bool in_place, bool may_destroy_input, bool may_shift,
                   gy_steps *steps);

/* What the plan's algorithm means for one step. */
static inline gyre_algorithm gy_step_algorithm(const gy_step *step, gyre_algorithm algorithm) {
    const bool convolves =
        algorithm == GYRE_ALGORITHM_BLUESTEIN || algorithm == GYRE_ALGORITHM_RADER;
    return step->action != GY_TRANSFORM || (convolves && !step->is_longest) ? GYRE_ALGORITHM_AUTO
                                                                            : algorithm;
}

/* The dimensions that a step loops over, merged where possible, outermost first. */
int gy_step_loops(const gy_step *step, int dim_count, gyre_dim loops[GY_MAX_DIMS]);

/* The reals from the start of GY_WORK_ARRAY to the end of what a step writes there. */
int64_t gy_step_work(const gy_step *step, int dim_count);

#endif
