/* Expresses a transform along some axes of a packed array as a general problem. */
#include "shape.h"

#include "report.h"

int64_t shape_count(const array_shape *shape) {
    int64_t count = 1;
    for (int axis = 0; axis < shape->rank; axis++)
        if (__builtin_mul_overflow(count, shape->n[axis], &count) || count > GYRE_MAX_ELEMENTS)
            count = GYRE_MAX_ELEMENTS + 1;
    return count;
}

gyre_type element_type(bool is_complex, gyre_precision precision) {
    if (precision == GYRE_F32)
        return is_complex ? GYRE_COMPLEX_F32 : GYRE_REAL_F32;
    return is_complex ? GYRE_COMPLEX_F64 : GYRE_REAL_F64;
}

size_t element_size(gyre_type type) {
    static const size_t sizes[] = {
        [GYRE_REAL_F32] = 4, [GYRE_REAL_F64] = 8, [GYRE_COMPLEX_F32] = 8, [GYRE_COMPLEX_F64] = 16};
    return sizes[type];
}

/* Neighbouring axes that are not transformed become one loop, so any rank fits. */
static void set_dimensions(packed_transform *transform, int axis_count, const int64_t *axes,
                           const int64_t *lengths) {
    gyre_problem *problem = &transform->problem;
    problem->struct_size = sizeof *problem;
    problem->rank = axis_count;
    problem->loop_rank = 0;
    gyre_dim *open_loop = NULL;
    int64_t in_stride = 1, out_stride = 1;
    for (int axis = transform->in.rank - 1; axis >= 0; axis--) {
        int64_t n = transform->in.n[axis];
        int position = 0;
        while (position < axis_count && axes[position] != axis)
            position++;
        if (position < axis_count) {
            problem->dims[position] = (gyre_dim){lengths[position], in_stride, out_stride};
            problem->in_lengths[position] = n;
            open_loop = NULL;
        } else if (open_loop) {
            open_loop->n *= n;
        } else {
            open_loop = &problem->loops[problem->loop_rank++];
            *open_loop = (gyre_dim){n, in_stride, out_stride};
        }
        in_stride *= n;
        out_stride *= transform->out.n[axis];
    }
}

bool packed_transform_init(packed_transform *transform, int axis_count, const int64_t *axes,
                           const int64_t *lengths, const char *subject) {
    gyre_kind kind = transform->problem.kind;
    gyre_precision precision = transform->problem.precision;
    transform->out = transform->in;
    for (int i = 0; i < axis_count; i++) {
        bool halved = kind == GYRE_R2C && i == axis_count - 1;
        transform->out.n[axes[i]] = halved ? lengths[i] / 2 + 1 : lengths[i];
    }
    int64_t in_count = shape_count(&transform->in), out_count = shape_count(&transform->out);
    if (in_count > GYRE_MAX_ELEMENTS || out_count > GYRE_MAX_ELEMENTS)
        return FAIL("%s: too large: the transform has more than 2^40 elements", subject);
    bool complex_in = kind == GYRE_C2C || kind == GYRE_C2R;
    bool complex_out = kind == GYRE_C2C || kind == GYRE_R2C;
    transform->in_bytes = (size_t)in_count * element_size(element_type(complex_in, precision));
    transform->out_bytes = (size_t)out_count * element_size(element_type(complex_out, precision));
    if (in_count > 0 && out_count > 0)
        set_dimensions(transform, axis_count, axes, lengths);
    return true;
}
