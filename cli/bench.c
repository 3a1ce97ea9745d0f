/* gyre bench: times the transform of a shape on random data. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "commands.h"
#include "report.h"
#include "shape_plan.h"
#include "stopwatch.h"

static const char help[] = "Usage: gyre bench [OPTION]... SHAPE\n"
                           "Time a transform on random data.\n" SHAPE_PLAN_HELP "\n"
                           "Examples:\n"
                           "  gyre bench 4096\n"
                           "  gyre bench 256 --batch 1000 --columns\n"
                           "  gyre bench 128x128x128 --kind r2c --threads all\n";

/* From -0.5 to 0.5. */
static double noise_at(uint64_t index) {
    return (double)(index * index * UINT64_C(0x9e3779b97f4a7c15) >> 40) * 0x1p-24 - 0.5;
}

static bool fill_with_noise(const shape_plan *plan, void *device_memory) {
    size_t bytes = plan->transform.in_bytes;
    void *noise = malloc(bytes);
    if (!noise)
        return FAIL("%s: out of memory for %zu bytes", plan->name, bytes);
    if (plan->transform.problem.precision == GYRE_F32)
        for (size_t i = 0; i < bytes / sizeof(float); i++)
            ((float *)noise)[i] = (float)noise_at(i);
    else
        for (size_t i = 0; i < bytes / sizeof(double); i++)
            ((double *)noise)[i] = noise_at(i);
    gyre_status status =
        gyre_copy(plan->options.device, GYRE_HOST_TO_DEVICE, device_memory, 0, noise, 0, bytes, 0);
    free(noise);
    return succeeded(status, plan->name);
}

static void print_duration(const char *label, double seconds) {
    static const char *const units[] = {"s", "ms", "us", "ns"};
    size_t unit = 0;
    for (; seconds < 1 && unit + 1 < sizeof units / sizeof *units; unit++)
        seconds *= 1000;
    printf("%s: %.4g %s\n", label, seconds, units[unit]);
}

static bool measure(const shape_plan *plan, timing *result) {
    gyre_device device = plan->options.device;
    const packed_transform *transform = &plan->transform;
    size_t workspace = 0;
    void *in = NULL, *out = NULL;
    bool done = succeeded(gyre_get_workspace_size(plan->handle, &workspace), plan->name) &&
                fits_in_memory(device, transform->in_bytes + transform->out_bytes + workspace,
                               plan->name) &&
                succeeded(gyre_alloc(device, transform->in_bytes, &in), plan->name) &&
                fill_with_noise(plan, in) &&
                succeeded(gyre_alloc(device, transform->out_bytes, &out), plan->name) &&
                succeeded(time_plan(plan->handle, in, out, result), plan->name);
    gyre_free(device, in);
    gyre_free(device, out);
    return done;
}

int command_bench(int argc, char **argv) {
    shape_plan plan;
    shape_plan_parse(&plan, argc, argv, help);
    double start = seconds_now();
    if (!shape_plan_create(&plan))
        return EXIT_FAILURE;
    double planning = seconds_now() - start;

    timing times;
    bool done = measure(&plan, &times) && shape_plan_print(&plan);
    gyre_destroy(plan.handle);
    if (!done)
        return EXIT_FAILURE;

    print_duration("planning", planning);
    print_duration("best time", times.best);
    print_duration("median time", times.median);
    double n = (double)shape_count(&plan.lengths);
    double weight = plan.transform.problem.kind == GYRE_C2C ? 5 : 2.5;
    printf("speed: %.3g GFLOPS, counting %g N log2 N for each transform\n",
           weight * n * log2(n) * (double)plan.batch / times.median * 1e-9, weight);
    return EXIT_SUCCESS;
}
