/* Makes a Transform, and runs it on NumPy arrays. */
#include "transform.h"

static const int NUMPY_TYPES[] = {[GYRE_REAL_F32] = NPY_FLOAT,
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
    PyTypeObject *type = Py_TYPE(self);
    if (((transform *)self)->plan) {
        (void)gyre_destroy(((transform *)self)->plan);
    }
    PyObject_Free(self);
    Py_DECREF(type);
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

static bool fits(const transform *t, const side *s, PyArrayObject *array) {
    bool same = PyArray_TYPE(array) == NUMPY_TYPES[s->type] && PyArray_NDIM(array) == t->rank &&
                PyArray_ISALIGNED(array) && PyArray_ISNOTSWAPPED(array);
    for (int axis = 0; same && axis < t->rank; axis++) {
        same = PyArray_DIM(array, axis) == s->shape[axis] &&
               (s->shape[axis] == 1 || !(PyArray_STRIDE(array, axis) & (item_bytes(s->type) - 1)));
    }
    return same;
}

static PyArrayObject *usable_input(const transform *t, PyObject *given) {
    if (PyArray_Check(given) && fits(t, &t->in, (PyArrayObject *)given)) {
        return (PyArrayObject *)Py_NewRef(given);
    }
    PyArrayObject *copy = (PyArrayObject *)PyArray_FROM_OTF(
        given, NUMPY_TYPES[t->in.type],
        NPY_ARRAY_CARRAY | NPY_ARRAY_FORCECAST | NPY_ARRAY_ENSURECOPY | NPY_ARRAY_ENSUREARRAY);
    if (copy && !fits(t, &t->in, copy)) {
        PyErr_SetString(PyExc_ValueError, "the input does not have the transform's shape");
        Py_CLEAR(copy);
    }
    return copy;
}

static bool takes_output(const transform *t, PyObject *array) {
    return PyArray_Check(array) && fits(t, &t->out, (PyArrayObject *)array) &&
           PyArray_ISWRITEABLE((PyArrayObject *)array);
}

static gyre_status run_without_gil(const transform *t, PyArrayObject *in, PyArrayObject *out,
                                   int threads) {
    const array_view from = {PyArray_DATA(in), PyArray_STRIDES(in)};
    const array_view to = {PyArray_DATA(out), PyArray_STRIDES(out)};
    const bool as_planned = t->plan && from.data != to.data && PyArray_IS_C_CONTIGUOUS(in) &&
                            PyArray_IS_C_CONTIGUOUS(out);
    gyre_options options = t->options;
    options.threads = threads;
    PyThreadState *state = PyEval_SaveThread();
    const gyre_status status = as_planned ? gyre_execute(t->plan, from.data, to.data)
                                          : transform_views(t, from, to, options, 0);
    if (status == GYRE_OK && t->mirrors) {
        mirror_spectrum(t, to);
    }
    PyEval_RestoreThread(state);
    return status;
}

static PyObject *run(PyObject *self, PyObject *const *arguments, Py_ssize_t count) {
    const transform *t = (const transform *)self;
    if (count != 4) {
        return PyErr_Format(PyExc_TypeError, "run takes 4 arguments, not %zd", count);
    }
    const int threads = (int)PyLong_AsLong(arguments[2]);
    const int may_overwrite = PyObject_IsTrue(arguments[3]);
    PyArrayObject *in = PyErr_Occurred() ? NULL : usable_input(t, arguments[0]);
    if (!in) {
        return NULL;
    }
    PyObject *out = NULL;
    if (takes_output(t, arguments[1])) {
        out = Py_NewRef(arguments[1]);
    } else if ((may_overwrite || (PyObject *)in != arguments[0]) && PyArray_IS_C_CONTIGUOUS(in) &&
               takes_output(t, (PyObject *)in)) {
        out = Py_NewRef((PyObject *)in);
    } else {
        out = PyArray_SimpleNew(t->rank, t->out.shape, NUMPY_TYPES[t->out.type]);
    }
    const gyre_status status =
        out ? run_without_gil(t, in, (PyArrayObject *)out, threads) : GYRE_OK;
    if (status != GYRE_OK) {
        Py_DECREF(out);
        out = none_or_raise(status);
    }
    Py_DECREF(in);
    return out;
}

static PyMethodDef METHODS[] = {{"run", (PyCFunction)(void (*)(void))run, METH_FASTCALL, NULL},
                                {"run_on_gpu", transform_run_on_gpu, METH_VARARGS, NULL},
                                {"prepare", transform_prepare, METH_VARARGS, NULL},
                                {"describe", transform_describe, METH_NOARGS, NULL},
                                {NULL, NULL, 0, NULL}};

static PyType_Slot SLOTS[] = {{Py_tp_init, (void *)initialise},
                              {Py_tp_dealloc, (void *)deallocate},
                              {Py_tp_methods, METHODS},
                              {0, NULL}};

PyType_Spec TRANSFORM_SPEC = {"gyrefft._core.Transform", sizeof(transform), 0, Py_TPFLAGS_DEFAULT,
                              SLOTS};
