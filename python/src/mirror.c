/* The spectrum of real input is symmetric: X[-k] = conj X[k], with k negated on all its axes. */
#include "transform.h"

typedef float pair_f32 __attribute__((vector_size(2 * sizeof(float)), aligned(sizeof(float))));
typedef double pair_f64 __attribute__((vector_size(2 * sizeof(double)), aligned(sizeof(double))));

typedef struct mirror {
    const transform *t;
    const npy_intp *strides;
    int halved;
    unsigned transformed; /* a bit for each axis */
} mirror;

static void copy_conjugates(gyre_type type, const char *from, npy_intp from_stride, char *to,
                            npy_intp to_stride, npy_intp count) {
    for (npy_intp i = 0; i < count && !is_f64(type); i++) {
        *(pair_f32 *)(to + i * to_stride) =
            *(const pair_f32 *)(from + i * from_stride) * (pair_f32){1, -1};
    }
    for (npy_intp i = 0; i < count && is_f64(type); i++) {
        *(pair_f64 *)(to + i * to_stride) =
            *(const pair_f64 *)(from + i * from_stride) * (pair_f64){1, -1};
    }
}

static void mirror_from(const mirror *m, int axis, const char *from, char *to);

static void mirror_run(const mirror *m, int axis, const char *from, npy_intp from_stride, char *to,
                       npy_intp count) {
    if (axis == m->t->rank - 1) {
        copy_conjugates(m->t->out.type, from, from_stride, to, m->strides[axis], count);
        return;
    }
    for (npy_intp i = 0; i < count; i++) {
        mirror_from(m, axis + 1, from + i * from_stride, to + i * m->strides[axis]);
    }
}

static void mirror_from(const mirror *m, int axis, const char *from, char *to) {
    const npy_intp n = m->t->out.shape[axis];
    const npy_intp stride = m->strides[axis];
    if (!(m->transformed >> axis & 1)) {
        mirror_run(m, axis, from, stride, to, n);
        return;
    }
    const npy_intp first = axis == m->halved ? n / 2 + 1 : 1;
    if (axis != m->halved) {
        mirror_run(m, axis, from, 0, to, 1);
    }
    mirror_run(m, axis, from + (n - first) * stride, -stride, to + first * stride, n - first);
}

void mirror_spectrum(const transform *t, array_view out) {
    mirror m = {t, out.strides, t->axes[t->axis_count - 1], 0};
    for (int i = 0; i < t->axis_count; i++) {
        m.transformed |= 1U << t->axes[i];
    }
    mirror_from(&m, 0, out.data, out.data);
}
