/* Convolves two arrays in memory, with one plan. */
#include <stdlib.h>

#include "convolve.h"
#include "report.h"
#include "runner.h"

enum { MAX_RANK = 3 };

typedef struct arrays {
    convolve_job *job;
    gyre_type type;
    array_shape filter_shape, out_shape; /* in the signal's memory order */
    double *signal, *filter, *out;
    runner run;
} arrays;

static bool check_shape(const input *array) {
    const array_shape *shape = &array->header.shape;
    if (shape->rank < 1 || shape->rank > MAX_RANK)
        return FAIL("%s: is a %d-d array, not one of 1 to %d dimensions", array->name, shape->rank,
                    MAX_RANK);
    return shape_count(shape) > 0 || FAIL("%s: holds no samples", array->name);
}

static bool read_values(const arrays *self, input *array, double **values) {
    *values = allocate(shape_count(&array->header.shape), element_size(self->type), array->name);
    return *values && input_read_array(array, self->type, *values);
}

/* Up to three axes are reversed by swapping the outer two. */
static bool match_memory_order(arrays *self) {
    const input *filter = &self->job->filter;
    const array_shape *stored = &filter->header.shape;
    self->filter_shape = *stored;
    int last = stored->rank - 1;
    if (last == 0 || filter->header.fortran_order == self->job->signal.header.fortran_order)
        return true;
    self->filter_shape.n[0] = stored->n[last];
    self->filter_shape.n[last] = stored->n[0];
    gyre_tensor from = {.struct_size = sizeof from,
                        .data = self->filter,
                        .type = self->type,
                        .rank = stored->rank,
                        .shape = stored->n};
    gyre_tensor to = from;
    to.shape = self->filter_shape.n;
    return succeeded(gyre_transpose(&from, &to, 0, last, 0), filter->name);
}

static bool plan(arrays *self) {
    const convolve_job *job = self->job;
    const array_shape *shape = &job->signal.header.shape;
    gyre_convolution convolution = {.struct_size = sizeof convolution,
                                    .precision = GYRE_F64,
                                    .is_complex = job->is_complex,
                                    .rank = shape->rank,
                                    .mode = job->mode,
                                    .correlates = job->correlates,
                                    .filter = self->filter};
    for (int axis = 0; axis < shape->rank; axis++) {
        convolution.lengths[axis] = shape->n[axis];
        convolution.taps[axis] = self->filter_shape.n[axis];
        if (job->mode == GYRE_VALID && convolution.taps[axis] > shape->n[axis])
            return FAIL("%s: is longer than %s along an axis, so no value is valid",
                        job->filter.name, job->signal.name);
    }
    int64_t channels_and_lengths[GYRE_MAX_TENSOR_RANK];
    if (!succeeded(gyre_plan_convolution(&self->run.plan, &convolution, &job->options),
                   job->filter.name) ||
        !succeeded(gyre_get_output_shape(self->run.plan, channels_and_lengths, NULL),
                   job->filter.name))
        return false;
    self->out_shape.rank = shape->rank;
    for (int axis = 0; axis < shape->rank; axis++)
        self->out_shape.n[axis] = channels_and_lengths[axis + 1];
    return true;
}

static bool fit_in_memory(const arrays *self, const array_shape *a, const array_shape *b) {
    uint64_t count = (uint64_t)(shape_count(a) + shape_count(b));
    return fits_in_memory((gyre_device){0}, count * element_size(self->type),
                          self->job->signal.name);
}

static bool compute(arrays *self) {
    convolve_job *job = self->job;
    const array_shape *shape = &job->signal.header.shape;
    if (!fit_in_memory(self, shape, &job->filter.header.shape) ||
        !read_values(self, &job->filter, &self->filter) || !match_memory_order(self) ||
        !plan(self) || !fit_in_memory(self, shape, &self->out_shape) ||
        !read_values(self, &job->signal, &self->signal))
        return false;
    self->out = allocate(shape_count(&self->out_shape), element_size(self->type), job->output);
    self->run.in_bytes = (size_t)shape_count(shape) * element_size(self->type);
    self->run.out_bytes = (size_t)shape_count(&self->out_shape) * element_size(self->type);
    return self->out && runner_execute(&self->run, self->signal, self->out);
}

static bool write_result(FILE *file, void *contents) {
    const arrays *self = contents;
    const convolve_job *job = self->job;
    npy_write_header(file, &self->out_shape, job->signal.header.fortran_order,
                     element_type(job->is_complex, job->precision));
    return npy_write_numbers(file, job->output, job->precision, self->out,
                             shape_count(&self->out_shape) * (job->is_complex ? 2 : 1));
}

bool convolve_whole(convolve_job *job) {
    arrays self = {.job = job,
                   .type = element_type(job->is_complex, GYRE_F64),
                   .run = {.device = job->options.device, .subject = job->signal.name}};
    bool done = check_shape(&job->signal) && check_shape(&job->filter) && compute(&self) &&
                write_output(job->output, &npy_format, write_result, &self);
    runner_release(&self.run);
    free(self.signal);
    free(self.filter);
    free(self.out);
    return done;
}
