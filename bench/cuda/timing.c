/* Times work between events on one stream. */
#include "timing.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>

enum { ROUNDS = 9 };

/* All rounds are queued at once, behind one that is not timed, so the device never waits for the
 * host. */
double median_seconds(const workplace *at, void (*run)(const void *state), const void *state) {
    CUevent ends[ROUNDS + 1];
    for (int i = 0; i <= ROUNDS; i++)
        DRIVER(cuEventCreate(&ends[i], CU_EVENT_DEFAULT));
    for (int i = 0; i <= ROUNDS; i++) {
        run(state);
        DRIVER(cuEventRecord(ends[i], at->native));
    }
    DRIVER(cuEventSynchronize(ends[ROUNDS]));
    double seconds[ROUNDS];
    for (int i = 0; i < ROUNDS; i++) {
        float milliseconds;
        DRIVER(cuEventElapsedTime(&milliseconds, ends[i], ends[i + 1]));
        seconds[i] = milliseconds * 1e-3;
    }
    for (int i = 0; i <= ROUNDS; i++)
        DRIVER(cuEventDestroy(ends[i]));
    return median(seconds, ROUNDS);
}

typedef struct planned_call {
    gyre_plan plan;
    const device_arrays *data;
} planned_call;

static void run_plan(const void *state) {
    const planned_call *call = state;
    require(gyre_execute(call->plan, as_pointer(call->data->in), as_pointer(call->data->out)));
}

double measure_plan(const workplace *at, gyre_plan plan, const device_arrays *data,
                    const char *what) {
    planned_call call = {plan, data};
    CUdeviceptr workspace = equip_plan(at, plan);
    reset_arrays(at, data);
    run_plan(&call);
    double seconds = output_is_right(at, data, what) ? median_seconds(at, run_plan, &call) : 0;
    require(gyre_destroy(plan));
    DRIVER(cuMemFree(workspace));
    return seconds;
}

int count_sweeps(gyre_plan plan) {
    size_t length;
    require(gyre_describe(plan, NULL, 0, &length));
    char *text = resize_array(NULL, length + 1, 1);
    require(gyre_describe(plan, text, length + 1, NULL));
    static const char first[] = "sweep 1 of ";
    const char *line = strstr(text, first);
    if (!line)
        errx(EXIT_FAILURE, "the plan lists no sweep:\n%s", text);
    int sweeps = (int)strtol(line + strlen(first), NULL, 10);
    free(text);
    return sweeps;
}
