/* gyre_cuda_graph: checks that plans work in the caller's context, and that with a lent workspace
 * they are captured into a CUDA graph. The CPU device gives the expected values.
 *
 *   primary  cuda:0, in the primary context
 *   current  cuda:0, while a context that this program made is current
 *   wrapped  such a context through gyre_device_wrap, with none current during planning */
#include <err.h>
#include <stdlib.h>
#include <string.h>

#include "device.h"
#include "table.h"

enum { REPLAYS = 2 };

/* One sweep, two, a convolution in three, and several dimensions. */
static const char *const cases[] = {"c2c f32 1024 16 rows", "c2c f32 262144 2 rows",
                                    "c2c f64 39989 3 rows", "c2r f32 360x480 2 rows"};

static void require_current(CUcontext expected) {
    CUcontext current;
    DRIVER(cuCtxGetCurrent(&current));
    if (current != expected)
        errx(EXIT_FAILURE, "Gyre left the thread's current context changed");
}

/* Plans, and checks on a small allocation that the device stands for `context`. */
static gyre_plan plan_in(CUcontext context, gyre_device device, const gyre_problem *problem) {
    bool detach = device.index != 0;
    if (detach)
        DRIVER(cuCtxPopCurrent(&context));
    gyre_options options = {.struct_size = sizeof options, .device = device};
    gyre_plan plan;
    void *memory;
    require(gyre_plan_general(&plan, problem, &options));
    require(gyre_alloc(device, 256, &memory));
    require_current(detach ? NULL : context);
    if (detach)
        DRIVER(cuCtxPushCurrent(context));

    CUcontext owner;
    DRIVER(cuPointerGetAttribute(&owner, CU_POINTER_ATTRIBUTE_CONTEXT, (uintptr_t)memory));
    if (owner != context)
        errx(EXIT_FAILURE, "gyre_alloc gave memory of another context");
    require(gyre_free(device, memory));
    return plan;
}

/* The global mode refuses any call that allocates or waits. */
static CUgraphExec capture(const workplace *at, gyre_plan plan, const device_arrays *data) {
    CUgraph graph;
    CUgraphExec runnable;
    DRIVER(cuStreamBeginCapture(at->native, CU_STREAM_CAPTURE_MODE_GLOBAL));
    require(gyre_execute(plan, as_pointer(data->in), as_pointer(data->out)));
    DRIVER(cuStreamEndCapture(at->native, &graph));
    DRIVER(cuGraphInstantiateWithFlags(&runnable, graph, 0));
    DRIVER(cuGraphDestroy(graph));
    return runnable;
}

static void compute_expected(const device_arrays *data) {
    gyre_plan plan;
    require(gyre_plan_general(&plan, &data->host.problem, NULL));
    require(gyre_execute(plan, data->host.in.real, data->expected));
    require(gyre_destroy(plan));
}

/* The captured call is the plan's first, so nothing can have been left to an earlier one. */
static bool check_case(CUcontext context, const workplace *at, const bench_case *subject) {
    device_arrays data = create_device_arrays(subject);
    compute_expected(&data);
    gyre_plan plan = plan_in(context, at->device, &data.host.problem);
    CUdeviceptr workspace = equip_plan(at, plan);
    CUgraphExec graph = capture(at, plan, &data);
    bool right = true;
    for (int i = 0; i < REPLAYS; i++) {
        reset_arrays(at, &data);
        DRIVER(cuGraphLaunch(graph, at->native));
        right &= output_is_right(at, &data, "the graph's replay");
    }
    DRIVER(cuGraphExecDestroy(graph));
    require(gyre_synchronize(plan));

    reset_arrays(at, &data);
    require(gyre_execute(plan, as_pointer(data.in), as_pointer(data.out)));
    right &= output_is_right(at, &data, "a plain call after the capture");
    require(gyre_destroy(plan));
    require_current(context);
    DRIVER(cuMemFree(workspace));
    destroy_device_arrays(&data);
    return right;
}

int main(int argc, char **argv) {
    const char *mode = argc == 2 ? argv[1] : "";
    bool wraps = strcmp(mode, "wrapped") == 0;
    bool creates = wraps || strcmp(mode, "current") == 0;
    if (!creates && strcmp(mode, "primary") != 0)
        errx(EXIT_USAGE, "takes one word for the context: primary, current or wrapped");

    CUcontext context = enter_context(creates);
    gyre_device device = {GYRE_CUDA, 0};
    if (wraps)
        require(gyre_device_wrap(&device, GYRE_CUDA, context));
    workplace at = open_workplace(device);
    size_t passed = 0;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        bench_case subject = parse_case(cases[i], "the built-in list");
        passed += check_case(context, &at, &subject);
    }
    require(gyre_stream_destroy(at.stream));
    require(gyre_shutdown());
    /* The stream and the context are still the caller's. */
    DRIVER(cuStreamDestroy(at.native));
    if (creates)
        DRIVER(cuCtxDestroy(context));
    return print_tally(passed, COUNT_OF(cases), COUNT_OF(cases));
}
