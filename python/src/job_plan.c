/* Owns, runs and inspects the plan of a JobPlan. */
#include "job_plan.h"

typedef struct job_plan {
    PyObject base;
    gyre_plan plan;
} job_plan;

static gyre_plan plan_of(PyObject *self) {
    return ((const job_plan *)self)->plan;
}

PyObject *new_job_plan(PyObject *type, gyre_status status, gyre_plan plan) {
    if (status != GYRE_OK) {
        return none_or_raise(status);
    }
    job_plan *self = (job_plan *)PyType_GenericAlloc((PyTypeObject *)type, 0);
    if (self) {
        self->plan = plan;
    } else {
        (void)gyre_destroy(plan);
    }
    return (PyObject *)self;
}

static void deallocate(PyObject *self) {
    gyre_options options = {.struct_size = sizeof options};
    (void)gyre_get_options(plan_of(self), &options);
    /* A GPU's plan waits for its stream, whose callbacks may need the GIL. */
    PyThreadState *state = options.device.type == GYRE_CPU ? NULL : PyEval_SaveThread();
    (void)gyre_destroy(plan_of(self));
    if (state) {
        PyEval_RestoreThread(state);
    }
    free_instance(self);
}

static PyObject *execute(PyObject *self, const gyre_call *call) {
    PyThreadState *state = PyEval_SaveThread();
    const gyre_status status = gyre_execute_call(plan_of(self), call);
    PyEval_RestoreThread(state);
    return none_or_raise(status);
}

static PyObject *run(PyObject *self, PyObject *arguments) {
    gyre_call call = {.struct_size = sizeof call};
    if (!PyArg_ParseTuple(arguments, "O&O&|O&O&", read_address, &call.in, read_address, &call.out,
                          read_address, &call.in_factors, read_address, &call.out_factors)) {
        return NULL;
    }
    return execute(self, &call);
}

static PyObject *run_on_gpu(PyObject *self, PyObject *arguments) {
    gyre_call call = {.struct_size = sizeof call};
    if (!PyArg_ParseTuple(arguments, "KO&O&|O&O&", &call.stream, read_pointer, &call.in,
                          read_pointer, &call.out, read_pointer, &call.in_factors, read_pointer,
                          &call.out_factors)) {
        return NULL;
    }
    return execute(self, &call);
}

static PyObject *size_of(PyObject *self, PyObject *unused) {
    (void)unused;
    size_t tables = 0;
    size_t workspace = 0;
    (void)gyre_get_plan_size(plan_of(self), &tables);
    (void)gyre_get_workspace_size(plan_of(self), &workspace);
    return PyLong_FromSize_t(tables + workspace);
}

static PyObject *describe(PyObject *self, PyObject *unused) {
    (void)unused;
    return describe_plan(plan_of(self));
}

static PyMethodDef METHODS[] = {
    {"of_frames", job_plan_of_frames, METH_VARARGS | METH_CLASS, NULL},
    {"of_convolution", job_plan_of_convolution, METH_VARARGS | METH_CLASS, NULL},
    {"of_chirp_z", job_plan_of_chirp_z, METH_VARARGS | METH_CLASS, NULL},
    {"of_stages", job_plan_of_stages, METH_VARARGS | METH_CLASS, NULL},
    {"run", run, METH_VARARGS, NULL},
    {"run_on_gpu", run_on_gpu, METH_VARARGS, NULL},
    {"describe", describe, METH_NOARGS, NULL},
    {"__sizeof__", size_of, METH_NOARGS, NULL},
    {NULL, NULL, 0, NULL}};

static PyType_Slot SLOTS[] = {
    {Py_tp_dealloc, (void *)deallocate}, {Py_tp_methods, METHODS}, {0, NULL}};

PyType_Spec JOB_PLAN_SPEC = {"gyrefft._core.JobPlan", sizeof(job_plan), 0,
                             Py_TPFLAGS_DEFAULT | Py_TPFLAGS_DISALLOW_INSTANTIATION, SLOTS};
