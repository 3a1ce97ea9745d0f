/* Runs a Transform on NumPy arrays. */
#include "transform.h"

bool array_fits(const transform *t, const side *s, PyArrayObject *array) {
    bool same = PyArray_TYPE(array) == NUMPY_TYPES[s->type] && PyArray_NDIM(array) == t->rank &&
                PyArray_ISALIGNED(array) && PyArray_ISNOTSWAPPED(array);
    for (int axis = 0; same && axis < t->rank; axis++) {
        same = PyArray_DIM(array, axis) == s->shape[axis] &&
               (s->shape[axis] == 1 || !(PyArray_STRIDE(array, axis) & (item_bytes(s->type) - 1)));
    }
    return same;
}

static PyArrayObject *usable_input(const transform *t, PyObject *given) {
    if (PyArray_Check(given) && array_fits(t, &t->in, (PyArrayObject *)given)) {
        return (PyArrayObject *)Py_NewRef(given);
    }
    PyArrayObject *copy = (PyArrayObject *)PyArray_FROM_OTF(
        given, NUMPY_TYPES[t->in.type],
        NPY_ARRAY_CARRAY | NPY_ARRAY_FORCECAST | NPY_ARRAY_ENSURECOPY | NPY_ARRAY_ENSUREARRAY);
    if (copy && !array_fits(t, &t->in, copy)) {
        PyErr_SetString(PyExc_ValueError, "the input does not have the transform's shape");
        Py_CLEAR(copy);
    }
    return copy;
}

static bool takes_output(const transform *t, PyObject *array) {
    return PyArray_Check(array) && array_fits(t, &t->out, (PyArrayObject *)array) &&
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

static void find_bounds(PyArrayObject *array, gyre_type type, uintptr_t *low, uintptr_t *high) {
    *low = (uintptr_t)PyArray_DATA(array);
    *high = *low + (uintptr_t)item_bytes(type);
    for (int axis = 0; axis < PyArray_NDIM(array); axis++) {
        const npy_intp span = (PyArray_DIM(array, axis) - 1) * PyArray_STRIDE(array, axis);
        *(span < 0 ? low : high) += (uintptr_t)span;
    }
}

/* Gyre takes arrays that lie apart, or that start at one address. */
static bool may_collide(const transform *t, PyArrayObject *in, PyArrayObject *out) {
    uintptr_t low[2];
    uintptr_t high[2];
    find_bounds(in, t->in.type, &low[0], &high[0]);
    find_bounds(out, t->out.type, &low[1], &high[1]);
    return low[0] < high[1] && low[1] < high[0] && PyArray_DATA(in) != PyArray_DATA(out);
}

PyObject *run_on_arrays(const transform *t, PyObject *x, PyObject *out, int threads,
                        PyObject *overwrite_x) {
    if (out != Py_None &&
        (!takes_output(t, out) || (PyArray_Check(x) && array_fits(t, &t->in, (PyArrayObject *)x) &&
                                   may_collide(t, (PyArrayObject *)x, (PyArrayObject *)out)))) {
        return Py_NewRef(Py_None);
    }
    const int may_overwrite = PyObject_IsTrue(overwrite_x);
    PyArrayObject *in = may_overwrite < 0 ? NULL : usable_input(t, x);
    if (!in) {
        return NULL;
    }
    if (out != Py_None) {
        Py_INCREF(out);
    } else if ((may_overwrite || (PyObject *)in != x) && PyArray_IS_C_CONTIGUOUS(in) &&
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

PyObject *transform_run(PyObject *self, PyObject *const *arguments, Py_ssize_t count) {
    if (count != 4) {
        return PyErr_Format(PyExc_TypeError, "run takes 4 arguments, not %zd", count);
    }
    const int threads = (int)PyLong_AsLong(arguments[2]);
    return PyErr_Occurred() ? NULL
                            : run_on_arrays((const transform *)self, arguments[0], arguments[1],
                                            threads, arguments[3]);
}
