/* Wisdom as Python's text. */
#include "job_plan.h"

/* Another thread may add to the wisdom between the measuring and the writing. */
static PyObject *export_wisdom(PyObject *module, PyObject *unused) {
    (void)module;
    (void)unused;
    char *text = NULL;
    size_t capacity = 0;
    size_t length = 0;
    while (gyre_wisdom_export(text, capacity, &length) == GYRE_OK && length >= capacity) {
        PyMem_Free(text);
        capacity = length + 1;
        text = PyMem_Malloc(capacity);
        if (!text) {
            return PyErr_NoMemory();
        }
    }
    PyObject *result = PyUnicode_FromStringAndSize(text, (Py_ssize_t)length);
    PyMem_Free(text);
    return result;
}

static PyObject *import_wisdom(PyObject *module, PyObject *bytes) {
    (void)module;
    char *text = NULL;
    Py_ssize_t length = 0;
    if (PyBytes_AsStringAndSize(bytes, &text, &length)) {
        return NULL;
    }
    PyThreadState *state = PyEval_SaveThread();
    const gyre_status status = gyre_wisdom_import(text, (size_t)length);
    PyEval_RestoreThread(state);
    return none_or_raise(status);
}

PyMethodDef WISDOM_FUNCTIONS[] = {{"export_wisdom", export_wisdom, METH_NOARGS, NULL},
                                  {"import_wisdom", import_wisdom, METH_O, NULL},
                                  {NULL, NULL, 0, NULL}};
