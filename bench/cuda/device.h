/* A caller's side of the first CUDA device: its context, a stream, and a case's arrays there. */
#ifndef BENCH_CUDA_DEVICE_H
#define BENCH_CUDA_DEVICE_H

#include <cuda.h>

#include "arrays.h"

/* Ends the program if a call to the driver fails. */
#define DRIVER(call) require_driver(call, #call)
void require_driver(CUresult status, const char *call);

typedef struct workplace {
    gyre_device device;
    CUstream native;
    gyre_stream stream; /* wraps `native` */
} workplace;

/* Makes a context current: a new one, or the device's primary one. */
CUcontext enter_context(bool create);

/* Creates the stream in the current context, which must be that of `device`. */
workplace open_workplace(gyre_device device);

typedef struct device_arrays {
    case_label label;
    arrays host;
    char *expected; /* the right output, which the caller fills in */
    CUdeviceptr in, out;
} device_arrays;

/* Packed and out of place. The input is filled on the host only. */
device_arrays create_device_arrays(const bench_case *subject);
device_arrays create_device_floats(const char *label, int64_t in_count, int64_t out_count);
void destroy_device_arrays(device_arrays *data);

/* Uploads the input, and fills the output with NaNs so that no earlier result can pass. */
void reset_arrays(const workplace *at, const device_arrays *data);

void download_output(const workplace *at, const device_arrays *data, char *to);

/* Waits for the stream. Warns, naming the case and `what`, if the output is not the expected. */
bool output_is_right(const workplace *at, const device_arrays *data, const char *what);

/* Binds the stream and lends a new workspace, which is returned for the caller to free. */
CUdeviceptr equip_plan(const workplace *at, gyre_plan plan);

void *as_pointer(CUdeviceptr address);

#endif
