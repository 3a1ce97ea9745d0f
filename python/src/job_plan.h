/* The type JobPlan: a job, or a problem with stages, planned for arrays of one layout. */
#ifndef GYREFFT_JOB_PLAN_H
#define GYREFFT_JOB_PLAN_H

#include "transform.h"

extern PyType_Spec JOB_PLAN_SPEC, CONVOLVER_SPEC;
extern PyMethodDef WISDOM_FUNCTIONS[];

/* Converters for "O&". The address is that of an array or of bytes, and NULL for None. */
int read_address(PyObject *data, void *address);
int read_convolution(PyObject *fields, void *convolution);

/* Takes over the plan, or raises the failure to make it. */
PyObject *new_job_plan(PyObject *type, gyre_status status, gyre_plan plan);

/* Class methods and functions; see _core.pyi. */
PyObject *job_plan_of_frames(PyObject *type, PyObject *arguments);
PyObject *job_plan_of_convolution(PyObject *type, PyObject *arguments);
PyObject *job_plan_of_chirp_z(PyObject *type, PyObject *arguments);
PyObject *job_plan_of_stages(PyObject *type, PyObject *arguments);
PyObject *fill_window(PyObject *module, PyObject *arguments);

#endif
