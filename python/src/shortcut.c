/* Runs a call that is like an earlier one, but for its shape, without going through Python again,
 * whose checks take twenty times as long as a short transform. */
#include "transform.h"

/* The arguments of a call, as _calls.py orders them. */
enum { OPERATION, X, LENGTHS, AXES, NORM, OVERWRITE_X, WORKERS, PLAN, OUT, ARGUMENT_COUNT };
/* What `remember` is given. The function takes the place of X, for which the Transform stands. */
enum { FUNCTION = X, NATIVE = NORM + 1, ENTRY_SIZE };

enum { SET_BITS = 6, WAYS = 4 };

typedef struct entry {
    PyObject *items[ENTRY_SIZE]; /* NULL while unused */
} entry;

/* Guarded by the GIL. Each set has its newest entry first. */
static entry sets[1 << SET_BITS][WAYS];

/* Where the arguments name no lengths, one entry serves arrays of all shapes. */
static entry *set_of(PyObject *operation, PyObject *lengths, int type, int rank,
                     const npy_intp *shape) {
    const uint64_t golden = UINT64_C(0x9e3779b97f4a7c15);
    uint64_t hash = ((uintptr_t)operation + (uint64_t)(type * MAX_DIMENSIONS + rank)) * golden;
    for (int axis = 0; axis < rank && lengths != Py_None; axis++) {
        hash = (hash + (uint64_t)shape[axis]) * golden;
    }
    return sets[hash >> (64 - SET_BITS)];
}

/* Stricter than ==, for which 2.0 would pass as 2. `kept` has tuples where `given` may have lists.
 */
static bool is_same(PyObject *given, PyObject *kept) {
    if (given == kept) {
        return true;
    }
    if (PyLong_CheckExact(given) || PyUnicode_CheckExact(given)) {
        return Py_TYPE(kept) == Py_TYPE(given) && PyObject_RichCompareBool(given, kept, Py_EQ) == 1;
    }
    const bool is_list = PyList_CheckExact(given);
    if (!(is_list || PyTuple_CheckExact(given)) || !PyTuple_CheckExact(kept)) {
        return false;
    }
    bool same = PyObject_Length(given) == PyTuple_Size(kept);
    for (Py_ssize_t i = 0; same && i < PyTuple_Size(kept); i++) {
        same = is_same(is_list ? PyList_GetItem(given, i) : PyTuple_GetItem(given, i),
                       PyTuple_GetItem(kept, i));
    }
    return same;
}

/* Gives a Transform that takes its lengths from its input the shape of `x`. Shapes that Python may
 * refuse, or treat apart, are left to it. */
static bool resize(transform *t, PyArrayObject *x) {
    if (PyArray_NDIM(x) != t->rank || PyArray_SIZE(x) == 0) {
        return false;
    }
    for (int axis = 0; axis < t->rank; axis++) {
        t->in.shape[axis] = t->out.shape[axis] = PyArray_DIM(x, axis);
    }
    const bool to_real = is_complex(t->in.type) && !is_complex(t->out.type);
    const bool halves = is_complex(t->out.type) && !is_complex(t->in.type) && !t->mirrors;
    for (int i = 0; i < t->axis_count; i++) {
        const npy_intp size = PyArray_DIM(x, t->axes[i]);
        const bool is_last = i == t->axis_count - 1;
        if (size < 2 || size > GYRE_MAX_LENGTH / 2) {
            return false;
        }
        t->lengths[i] = is_last && to_real ? 2 * (size - 1) : size;
        t->out.shape[t->axes[i]] = is_last && halves ? size / 2 + 1 : t->lengths[i];
    }
    return true;
}

