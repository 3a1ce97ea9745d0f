/* A problem as a list of steps along its axes, the same for every device. */
#ifndef GYRE_PLAN_STEPS_H
#define GYRE_PLAN_STEPS_H

#include "plan/problem.h"
#include "plan/step.h"

enum { GY_MAX_DIMS = 2 * GYRE_MAX_RANK, GY_MAX_STEPS = GYRE_MAX_RANK + 1 };

/* GY_WORK_ARRAY is packed and interleaved, with the problem's loops outermost. */
typedef enum gy_role { GY_IN_ARRAY, GY_OUT_ARRAY, GY_WORK_ARRAY, GY_ROLES } gy_role;

typedef enum gy_action {
    GY_TRANSFORM,
    GY_COPY,
    GY_WIDEN_ROWS, /* a copy within one array, to higher addresses: last row first */
    GY_CLOSE_ROWS, /* the same to lower addresses: first row first */
    GY_SWAP        /* within the output, transposes the square whose two strides differ by side */
} gy_action;

/* A step, and the lines that it runs on. That of a copy is C2C or R2R, of length 1. */
typedef struct gy_placed_step {
    gy_step step;
    gy_action action;
    int axis; /* the transformed dimension; -1 for a copy */
    gyre_algorithm algorithm;
    gy_role src, dst;
    bool aliased;    /* each line may overwrite its own input, but no other's */
    bool disposable; /* the input may serve as scratch */
    /* The problem's loops, then its axes, with strides in the reals of each side's storage. */
    gyre_dim dims[GY_MAX_DIMS];
} gy_placed_step;

typedef struct gy_steps {
    int count;
    int dim_count;
    int loop_count;
    gy_placed_step list[GY_MAX_STEPS];
} gy_steps;

/* The host may shift rows and swap, which saves a copy's workspace, and minds no further step. */
const gy_steps *gy_plan_steps(gy_tables *tables, const gy_problem *problem,
                              const gyre_options *options, bool in_place, bool is_host);

/* The dimensions that a step loops over, merged where possible, outermost first. */
gy_loops gy_step_loops(const gy_placed_step *placed, int dim_count);

/* The reals of GY_WORK_ARRAY that some steps write. */
int64_t gy_steps_work(const gy_placed_step *list, int count, int dim_count);

#endif
