/* Gives a Transform a plan of its own, which no cache can drop. */
#include "transform.h"

static void fill_packed_tensor(const transform *t, const side *s, tensor *result) {
    npy_intp strides[MAX_DIMENSIONS];
    size_t stride = (size_t)item_bytes(s->type); /* wraps only in a problem that Gyre refuses */
    for (int axis = t->rank - 1; axis >= 0; stride *= (size_t)s->shape[axis--]) {
        strides[axis] = (npy_intp)stride;
    }
    fill_tensor(t, s, (array_view){NULL, strides}, result);
}

/* False if there are more loops than a problem has room for. */
static bool fill_problem(const transform *t, gyre_problem *problem) {
    static const gyre_kind KINDS[2][2] = {{GYRE_R2R, GYRE_R2C}, {GYRE_C2R, GYRE_C2C}};
    tensor in;
    tensor out;
    fill_packed_tensor(t, &t->in, &in);
    fill_packed_tensor(t, &t->out, &out);
    *problem = (gyre_problem){.struct_size = sizeof *problem,
                              .kind = KINDS[is_complex(in.view.type)][is_complex(out.view.type)],
                              .precision = is_f64(t->in.type) ? GYRE_F64 : GYRE_F32,
                              .direction = t->direction,
                              .rank = t->axis_count};
    for (int i = 0; i < t->axis_count; i++) {
        const int axis = t->axes[i];
        problem->dims[i] = (gyre_dim){t->lengths[i], in.strides[axis], out.strides[axis]};
        problem->in_lengths[i] = in.shape[axis];
        problem->r2r_kinds[i] = t->r2r_kinds[i];
        in.shape[axis] = 1;
    }
    for (int axis = 0; axis < in.view.rank; axis++) {
        if (in.shape[axis] == 1) {
            continue;
        }
        if (problem->loop_rank == GYRE_MAX_RANK) {
            return false;
        }
        problem->loops[problem->loop_rank++] =
            (gyre_dim){in.shape[axis], in.strides[axis], out.strides[axis]};
    }
    return true;
}

PyObject *transform_prepare(PyObject *self, PyObject *arguments) {
    transform *t = (transform *)self;
    int measures = 0;
    if (!PyArg_ParseTuple(arguments, "ip", &t->options.threads, &measures)) {
        return NULL;
    }
    t->options.effort = measures ? GYRE_EFFORT_MEASURE : GYRE_EFFORT_ESTIMATE;
    t->options.placement = GYRE_OUT_OF_PLACE;
    gyre_problem problem;
    gyre_status status = GYRE_OK;
    if (!t->plan && fill_problem(t, &problem)) {
        PyThreadState *state = PyEval_SaveThread();
        status = gyre_plan_general(&t->plan, &problem, &t->options);
        PyEval_RestoreThread(state);
    }
    return none_or_raise(status);
}

PyObject *describe_plan(gyre_plan plan) {
    size_t length = 0;
    if (!plan || gyre_describe(plan, NULL, 0, &length) != GYRE_OK) {
        return Py_NewRef(Py_None);
    }
    char *text = PyMem_Malloc(length + 1);
    if (!text) {
        return PyErr_NoMemory();
    }
    (void)gyre_describe(plan, text, length + 1, NULL);
    PyObject *result = PyUnicode_FromString(text);
    PyMem_Free(text);
    return result;
}

PyObject *transform_describe(PyObject *self, PyObject *unused) {
    (void)unused;
    return describe_plan(((const transform *)self)->plan);
}
