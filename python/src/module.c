/* The module gyrefft._core. _core.pyi documents it. */
#define IMPORTS_NUMPY
#include "job_plan.h"

PyObject *none_or_raise(gyre_status status) {
    PyObject *type = PyExc_RuntimeError;
    if (status == GYRE_OK) {
        return Py_NewRef(Py_None);
    }
    if (status == GYRE_ERROR_OUT_OF_MEMORY) {
        type = PyExc_MemoryError;
    } else if (status == GYRE_ERROR_INVALID_ARGUMENT || status == GYRE_ERROR_TOO_LARGE ||
               status == GYRE_ERROR_MISMATCH || status == GYRE_ERROR_UNSUPPORTED ||
               status == GYRE_ERROR_WISDOM) {
        type = PyExc_ValueError;
    }
    /* Unlike PyErr_SetString, this takes a reason that quotes text which is not UTF-8. */
    PyErr_Format(type, "%s", gyre_last_error());
    return NULL;
}

bool read_integers(PyObject *tuple, int count, npy_intp *values) {
    for (int i = 0; i < count; i++) {
        PyObject *item = PyTuple_GetItem(tuple, i);
        values[i] = item ? PyLong_AsSsize_t(item) : -1;
        if (PyErr_Occurred()) {
            return false;
        }
    }
    return true;
}

void free_instance(PyObject *self) {
    PyTypeObject *type = Py_TYPE(self);
    PyObject_Free(self);
    Py_DECREF(type);
}

static PyObject *clear_cache(PyObject *module, PyObject *unused) {
    (void)module;
    (void)unused;
    return none_or_raise(gyre_cache_clear());
}

static PyObject *set_cache_limit(PyObject *module, PyObject *limit) {
    (void)module;
    const size_t bytes = PyLong_AsSize_t(limit);
    return PyErr_Occurred() ? NULL : none_or_raise(gyre_cache_set_limit(bytes));
}

static PyObject *count_usable_cores(PyObject *module, PyObject *unused) {
    (void)module;
    (void)unused;
    gyre_device_info info = {.struct_size = sizeof info};
    const gyre_status status = gyre_get_device_info((gyre_device){.type = GYRE_CPU}, &info);
    return status == GYRE_OK ? PyLong_FromLong(info.cores) : none_or_raise(status);
}

static PyMethodDef FUNCTIONS[] = {{"count_usable_cores", count_usable_cores, METH_NOARGS, NULL},
                                  {"clear_cache", clear_cache, METH_NOARGS, NULL},
                                  {"set_cache_limit", set_cache_limit, METH_O, NULL},
                                  {"fill_window", fill_window, METH_VARARGS, NULL},
                                  {NULL, NULL, 0, NULL}};

static PyModuleDef MODULE = {PyModuleDef_HEAD_INIT, .m_name = "gyrefft._core", .m_size = -1,
                             .m_methods = FUNCTIONS};

static int add_type(PyObject *module, PyType_Spec *spec) {
    PyObject *type = PyType_FromSpec(spec);
    const int failed = !type || PyModule_AddType(module, (PyTypeObject *)type);
    Py_XDECREF(type);
    return failed;
}

/* PyModule_AddIntConstant takes a long, which has 32 bits on Windows. */
static int add_wide_constant(PyObject *module, const char *name, int64_t value) {
    PyObject *number = PyLong_FromLongLong(value);
    const int failed = PyModule_AddObjectRef(module, name, number);
    Py_XDECREF(number);
    return failed;
}

PyMODINIT_FUNC PyInit__core(void) { // NOLINT(bugprone-reserved-identifier): Python's name
    import_array();
    PyObject *module = PyModule_Create(&MODULE);
    if (!module || add_type(module, &TRANSFORM_SPEC) || add_type(module, &JOB_PLAN_SPEC) ||
        add_type(module, &CONVOLVER_SPEC) || PyModule_AddFunctions(module, WISDOM_FUNCTIONS) ||
        PyModule_AddFunctions(module, DEVICE_FUNCTIONS) ||
        PyModule_AddFunctions(module, SHORTCUT_FUNCTIONS) ||
        PyModule_AddStringConstant(module, "VERSION", gyre_version()) ||
        PyModule_AddIntMacro(module, MAX_DIMENSIONS) ||
        PyModule_AddIntConstant(module, "MAX_AXES", GYRE_MAX_RANK) ||
        add_wide_constant(module, "MAX_LENGTH", GYRE_MAX_LENGTH) ||
        PyModule_AddIntConstant(module, "MAX_THREADS", GYRE_MAX_THREADS)) {
        Py_CLEAR(module);
    }
    return module;
}
