/* The type Convolver, whose callers see to it that its calls come one at a time. */
#include "job_plan.h"

typedef struct convolver {
    PyObject base;
    gyre_convolver handle;
} convolver;

static PyObject *create(PyTypeObject *type, PyObject *arguments, PyObject *keywords) {
    (void)keywords;
    gyre_convolution convolution;
    if (!PyArg_ParseTuple(arguments, "O&", read_convolution, &convolution)) {
        return NULL;
    }
    convolver *self = (convolver *)PyType_GenericAlloc(type, 0);
    if (!self) {
        return NULL;
    }
    PyThreadState *state = PyEval_SaveThread();
    const gyre_status status = gyre_convolver_create(&self->handle, &convolution);
    PyEval_RestoreThread(state);
    if (status != GYRE_OK) {
        Py_DECREF(self);
        return none_or_raise(status);
    }
    return (PyObject *)self;
}

static void deallocate(PyObject *self) {
    if (((convolver *)self)->handle) {
        (void)gyre_convolver_destroy(((convolver *)self)->handle);
    }
    free_instance(self);
}

static PyObject *run(PyObject *self, PyObject *arguments) {
    void *in = NULL;
    void *out = NULL;
    int64_t samples = 0;
    if (!PyArg_ParseTuple(arguments, "O&O&L", read_address, &in, read_address, &out, &samples)) {
        return NULL;
    }
    PyThreadState *state = PyEval_SaveThread();
    const gyre_status status = gyre_convolver_run(((convolver *)self)->handle, in, out, samples);
    PyEval_RestoreThread(state);
    return none_or_raise(status);
}

static PyObject *reset(PyObject *self, PyObject *unused) {
    (void)unused;
    return none_or_raise(gyre_convolver_reset(((convolver *)self)->handle));
}

static PyMethodDef METHODS[] = {
    {"run", run, METH_VARARGS, NULL}, {"reset", reset, METH_NOARGS, NULL}, {NULL, NULL, 0, NULL}};

static PyType_Slot SLOTS[] = {{Py_tp_new, (void *)create},
                              {Py_tp_dealloc, (void *)deallocate},
                              {Py_tp_methods, METHODS},
                              {0, NULL}};

PyType_Spec CONVOLVER_SPEC = {"gyrefft._core.Convolver", sizeof(convolver), 0, Py_TPFLAGS_DEFAULT,
                              SLOTS};
