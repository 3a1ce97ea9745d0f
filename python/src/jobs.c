/* States jobs and stages to Gyre, from the tuples that _core.pyi describes. */
#include "job_plan.h"

int read_address(PyObject *data, void *address) {
    if (PyArray_Check(data)) {
        *(void **)address = PyArray_DATA((PyArrayObject *)data);
        return true;
    }
    *(void **)address = data == Py_None ? NULL : PyBytes_AsString(data);
    return !PyErr_Occurred();
}

static bool is_tuple_up_to(PyObject *tuple, Py_ssize_t most) {
    if (PyTuple_Check(tuple) && PyTuple_Size(tuple) <= most) {
        return true;
    }
    PyErr_Format(PyExc_ValueError, "%R is not a tuple of at most %zd items", tuple, most);
    return false;
}

/* Leaves the values past the tuple's end as they are. */
static bool read_list(PyObject *tuple, Py_ssize_t capacity, int64_t *values) {
    bool is_read = is_tuple_up_to(tuple, capacity);
    for (Py_ssize_t i = 0; is_read && i < PyTuple_Size(tuple); i++) {
        values[i] = PyLong_AsLongLong(PyTuple_GetItem(tuple, i));
        is_read = !PyErr_Occurred();
    }
    return is_read;
}

/* None is the CPU. A GPU's context is the current one, and is named only for the cache's key. */
static int read_gpu(PyObject *gpu, void *device) {
    if (gpu == Py_None) {
        return true;
    }
    gyre_device *chosen = device;
    PyObject *context = NULL;
    chosen->type = GYRE_CUDA;
    return PyArg_ParseTuple(gpu, "iO", &chosen->index, &context);
}

PyObject *job_plan_of_frames(PyObject *type, PyObject *arguments) {
    enum { FORWARD, INVERSE, WELCH };
    gyre_frames f = {.struct_size = sizeof f};
    gyre_options options = {.struct_size = sizeof options};
    int purpose = FORWARD;
    PyObject *strides[2];
    if (!PyArg_ParseTuple(arguments, "i(ppiLLLLLO&ippiLO&d)LOOiO&", &purpose, &f.precision,
                          &f.is_complex, &f.storage, &f.samples, &f.frames, &f.n, &f.hop,
                          &f.window_length, read_address, &f.window, &f.centring, &f.removes_mean,
                          &f.two_sided, &f.output, &f.bands.count, read_address, &f.bands.weights,
                          &f.sample_rate, &f.channels, &strides[0], &strides[1], &options.threads,
                          read_gpu, &options.device) ||
        !read_list(strides[0], 2, f.signal_strides) ||
        !read_list(strides[1], 3, f.spectrum_strides)) {
        return NULL;
    }
    const gyre_direction direction = purpose == INVERSE ? GYRE_INVERSE : GYRE_FORWARD;
    gyre_plan plan = 0;
    PyThreadState *state = PyEval_SaveThread();
    const gyre_status status = purpose == WELCH ? gyre_plan_welch(&plan, &f, &options)
                                                : gyre_plan_stft(&plan, &f, direction, &options);
    PyEval_RestoreThread(state);
    return new_job_plan(type, status, plan);
}

int read_convolution(PyObject *fields, void *convolution) {
    gyre_convolution *c = convolution;
    *c = (gyre_convolution){.struct_size = sizeof *c};
    PyObject *lists[4];
    if (!PyArg_ParseTuple(fields, "ppipLOOO&OO", &c->precision, &c->is_complex, &c->mode,
                          &c->filter_per_channel, &c->channels, &lists[0], &lists[1], read_address,
                          &c->filter, &lists[2], &lists[3]) ||
        !read_list(lists[0], 3, c->lengths) || !read_list(lists[1], 3, c->taps) ||
        !read_list(lists[2], 4, c->in_strides) || !read_list(lists[3], 4, c->out_strides)) {
        return false;
    }
    c->rank = (int32_t)PyTuple_Size(lists[1]);
    return true;
}

PyObject *job_plan_of_convolution(PyObject *type, PyObject *arguments) {
    gyre_convolution convolution;
    gyre_options options = {.struct_size = sizeof options};
    if (!PyArg_ParseTuple(arguments, "O&iO&", read_convolution, &convolution, &options.threads,
                          read_gpu, &options.device)) {
        return NULL;
    }
    gyre_plan plan = 0;
    PyThreadState *state = PyEval_SaveThread();
    const gyre_status status = gyre_plan_convolution(&plan, &convolution, &options);
    PyEval_RestoreThread(state);
    return new_job_plan(type, status, plan);
}

