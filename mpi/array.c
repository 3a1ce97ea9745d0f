/* Lays out boxes in memory, and states local work to gyre.h. */
#include "array.h"

#include <stdlib.h>
#include <string.h>

void pack_array(const problem *p, array *a, order o) {
    int64_t stride = 1;
    for (int i = DIMS - 1; i >= 0; i--) {
        const int64_t count = count_along(p, &a->held, o.dims[i]);
        a->strides[o.dims[i]] = count > 1 ? stride : 0;
        stride *= count;
    }
}

bool is_same_array(const array *a, const array *b) {
    return a->is_real == b->is_real && memcmp(a->strides, b->strides, sizeof a->strides) == 0;
}

/* An output does not overlap itself, so its span tells. */
bool is_dense(const problem *p, const array *a) {
    int64_t span = 1;
    for (int dim = 0; dim < DIMS; dim++) {
        if (a->strides[dim] < 0) {
            return false;
        }
        span += (count_along(p, &a->held, dim) - 1) * a->strides[dim];
    }
    return span == box_volume(&a->held) * p->batch;
}

int innermost_dim(const array *a, int dims) {
    int inner = -1;
    for (int dim = 0; dim < dims; dim++) {
        if (a->strides[dim] && (inner < 0 || llabs(a->strides[dim]) < llabs(a->strides[inner]))) {
            inner = dim;
        }
    }
    return inner;
}

int64_t offset_of(const problem *p, const array *a, const box *part) {
    int64_t elements = 0;
    for (int axis = 0; axis < AXES; axis++) {
        elements += (part->start[axis] - a->held.start[axis]) * a->strides[axis];
    }
    return elements * element_bytes(p, a->is_real);
}

gyre_problem local_problem(const problem *p, const box *part, unsigned axes, const array *from,
                           const array *to) {
    static const gyre_kind KINDS[2][2] = {{GYRE_C2C, GYRE_C2R}, {GYRE_R2C, GYRE_R2R}};
    gyre_problem local = {.struct_size = sizeof local,
                          .kind = KINDS[from->is_real][to->is_real],
                          .precision = p->precision,
                          .direction = p->direction};
    for (int dim = 0; dim < DIMS; dim++) {
        const bool is_transformed = dim < AXES && has_axis(axes, dim);
        const gyre_dim own = {is_transformed ? p->lengths[dim] : count_along(p, part, dim),
                              from->strides[dim], to->strides[dim]};
        if (is_transformed) {
            local.r2r_kinds[local.rank] = p->r2r_kinds[dim];
            local.dims[local.rank++] = own;
        } else if (own.n > 1) {
            local.loops[local.loop_rank++] = own;
        }
    }
    return local;
}

gyre_status plan_locally(const problem *p, const box *part, unsigned axes, const array *from,
                         const array *to, const gyre_options *options, gyre_plan *plan) {
    if (box_volume(part) == 0) {
        return GYRE_OK;
    }
    const gyre_problem local = local_problem(p, part, axes, from, to);
    return from_gyre(gyre_plan_general(plan, &local, options));
}
