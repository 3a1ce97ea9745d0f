/* A launch as plain data: the source of a kernel, its grid and its arguments. */
#ifndef GYRE_GPU_EMIT_LAUNCH_H
#define GYRE_GPU_EMIT_LAUNCH_H

#include "plan/backend.h"

/* All that a plan needs to know of a device. */
typedef struct gy_gpu_limits {
    bool is_cuda;          /* the dialect: CUDA C++ or OpenCL C 1.2 */
    bool has_tensor_cores; /* without them the matrix engine uses its portable version */
    int max_threads;       /* in a group */
    int shared_bytes;      /* that one group may have */
} gy_gpu_limits;

enum {
    GY_GPU_WORKSPACE = GY_ARRAY_COUNT,
    GY_GPU_FACTORS, /* the call's, by side */
    GY_GPU_WORKSPACE_ALIGNMENT = 256,
    GY_GPU_MAX_ARRAYS = 8,
    GY_GPU_MAX_INTEGERS = 160
};

typedef struct gy_gpu_array {
    int buffer; /* an index of gy_call's arrays that the problem has, or one from above */
    int real_bytes;
    gyre_storage storage;
    int64_t offset; /* in reals */
} gy_gpu_array;

/* A kernel takes a pointer for each array, one to the tables, a struct of integers, and the scale.
 * The runtime sets the first integers: each array's offset in reals, and then the first group,
 * which is 0 unless the launch is too large for one grid. */
typedef struct gy_launch {
    const char *source; /* launches with the same text share the pointer */
    const char *note;
    int threads;      /* in a group, in one dimension */
    int shared_bytes; /* CUDA's dynamic shared memory; OpenCL sources declare their own */
    int64_t groups;
    int array_count, integer_count;
    gy_gpu_array arrays[GY_GPU_MAX_ARRAYS];
    int64_t integers[GY_GPU_MAX_INTEGERS];
    double scale;
} gy_launch;

#endif
