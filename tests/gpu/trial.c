/* Runs a problem on a device and on the CPU, and compares the two. */
#include "trial.h"

#include <float.h>
#include <sys/wait.h>
#include <unistd.h>

#include "plan/problem.h"
#include "support/random.h"

enum { HANG_SECONDS = 300 };

gyre_device first_opencl_device(void) {
    int32_t count = 0;
    const gyre_status status = gyre_get_device_count(GYRE_OPENCL, &count);
    if (status == GYRE_ERROR_NO_DEVICE) {
        fprintf(stderr, "skipped: %s\n", gyre_last_error());
        _Exit(EXIT_SKIPPED);
    }
    OK(status);
    return (gyre_device){GYRE_OPENCL, 0};
}

void upload(gyre_device device, void *memory, const void *host, size_t bytes) {
    OK(gyre_copy(device, GYRE_HOST_TO_DEVICE, memory, 0, host, 0, bytes, 0));
}

void *download(gyre_device device, const void *memory, size_t bytes) {
    void *host = dirty_memory(bytes);
    OK(gyre_copy(device, GYRE_DEVICE_TO_HOST, host, 0, memory, 0, bytes, 0));
    return host;
}

static size_t side_bytes(const gyre_problem *problem, gy_side side) {
    int64_t count = gy_side_is_complex(problem->kind, side) ? 2 : 1;
    for (int d = 0; d < problem->rank; d++) {
        count *= gy_problem_extent(problem, side, d);
    }
    for (int d = 0; d < problem->loop_rank; d++) {
        count *= problem->loops[d].n;
    }
    return (size_t)count * gy_real_bytes(problem->precision);
}

static void *noise(gyre_precision precision, size_t bytes) {
    static _Atomic uint64_t seed;
    rng r = {.seed = seed++};
    void *data = dirty_memory(bytes);
    for (size_t i = 0; i < bytes / gy_real_bytes(precision); i++) {
        const double value = 2 * to_unit(draw_bits(&r)) - 1;
        if (precision == GYRE_F32) {
            ((float *)data)[i] = (float)value;
        } else {
            ((double *)data)[i] = value;
        }
    }
    return data;
}

static void dirty_output(const trial *t) {
    void *dirt = dirty_memory(t->out_bytes);
    upload(t->options.device, t->out, dirt, t->out_bytes);
    free(dirt);
}

trial open_trial(const char *problem, gyre_device device) {
    const gpu_case wanted = parse_gpu_case(problem);
    trial t = {.problem = general_problem(&wanted.subject),
               .options = {.device = device, .algorithm = wanted.algorithm}};
    t.in_bytes = side_bytes(&t.problem, GY_INPUT);
    t.out_bytes = side_bytes(&t.problem, GY_OUTPUT);
    t.input = noise(wanted.subject.precision, t.in_bytes);
    t.expected = dirty_memory(t.out_bytes);
    gyre_plan on_cpu = 0;
    OK(gyre_plan_general(&on_cpu, &t.problem, NULL));
    OK(gyre_execute(on_cpu, t.input, t.expected));
    OK(gyre_destroy(on_cpu));
    OK(gyre_alloc(device, t.in_bytes, &t.in));
    OK(gyre_alloc(device, t.in_bytes > t.out_bytes ? t.in_bytes : t.out_bytes, &t.out));
    upload(device, t.in, t.input, t.in_bytes);
    dirty_output(&t);
    return t;
}

void close_trial(trial *t) {
    OK(gyre_free(t->options.device, t->in));
    OK(gyre_free(t->options.device, t->out));
    free(t->input);
    free(t->expected);
}

gyre_plan plan_trial(const trial *t) {
    gyre_plan plan = 0;
    OK(gyre_plan_general(&plan, &t->problem, &t->options));
    return plan;
}

static double real_at(const void *data, gyre_precision precision, size_t i) {
    return precision == GYRE_F32 ? ((const float *)data)[i] : ((const double *)data)[i];
}

bool is_answer(const trial *t, const void *output) {
    const gyre_precision precision = t->problem.precision;
    double error = 0, energy = 0, length = 1;
    for (size_t i = 0; i < t->out_bytes / gy_real_bytes(precision); i++) {
        const double expected = real_at(t->expected, precision, i);
        error += pow(real_at(output, precision, i) - expected, 2);
        energy += expected * expected;
    }
    for (int d = 0; d < t->problem.rank; d++) {
        length *= (double)t->problem.dims[d].n;
    }
    const double eps = precision == GYRE_F32 ? FLT_EPSILON : DBL_EPSILON;
    const double bound = 1.5 * eps * sqrt(fmax(2, log2(length)));
    return sqrt(error / energy) <= 2 * bound;
}

bool take_answer(const trial *t) {
    void *output = download(t->options.device, t->out, t->out_bytes);
    const bool right = is_answer(t, output);
    free(output);
    dirty_output(t);
    return right;
}

void run_trial(const char *problem, gyre_device device, bool in_place) {
    trial t = open_trial(problem, device);
    t.options.placement = in_place ? GYRE_IN_PLACE : GYRE_OUT_OF_PLACE;
    const gyre_plan plan = plan_trial(&t);
    if (in_place) {
        upload(device, t.out, t.input, t.in_bytes);
    }
    OK(gyre_execute(plan, in_place ? t.out : t.in, t.out));
    CHECK(take_answer(&t));
    OK(gyre_destroy(plan));
    close_trial(&t);
}

pid_t start_child(void (*body)(void)) {
    const pid_t child = fork();
    CHECK(child >= 0);
    if (child == 0) {
        alarm(HANG_SECONDS);
        body();
        _Exit(EXIT_SUCCESS);
    }
    return child;
}

void finish_child(pid_t child) {
    int status = -1;
    CHECK(waitpid(child, &status, 0) == child && WIFEXITED(status));
    if (WEXITSTATUS(status) != EXIT_SUCCESS) {
        _Exit(WEXITSTATUS(status));
    }
}
