/* A checked problem in normal form: all that a back end needs to plan. */
#ifndef GYRE_PLAN_PROBLEM_H
#define GYRE_PLAN_PROBLEM_H

#include <stdbool.h>

#include "base/limits.h"
#include "gyre.h"
#include "plan/r2r_kind.h"

/* Strides here count real numbers, so those of an interleaved side are twice the caller's. */
typedef struct gy_axis {
    int64_t n;
    int64_t in_length; /* elements to read: from 1 to as many as the transform needs */
    int64_t in_stride;
    int64_t out_stride;
    gy_r2r r2r;
} gy_axis;

/* In normal form:
 * - No transformed axis has length 1, except that R2C and C2R always keep their halved (last) axis,
 *   and get one of length 1 if they had none. C2C and R2R of rank 0 copy.
 * - R2R is forward, and its scale holds the factors of the axes that had length 1.
 * - No loop has a count below 2. Loops are sorted by falling |out_stride|, and neighbours that walk
 *   both sides as one loop are merged. An empty batch never reaches a back end.
 * - The stride of a side that holds one element along an axis is 0.
 * - The output does not overlap itself, and every byte offset fits a ptrdiff_t. */
typedef struct gy_problem {
    gyre_kind kind;
    gyre_precision precision;
    gyre_direction direction;
    bool split;
    bool is_cold; /* a part of a larger job, whose arrays are in no cache however small it is */
    int rank;
    int loop_rank;
    gy_axis axes[GYRE_MAX_RANK];
    gyre_dim loops[GYRE_MAX_RANK];
    double scale;
} gy_problem;

typedef enum gy_side { GY_INPUT, GY_OUTPUT } gy_side;

static inline bool gy_side_is_complex(gyre_kind kind, gy_side side) {
    return kind == GYRE_C2C || kind == (side == GY_INPUT ? GYRE_C2R : GYRE_R2C);
}

static inline size_t gy_real_bytes(gyre_precision precision) {
    return precision == GYRE_F64 ? sizeof(double) : sizeof(float);
}

static inline bool gy_placement_allows(gyre_placement placement, bool in_place) {
    return placement == GYRE_PLACE_EITHER || (placement == GYRE_IN_PLACE) == in_place;
}

/* The loops of a tensor, which may be more than a problem has room for. */
typedef struct gy_loops {
    int rank;
    gyre_dim dims[GYRE_MAX_TENSOR_RANK];
} gy_loops;

gy_loops gy_problem_loops(const gyre_problem *problem);
bool gy_loops_are_empty(const gy_loops *loops);

/* Drops the loops of one turn, sorts the others, and merges those that walk as one. */
void gy_loops_simplify(gy_loops *loops);

/* The elements that a side needs along a transformed dimension: n, or n/2+1 if it is halved. */
int64_t gy_problem_extent(const gyre_problem *problem, gy_side side, int dimension);

/* The factor that the options ask for. */
double gy_problem_scale(const gyre_problem *problem, const gyre_options *options);

/* `name` is the argument that a refusal names. */
gyre_status gy_check_size(const char *name, int64_t value, int least, int64_t most);
gyre_status gy_check_length(const char *name, int64_t n);
gyre_status gy_check_count(const char *name, int64_t count);

/* Checks all of a problem that can be judged field by field. */
gyre_status gy_problem_check(const gyre_problem *problem);

/* The limit on the product of the lengths and of `loops`. */
gyre_status gy_check_elements(const gyre_problem *problem, const gy_loops *loops);

/* Checks the sizes and the layout of a problem whose fields are valid, with `loops` in place of its
 * own, and gives its normal form. The outermost loops that this has no room for are left in
 * `loops`, with strides in real numbers. An empty batch leaves `loops` empty and has no normal
 * form. */
gyre_status gy_problem_normalize(const gyre_problem *problem, const gyre_options *options,
                                 gy_loops *loops, gy_problem *normal);

#endif
