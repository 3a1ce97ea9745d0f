/* The structs of gyre.h that start with `struct_size`. */
#ifndef GYRE_API_RECORD_H
#define GYRE_API_RECORD_H

#include "base/error.h"
#include "base/record.h"

#define GY_PROBLEM_RECORD GY_RECORD(gyre_problem, r2r_kinds)
#define GY_OPTIONS_RECORD GY_RECORD(gyre_options, parallel_context)
#define GY_CALL_RECORD GY_RECORD(gyre_call, stream)
#define GY_TENSOR_RECORD GY_RECORD(gyre_tensor, device)
#define GY_FRAMES_RECORD GY_RECORD(gyre_frames, spectrum_strides)
#define GY_CONVOLUTION_RECORD GY_RECORD(gyre_convolution, out_strides)
#define GY_CHIRP_Z_RECORD GY_RECORD(gyre_chirp_z, out_strides)
#define GY_DEVICE_INFO_RECORD GY_RECORD(gyre_device_info, has_f64)

static inline gyre_status gy_record_read(const char *name, gy_record_type type, const void *theirs,
                                         void *ours) {
    return gy_record_read_with(gy_fail, name, type, theirs, ours);
}

static inline gyre_status gy_record_write(const char *name, gy_record_type type, const void *ours,
                                          void *theirs) {
    return gy_record_write_with(gy_fail, name, type, ours, theirs);
}

#endif