/* A copy, since another thread may drop the entry while the transform runs. */
static bool find(PyObject *function, PyObject *const *arguments, transform *found) {
    PyArrayObject *x = (PyArrayObject *)arguments[X];
    const entry *set = set_of(arguments[OPERATION], arguments[LENGTHS], PyArray_TYPE(x),
                              PyArray_NDIM(x), PyArray_DIMS(x));
    for (const entry *e = set; e < set + WAYS && e->items[NATIVE]; e++) {
        bool same = e->items[OPERATION] == arguments[OPERATION] && e->items[FUNCTION] == function;
        for (int i = LENGTHS; same && i <= NORM; i++) {
            same = is_same(arguments[i], e->items[i]);
        }
        if (same) {
            *found = *(const transform *)e->items[NATIVE];
            if (array_fits(found, &found->in, x) ||
                (arguments[LENGTHS] == Py_None && resize(found, x) &&
                 array_fits(found, &found->in, x))) {
                return true;
            }
        }
    }
    return false;
}

static bool has_one_worker(PyObject *workers, PyObject *get_default) {
    PyObject *count = workers == Py_None ? PyObject_CallNoArgs(get_default) : Py_NewRef(workers);
    int overflow = 0;
    const bool is_one =
        count && PyLong_CheckExact(count) && PyLong_AsLongAndOverflow(count, &overflow) == 1;
    Py_XDECREF(count);
    return is_one;
}

static PyObject *call_in_full(PyObject *function, PyObject *const *a) {
    return PyObject_CallFunctionObjArgs(function, a[OPERATION], a[X], a[LENGTHS], a[AXES], a[NORM],
                                        a[OVERWRITE_X], a[WORKERS], a[PLAN], a[OUT], NULL);
}

/* `self` holds the arguments of `with_shortcut`. */
static PyObject *call(PyObject *self, PyObject *const *arguments, Py_ssize_t count) {
    if (count != ARGUMENT_COUNT) {
        return PyErr_Format(PyExc_TypeError, "a call has %d arguments", ARGUMENT_COUNT);
    }
    PyObject *function = PyTuple_GetItem(self, 0);
    const bool is_plain = PyArray_CheckExact(arguments[X]) && arguments[PLAN] == Py_None &&
                          has_one_worker(arguments[WORKERS], PyTuple_GetItem(self, 1));
    transform native;
    if (!is_plain || !find(function, arguments, &native)) {
        return call_in_full(function, arguments);
    }
    PyObject *result =
        run_on_arrays(&native, arguments[X], arguments[OUT], 1, arguments[OVERWRITE_X]);
    if (result != Py_None) {
        return result;
    }
    Py_DECREF(result);
    return call_in_full(function, arguments);
}

static PyObject *with_shortcut(PyObject *module, PyObject *arguments) {
    static PyMethodDef CALL = {"call", (PyCFunction)(void (*)(void))call, METH_FASTCALL, NULL};
    (void)module;
    PyObject *checked = NULL;
    return PyArg_ParseTuple(arguments, "OO", &checked, &checked) ? PyCFunction_New(&CALL, arguments)
                                                                 : NULL;
}

PyObject *transform_remember(PyObject *self, PyObject *arguments) {
    const transform *t = (const transform *)self;
    entry fresh = {.items[NATIVE] = self};
    if (!PyArg_ParseTuple(arguments, "OOOOO", &fresh.items[OPERATION], &fresh.items[FUNCTION],
                          &fresh.items[LENGTHS], &fresh.items[AXES], &fresh.items[NORM])) {
        return NULL;
    }
    entry *set = set_of(fresh.items[OPERATION], fresh.items[LENGTHS], NUMPY_TYPES[t->in.type],
                        t->rank, t->in.shape);
    int way = 0;
    while (way < WAYS - 1 && set[way].items[NATIVE] != self) {
        way++;
    }
    const entry dropped = set[way];
    for (; way > 0; way--) {
        set[way] = set[way - 1];
    }
    set[0] = fresh;
    for (int i = 0; i < ENTRY_SIZE; i++) {
        Py_INCREF(fresh.items[i]);
    }
    for (int i = 0; i < ENTRY_SIZE; i++) {
        Py_XDECREF(dropped.items[i]);
    }
    return Py_NewRef(Py_None);
}

PyMethodDef SHORTCUT_FUNCTIONS[] = {{"with_shortcut", with_shortcut, METH_VARARGS, NULL},
                                    {NULL, NULL, 0, NULL}};
