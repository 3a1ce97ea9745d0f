/* What the interface's tests share. */
#include "support.h"

bool is_close(const double *values, const double *expected, int count) {
    double error = 0;
    for (int i = 0; i < count; i++) {
        error += fabs(values[i] - expected[i]);
    }
    return error < 1e-12;
}

rows make_rows(int64_t n, int64_t batch) {
    size_t bytes = (size_t)(n * batch) * 2 * sizeof(float);
    rows data = {n, batch, bytes, dirty_memory(bytes), dirty_memory(bytes)};
    memset(data.in, 0, bytes);
    for (int64_t row = 0; row < batch; row++) {
        data.in[2 * (row * n + 1 % n)] = 1;
    }
    return data;
}

void free_rows(rows *data) {
    free(data->in);
    free(data->out);
}

gyre_plan plan_rows(const rows *data, const gyre_options *options) {
    gyre_plan plan = 0;
    OK(gyre_plan_1d(&plan, GYRE_C2C, GYRE_F32, GYRE_FORWARD, data->n, data->batch, options));
    return plan;
}

gyre_status transform_rows(const rows *data, const gyre_options *options, gyre_stream stream) {
    const int64_t shape[] = {data->batch, data->n};
    gyre_tensor in = make_tensor(data->in, GYRE_COMPLEX_F32, 2, shape, NULL);
    gyre_tensor out = make_tensor(data->out, GYRE_COMPLEX_F32, 2, shape, NULL);
    return gyre_transform(&in, &out, GYRE_FORWARD, 1, NULL, NULL, options, stream);
}

bool take_spectrum(const rows *data) {
    bool right = true;
    for (int64_t k = 0; k < data->n; k++) {
        double angle = -2 * M_PI * (double)k / (double)data->n;
        double real = cos(angle);
        double imag = sin(angle);
        for (int64_t row = 0; row < data->batch; row++) {
            const float *bin = data->out + 2 * (row * data->n + k);
            right = right && fabs(bin[0] - real) + fabs(bin[1] - imag) < 1e-5;
        }
    }
    memset(data->out, 0xff, data->bytes);
    return right;
}

static void pass_gate(void *context, gyre_task task, void *argument, int32_t count) {
    gate *self = context;
    if (atomic_exchange(&self->armed, false)) {
        gy_semaphore_post(&self->reached);
        gy_semaphore_wait(&self->opened);
    }
    for (int32_t i = 0; i < count; i++) {
        task(argument, i);
    }
}

gyre_options gate_arm(gate *self) {
    CHECK(gy_semaphore_init(&self->reached) && gy_semaphore_init(&self->opened));
    atomic_init(&self->armed, true);
    return (gyre_options){.threads = 2, .parallel_for = pass_gate, .parallel_context = self};
}

void gate_wait_for_call(gate *self) {
    gy_semaphore_wait(&self->reached);
}

void gate_open(gate *self) {
    gy_semaphore_post(&self->opened);
}

static void *run_side_call(void *argument) {
    const side_call *call = argument;
    OK(gyre_execute(call->plan, call->data->in, call->data->out));
    return NULL;
}

void side_call_start(side_call *call) {
    CHECK(pthread_create(&call->thread, NULL, run_side_call, call) == 0);
}

void side_call_finish(side_call *call) {
    CHECK(pthread_join(call->thread, NULL) == 0);
    CHECK(take_spectrum(call->data));
}
