/* Memory, streams and transforms on a CUDA device. Addresses and handles are Python integers.
 * Whatever may wait for the device gives up the GIL, which a stream's callback may need. */
#include "transform.h"

int read_pointer(PyObject *number, void *pointer) {
    *(void **)pointer = PyLong_AsVoidPtr(number);
    return !PyErr_Occurred();
}

PyObject *transform_run_on_gpu(PyObject *self, PyObject *arguments) {
    const transform *t = (const transform *)self;
    gyre_options options = t->options;
    unsigned long long stream = 0;
    PyObject *tuples[2];
    npy_intp strides[2][MAX_DIMENSIONS];
    array_view in = {NULL, strides[0]};
    array_view out = {NULL, strides[1]};
    options.device.type = GYRE_CUDA;
    if (!PyArg_ParseTuple(arguments, "O&OO&OiK", read_pointer, &in.data, &tuples[0], read_pointer,
                          &out.data, &tuples[1], &options.device.index, &stream) ||
        !read_integers(tuples[0], t->rank, strides[0]) ||
        !read_integers(tuples[1], t->rank, strides[1])) {
        return NULL;
    }
    PyThreadState *state = PyEval_SaveThread();
    const gyre_status status = transform_views(t, in, out, options, stream);
    PyEval_RestoreThread(state);
    return none_or_raise(status);
}

static PyObject *allocate(PyObject *module, PyObject *arguments) {
    (void)module;
    gyre_device device = {.type = GYRE_CUDA};
    Py_ssize_t bytes = 0;
    void *memory = NULL;
    if (!PyArg_ParseTuple(arguments, "in", &device.index, &bytes)) {
        return NULL;
    }
    PyThreadState *state = PyEval_SaveThread();
    const gyre_status status = gyre_alloc(device, (size_t)bytes, &memory);
    PyEval_RestoreThread(state);
    return status == GYRE_OK ? PyLong_FromVoidPtr(memory) : none_or_raise(status);
}

static PyObject *release(PyObject *module, PyObject *arguments) {
    (void)module;
    gyre_device device = {.type = GYRE_CUDA};
    void *memory = NULL;
    if (!PyArg_ParseTuple(arguments, "iO&", &device.index, read_pointer, &memory)) {
        return NULL;
    }
    PyThreadState *state = PyEval_SaveThread();
    const gyre_status status = gyre_free(device, memory);
    PyEval_RestoreThread(state);
    return none_or_raise(status);
}

static PyObject *copy(PyObject *module, PyObject *arguments) {
    (void)module;
    gyre_device device = {.type = GYRE_CUDA};
    gyre_copy_kind kind = GYRE_HOST_TO_DEVICE;
    void *to = NULL;
    void *from = NULL;
    Py_ssize_t bytes = 0;
    unsigned long long stream = 0;
    if (!PyArg_ParseTuple(arguments, "iiO&O&nK", &device.index, &kind, read_pointer, &to,
                          read_pointer, &from, &bytes, &stream)) {
        return NULL;
    }
    PyThreadState *state = PyEval_SaveThread();
    gyre_status status = gyre_copy(device, kind, to, 0, from, 0, (size_t)bytes, stream);
    if (status == GYRE_OK && stream) {
        status = gyre_stream_synchronize(stream);
    }
    PyEval_RestoreThread(state);
    return none_or_raise(status);
}

static PyObject *wrap_stream(PyObject *module, PyObject *arguments) {
    (void)module;
    gyre_device device = {.type = GYRE_CUDA};
    void *native = NULL;
    gyre_stream stream = 0;
    if (!PyArg_ParseTuple(arguments, "iO&", &device.index, read_pointer, &native)) {
        return NULL;
    }
    const gyre_status status = gyre_stream_wrap(&stream, device, native);
    return status == GYRE_OK ? PyLong_FromUnsignedLongLong(stream) : none_or_raise(status);
}

static PyObject *synchronize(PyObject *module, PyObject *arguments) {
    (void)module;
    unsigned long long stream = 0;
    if (!PyArg_ParseTuple(arguments, "K", &stream)) {
        return NULL;
    }
    PyThreadState *state = PyEval_SaveThread();
    const gyre_status status = gyre_stream_synchronize(stream);
    PyEval_RestoreThread(state);
    return none_or_raise(status);
}

PyMethodDef DEVICE_FUNCTIONS[] = {{"allocate", allocate, METH_VARARGS, NULL},
                                  {"release", release, METH_VARARGS, NULL},
                                  {"copy", copy, METH_VARARGS, NULL},
                                  {"wrap_stream", wrap_stream, METH_VARARGS, NULL},
                                  {"synchronize", synchronize, METH_VARARGS, NULL},
                                  {NULL, NULL, 0, NULL}};
