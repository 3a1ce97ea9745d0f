/* Times cuFFT, a copy and Gyre's plans for one case, and compares their values. */
#include "measure.h"

#include "cufft_calls.h"
#include "timing.h"

enum { PLANNING_ROUNDS = 3 };

typedef struct contest {
    const workplace *at;
    device_arrays data;
    cufftHandle cufft;
    gyre_plan plan;
} contest;

static void run_cufft(const void *state) {
    const contest *c = state;
    int direction = c->data.host.problem.direction == GYRE_FORWARD ? CUFFT_FORWARD : CUFFT_INVERSE;
    CUFFT(cufftXtExec(c->cufft, as_pointer(c->data.in), as_pointer(c->data.out), direction));
}

static size_t copied_bytes(const arrays *host) {
    return host->in.bytes < host->out.bytes ? host->in.bytes : host->out.bytes;
}

static void run_copy(const void *state) {
    const contest *c = state;
    DRIVER(cuMemcpyDtoDAsync(c->data.out, c->data.in, copied_bytes(&c->data.host), c->at->native));
}

/* Rows get cuFFT's basic layout, which it may serve faster than the same one spelt out. */
static cufftHandle plan_cufft(const workplace *at, const bench_case *subject, const arrays *host) {
    static const cufftType types[][2] = {[GYRE_C2C] = {CUFFT_C2C, CUFFT_Z2Z},
                                         [GYRE_R2C] = {CUFFT_R2C, CUFFT_D2Z},
                                         [GYRE_C2R] = {CUFFT_C2R, CUFFT_Z2D}};
    long long lengths[GYRE_MAX_RANK], in_shape[GYRE_MAX_RANK], out_shape[GYRE_MAX_RANK];
    for (int d = 0; d < subject->rank; d++)
        lengths[d] = in_shape[d] = out_shape[d] = subject->shape[d];
    int last = subject->rank - 1;
    in_shape[last] = host->in.last_length;
    out_shape[last] = host->out.last_length;
    gyre_dim inner = host->problem.dims[last], batch = host->problem.loops[0];
    cufftHandle plan;
    size_t workspace_bytes;
    CUFFT(cufftCreate(&plan));
    CUFFT(cufftMakePlanMany64(
        plan, subject->rank, lengths, subject->in.columns ? in_shape : NULL, inner.in_stride,
        batch.in_stride, subject->in.columns ? out_shape : NULL, inner.out_stride, batch.out_stride,
        types[subject->kind][subject->precision], batch.n, &workspace_bytes));
    CUFFT(cufftSetStream(plan, at->native));
    return plan;
}

/* Its first output is the expected one: cuFFT may overwrite the input of a real transform. */
static double measure_cufft(contest *c, const bench_case *subject) {
    c->cufft = plan_cufft(c->at, subject, &c->data.host);
    reset_arrays(c->at, &c->data);
    run_cufft(c);
    download_output(c->at, &c->data, c->data.expected);
    double seconds = median_seconds(c->at, run_cufft, c);
    CUFFT(cufftDestroy(c->cufft));
    return seconds;
}

/* Returns how long it took. */
static double plan_gyre(contest *c, gyre_algorithm algorithm) {
    gyre_options options = {.struct_size = sizeof options,
                            .device = c->at->device,
                            .placement = GYRE_OUT_OF_PLACE,
                            .algorithm = algorithm};
    double start = seconds_now();
    require(gyre_plan_general(&c->plan, &c->data.host.problem, &options));
    return seconds_now() - start;
}

static double measure_cached_planning(contest *c) {
    double seconds[PLANNING_ROUNDS];
    for (int i = 0; i < PLANNING_ROUNDS; i++) {
        seconds[i] = plan_gyre(c, GYRE_ALGORITHM_AUTO);
        require(gyre_destroy(c->plan));
    }
    return median(seconds, PLANNING_ROUNDS);
}

void enlarge_batch(bench_case *subject, int64_t bytes) {
    int64_t reals = subject->batch * (subject->kind == GYRE_C2C ? 4 : 2);
    for (int d = 0; d < subject->rank; d++)
        reals *= subject->shape[d];
    int64_t times = bytes / reals / (subject->precision == GYRE_F32 ? 4 : 8);
    subject->batch *= times > 1 ? times : 1;
}

void measure_on_gpu(const workplace *at, gpu_result *result) {
    const bench_case *subject = &result->subject;
    contest c = {.at = at, .data = create_device_arrays(subject)};
    const arrays *host = &c.data.host;
    result->cufft = measure_cufft(&c, subject);
    result->copy = median_seconds(at, run_copy, &c) * (double)(host->in.bytes + host->out.bytes) /
                   (double)(2 * copied_bytes(host));

    result->first_planning = plan_gyre(&c, GYRE_ALGORITHM_AUTO);
    result->sweeps = count_sweeps(c.plan);
    result->gyre = measure_plan(at, c.plan, &c.data, "the automatic plan");
    result->cached_planning = measure_cached_planning(&c);

    plan_gyre(&c, GYRE_ALGORITHM_MATRIX);
    result->matrix = measure_plan(at, c.plan, &c.data, "the matrix engine");
    destroy_device_arrays(&c.data);
    result->passed = result->gyre > 0 && result->matrix > 0;
}
