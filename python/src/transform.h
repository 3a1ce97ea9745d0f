/* The type Transform: checked arguments for arrays of one shape and type, ready to run. */
#ifndef GYREFFT_TRANSFORM_H
#define GYREFFT_TRANSFORM_H

#include <Python.h>
#include <stdbool.h>

#define NPY_NO_DEPRECATED_API NPY_1_7_API_VERSION
#define NPY_TARGET_VERSION 0x10 /* NumPy 1.23, the oldest that pyproject.toml allows */
#define PY_ARRAY_UNIQUE_SYMBOL gyrefft_numpy
#ifndef IMPORTS_NUMPY
#define NO_IMPORT_ARRAY
#endif
#include <numpy/arrayobject.h>

#include "gyre.h"

/* Complex input to a cosine or sine transform needs one more axis, for its two parts. */
enum { MAX_DIMENSIONS = GYRE_MAX_TENSOR_RANK - 1 };

/* An array of the transform's input or output shape. Strides count bytes. */
typedef struct array_view {
    char *data;
    const npy_intp *strides;
} array_view;

typedef struct side {
    gyre_type type;
    npy_intp shape[MAX_DIMENSIONS];
} side;

typedef struct transform {
    PyObject base;
    side in, out;
    int rank, axis_count;
    int32_t axes[GYRE_MAX_RANK];
    int64_t lengths[GYRE_MAX_RANK];
    gyre_r2r_kind r2r_kinds[GYRE_MAX_RANK];
    gyre_direction direction;
    gyre_options options;
    bool mirrors;   /* the whole spectrum of a real input, of which Gyre computes half */
    gyre_plan plan; /* for packed arrays out of place, or 0 */
} transform;

extern PyType_Spec TRANSFORM_SPEC;
extern const int NUMPY_TYPES[]; /* by gyre_type */

/* What Gyre is told of an array. */
typedef struct tensor {
    gyre_tensor view;
    int64_t shape[GYRE_MAX_TENSOR_RANK], strides[GYRE_MAX_TENSOR_RANK];
} tensor;

static inline bool is_complex(gyre_type type) {
    return type == GYRE_COMPLEX_F32 || type == GYRE_COMPLEX_F64;
}

static inline bool is_f64(gyre_type type) {
    return type == GYRE_REAL_F64 || type == GYRE_COMPLEX_F64;
}

static inline npy_intp item_bytes(gyre_type type) {
    return (npy_intp)sizeof(float) << (is_complex(type) + is_f64(type));
}

void fill_tensor(const transform *t, const side *s, array_view array, tensor *result);

/* Through Gyre's plan cache. Needs no GIL. */
gyre_status transform_views(const transform *t, array_view in, array_view out, gyre_options options,
                            gyre_stream stream);

/* Completes a spectrum whose last transformed axis holds n/2+1 bins. */
void mirror_spectrum(const transform *t, array_view out);

/* Whether Gyre can use the array as that side, as it lies. */
bool array_fits(const transform *t, const side *s, PyArrayObject *array);
PyObject *run_on_arrays(const transform *t, PyObject *x, PyObject *out, int threads,
                        PyObject *overwrite_x);

/* Methods and functions; see _core.pyi. */
PyObject *transform_run(PyObject *self, PyObject *const *arguments, Py_ssize_t count);
PyObject *transform_remember(PyObject *self, PyObject *arguments);
PyObject *transform_prepare(PyObject *self, PyObject *arguments);
PyObject *transform_describe(PyObject *self, PyObject *unused);
PyObject *transform_run_on_gpu(PyObject *self, PyObject *arguments);
extern PyMethodDef DEVICE_FUNCTIONS[], SHORTCUT_FUNCTIONS[];

/* The text of gyre_describe, or None for a plan of 0. */
PyObject *describe_plan(gyre_plan plan);

/* The end of a deallocator. */
void free_instance(PyObject *self);

/* A converter for "O&", from an integer. */
int read_pointer(PyObject *number, void *pointer);

/* Reads a tuple of `count` integers. */
bool read_integers(PyObject *tuple, int count, npy_intp *values);

/* Raises the exception for a failure and returns NULL, or else returns None. */
PyObject *none_or_raise(gyre_status status);

#endif
