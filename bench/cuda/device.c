/* Sets up CUDA as a program would that owns its context, stream and memory. */
#include "device.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>

void require_driver(CUresult status, const char *call) {
    if (status == CUDA_SUCCESS)
        return;
    const char *name = NULL;
    cuGetErrorName(status, &name);
    errx(EXIT_FAILURE, "%s gave %s (%d)", call, name ? name : "an error", (int)status);
}

CUcontext enter_context(bool create) {
    CUdevice device;
    CUcontext context;
    DRIVER(cuInit(0));
    DRIVER(cuDeviceGet(&device, 0));
    if (create) {
        /* The plain cuCtxCreate has other arguments from CUDA 13 on. */
#if CUDA_VERSION >= 13000
        CUctxCreateParams plain = {0};
        DRIVER(cuCtxCreate(&context, &plain, 0, device));
#else
        DRIVER(cuCtxCreate(&context, 0, device));
#endif
    } else {
        DRIVER(cuDevicePrimaryCtxRetain(&context, device));
        DRIVER(cuCtxPushCurrent(context));
    }
    return context;
}

workplace open_workplace(gyre_device device) {
    workplace at = {.device = device};
    DRIVER(cuStreamCreate(&at.native, CU_STREAM_NON_BLOCKING));
    require(gyre_stream_wrap(&at.stream, device, at.native));
    return at;
}

static device_arrays mirror_arrays(case_label label, arrays host) {
    device_arrays data = {.label = label, .host = host};
    data.expected = resize_array(NULL, data.host.out.bytes, 1);
    fill_input(&data.host);
    DRIVER(cuMemAlloc(&data.in, data.host.in.bytes));
    DRIVER(cuMemAlloc(&data.out, data.host.out.bytes));
    return data;
}

device_arrays create_device_arrays(const bench_case *subject) {
    return mirror_arrays(label_case(subject, ' '),
                         create_arrays(subject, &(bench_options){.threads = 1}));
}

static side row_of_floats(int64_t count) {
    char *values = resize_array(NULL, (size_t)count, sizeof(float));
    return (side){.allocation = values,
                  .real = values,
                  .bytes = (size_t)count * sizeof(float),
                  .rows = 1,
                  .row_used = count,
                  .row_pitch = count,
                  .last_length = count,
                  .place_reals = 1,
                  .step = 1};
}

device_arrays create_device_floats(const char *label, int64_t in_count, int64_t out_count) {
    case_label copy;
    snprintf(copy.text, sizeof copy.text, "%s", label);
    return mirror_arrays(copy, (arrays){.problem.precision = GYRE_F32,
                                        .in = row_of_floats(in_count),
                                        .out = row_of_floats(out_count)});
}

void destroy_device_arrays(device_arrays *data) {
    DRIVER(cuMemFree(data->in));
    DRIVER(cuMemFree(data->out));
    free(data->expected);
    destroy_arrays(&data->host);
}

void reset_arrays(const workplace *at, const device_arrays *data) {
    DRIVER(cuMemcpyHtoDAsync(data->in, data->host.in.real, data->host.in.bytes, at->native));
    DRIVER(cuMemsetD8Async(data->out, 0xFF, data->host.out.bytes, at->native));
    DRIVER(cuStreamSynchronize(at->native));
}

void download_output(const workplace *at, const device_arrays *data, char *to) {
    DRIVER(cuMemcpyDtoHAsync(to, data->out, data->host.out.bytes, at->native));
    DRIVER(cuStreamSynchronize(at->native));
}

bool output_is_right(const workplace *at, const device_arrays *data, const char *what) {
    download_output(at, data, data->host.out.real);
    double distance = output_distance(&data->host, data->expected);
    if (distance <= allowed_distance(&data->host))
        return true;
    warnx("%s: %s is off by %.2g", data->label.text, what, distance);
    return false;
}

CUdeviceptr equip_plan(const workplace *at, gyre_plan plan) {
    size_t bytes;
    CUdeviceptr workspace;
    require(gyre_get_workspace_size(plan, &bytes));
    DRIVER(cuMemAlloc(&workspace, bytes ? bytes : 1));
    require(gyre_set_workspace(plan, as_pointer(workspace), bytes));
    require(gyre_set_stream(plan, at->stream));
    return workspace;
}

void *as_pointer(CUdeviceptr address) {
    return (void *)(uintptr_t)address; // NOLINT(performance-no-int-to-ptr): CUDA's own convention
}
