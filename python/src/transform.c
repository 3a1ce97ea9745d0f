/* Makes a Transform, and states it to Gyre. */
#include "transform.h"

const int NUMPY_TYPES[] = {[GYRE_REAL_F32] = NPY_FLOAT,
                           [GYRE_REAL_F64] = NPY_DOUBLE,
                           [GYRE_COMPLEX_F32] = NPY_CFLOAT,
                           [GYRE_COMPLEX_F64] = NPY_CDOUBLE};

static bool read_side(const transform *t, int numpy_type, PyObject *shape, side *s) {
    s->type = GYRE_REAL_F32;
    while (s->type < GYRE_COMPLEX_F64 && NUMPY_TYPES[s->type] != numpy_type) {
        s->type++;
    }
    return read_integers(shape, t->rank, s->shape);
}

static int initialise(PyObject *self, PyObject *arguments, PyObject *keywords) {
    (void)keywords;
    transform *t = (transform *)self;
    int types[2];
    PyObject *shapes[2];
    PyObject *axes = NULL;
    PyObject *lengths = NULL;
    int is_inverse = 0;
    int scaling = 0;
    int r2r_kind = 0;
    int mirrors = 0;
    if (!PyArg_ParseTuple(arguments, "iOiOOOpiipp", &types[0], &shapes[0], &types[1], &shapes[1],
                          &axes, &lengths, &is_inverse, &scaling, &r2r_kind, &t->options.orthogonal,
                          &mirrors)) {
        return -1;
    }
    if ((size_t)PyTuple_Size(shapes[0]) > MAX_DIMENSIONS ||
        (size_t)PyTuple_Size(axes) > GYRE_MAX_RANK) {
        PyErr_SetString(PyExc_ValueError, "too many dimensions for one transform");
        return -1;
    }
    t->rank = (int)PyTuple_Size(shapes[0]);
    t->axis_count = (int)PyTuple_Size(axes);
    t->direction = is_inverse ? GYRE_INVERSE : GYRE_FORWARD;
    t->options.struct_size = sizeof t->options;
    t->options.scaling = (gyre_scaling)scaling;
    t->mirrors = mirrors;
    npy_intp numbers[2][GYRE_MAX_RANK];
    if (!read_side(t, types[0], shapes[0], &t->in) || !read_side(t, types[1], shapes[1], &t->out) ||
        !read_integers(axes, t->axis_count, numbers[0]) ||
        !read_integers(lengths, t->axis_count, numbers[1])) {
        return -1;
    }
    for (int i = 0; i < t->axis_count; i++) {
        t->axes[i] = (int32_t)numbers[0][i];
        t->lengths[i] = numbers[1][i];
        t->r2r_kinds[i] = (gyre_r2r_kind)r2r_kind;
    }
    return 0;
}

static void deallocate(PyObject *self) {
    if (((transform *)self)->plan) {
        (void)gyre_destroy(((transform *)self)->plan);
    }
    free_instance(self);
}

void fill_tensor(const transform *t, const side *s, array_view array, tensor *result) {
    const bool in_parts = t->r2r_kinds[0] && is_complex(s->type);
    const gyre_type part = is_f64(s->type) ? GYRE_REAL_F64 : GYRE_REAL_F32;
    result->view = (gyre_tensor){.struct_size = sizeof result->view,
                                 .data = array.data,
                                 .type = in_parts ? part : s->type,
                                 .rank = t->rank + in_parts,
                                 .shape = result->shape,
                                 .strides = result->strides};
    for (int axis = 0; axis < t->rank; axis++) {
        result->shape[axis] = s->shape[axis];
        result->strides[axis] = array.strides[axis] / item_bytes(result->view.type);
    }
    result->shape[t->rank] = 2;
    result->strides[t->rank] = 1;
    if (t->mirrors && s == &t->out) {
        result->shape[t->axes[t->axis_count - 1]] = t->lengths[t->axis_count - 1] / 2 + 1;
    }
}

gyre_status transform_views(const transform *t, array_view in, array_view out, gyre_options options,
                            gyre_stream stream) {
    tensor from;
    tensor to;
    fill_tensor(t, &t->in, in, &from);
    fill_tensor(t, &t->out, out, &to);
    from.view.device = to.view.device = options.device;
    if (t->r2r_kinds[0]) {
        return gyre_transform_r2r(&from.view, &to.view, t->direction, t->axis_count, t->axes,
                                  t->lengths, t->r2r_kinds, &options, stream);
    }
    return gyre_transform(&from.view, &to.view, t->direction, t->axis_count, t->axes, t->lengths,
                          &options, stream);
}

static PyMethodDef METHODS[] = {
    {"run", (PyCFunction)(void (*)(void))transform_run, METH_FASTCALL, NULL},
    {"run_on_gpu", transform_run_on_gpu, METH_VARARGS, NULL},
    {"remember", transform_remember, METH_VARARGS, NULL},
    {"prepare", transform_prepare, METH_VARARGS, NULL},
    {"describe", transform_describe, METH_NOARGS, NULL},
    {NULL, NULL, 0, NULL}};

static PyType_Slot SLOTS[] = {{Py_tp_init, (void *)initialise},
                              {Py_tp_dealloc, (void *)deallocate},
                              {Py_tp_methods, METHODS},
                              {0, NULL}};

PyType_Spec TRANSFORM_SPEC = {"gyrefft._core.Transform", sizeof(transform), 0, Py_TPFLAGS_DEFAULT,
                              SLOTS};