PyObject *job_plan_of_chirp_z(PyObject *type, PyObject *arguments) {
    gyre_chirp_z c = {.struct_size = sizeof c};
    gyre_options options = {.struct_size = sizeof options};
    PyObject *strides = NULL;
    if (!PyArg_ParseTuple(arguments, "ppLLL(dddd)OiO&", &c.precision, &c.is_complex, &c.channels,
                          &c.samples, &c.bins, &c.start, &c.step, &c.radius, &c.ratio, &strides,
                          &options.threads, read_gpu, &options.device) ||
        !read_list(strides, 2, c.in_strides)) {
        return NULL;
    }
    gyre_plan plan = 0;
    PyThreadState *state = PyEval_SaveThread();
    const gyre_status status = gyre_plan_chirp_z(&plan, &c, &options);
    PyEval_RestoreThread(state);
    return new_job_plan(type, status, plan);
}

static bool read_dims(PyObject *dims, gyre_r2r_kind r2r_kind, gyre_problem *p) {
    bool is_read = is_tuple_up_to(dims, GYRE_MAX_RANK);
    for (int d = 0; is_read && d < PyTuple_Size(dims); d++, p->rank++) {
        p->r2r_kinds[d] = r2r_kind;
        is_read = PyArg_ParseTuple(
            PyTuple_GetItem(dims, d), "LLLLLLLLL", &p->dims[d].n, &p->dims[d].in_stride,
            &p->dims[d].out_stride, &p->in_factors.strides[d], &p->out_factors.strides[d],
            &p->in_lengths[d], &p->in_starts[d], &p->out_starts[d], &p->out_lengths[d]);
    }
    return is_read;
}

static bool read_loops(PyObject *loops, gyre_problem *p) {
    bool is_read = is_tuple_up_to(loops, GYRE_MAX_RANK);
    for (int i = 0; is_read && i < PyTuple_Size(loops); i++, p->loop_rank++) {
        int is_summed = 0;
        is_read = PyArg_ParseTuple(PyTuple_GetItem(loops, i), "LLLLLp", &p->loops[i].n,
                                   &p->loops[i].in_stride, &p->loops[i].out_stride,
                                   &p->in_factors.loop_strides[i], &p->out_factors.loop_strides[i],
                                   &is_summed);
        p->summed_loops |= (uint32_t)is_summed << i;
    }
    return is_read;
}

PyObject *job_plan_of_stages(PyObject *type, PyObject *arguments) {
    gyre_problem p = {.struct_size = sizeof p};
    gyre_options options = {.struct_size = sizeof options, .placement = GYRE_OUT_OF_PLACE};
    gyre_r2r_kind r2r_kind = GYRE_DCT1;
    PyObject *dims = NULL;
    PyObject *loops = NULL;
    if (!PyArg_ParseTuple(
            arguments, "(ippiipidiLO&iip)OO(iO&)(iO&)O&", &p.kind, &p.precision, &p.direction,
            &options.scaling, &r2r_kind, &options.orthogonal, &p.in_storage, &p.in_bias, &p.output,
            &p.bands.count, read_address, &p.bands.weights, &p.out_storage, &options.threads,
            &options.effort, &dims, &loops, &p.in_factors.type, read_address, &p.in_factors.values,
            &p.out_factors.type, read_address, &p.out_factors.values, read_gpu, &options.device) ||
        !read_dims(dims, r2r_kind, &p) || !read_loops(loops, &p)) {
        return NULL;
    }
    gyre_plan plan = 0;
    PyThreadState *state = PyEval_SaveThread();
    const gyre_status status = gyre_plan_general(&plan, &p, &options);
    PyEval_RestoreThread(state);
    return new_job_plan(type, status, plan);
}

PyObject *fill_window(PyObject *module, PyObject *arguments) {
    (void)module;
    void *values = NULL;
    int64_t n = 0;
    gyre_window window = GYRE_HANN;
    int symmetric = 0;
    if (!PyArg_ParseTuple(arguments, "O&Lip", read_address, &values, &n, &window, &symmetric)) {
        return NULL;
    }
    PyThreadState *state = PyEval_SaveThread();
    const gyre_status status = gyre_fill_window(values, GYRE_F64, n, window, symmetric);
    PyEval_RestoreThread(state);
    return none_or_raise(status);
}
