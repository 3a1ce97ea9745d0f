/* A GPU plan as plain data: kernel sources, their launches, and tables. It needs no device. */
#ifndef GYRE_GPU_PLAN_H
#define GYRE_GPU_PLAN_H

#include "core/problem.h"
#include "core/text.h"

/* All that a plan depends on. */
typedef struct gy_gpu_limits {
    bool is_cuda; /* the dialect: CUDA C++ or OpenCL C 1.2 */
    bool
        has_tensor_cores; /* sm_80 and later; without them the matrix engine uses a portable twin */
    int max_threads;      /* in a group */
    int shared_bytes;     /* that one group may have */
} gy_gpu_limits;

/* The first four are those of gy_call. */
typedef enum gy_gpu_buffer {
    GY_GPU_IN,
    GY_GPU_IN_IMAG,
    GY_GPU_OUT,
    GY_GPU_OUT_IMAG,
    GY_GPU_WORKSPACE
} gy_gpu_buffer;

enum {
    GY_GPU_ARRAYS = 5,      /* that a kernel takes */
    GY_GPU_FIRST_GROUP = 5, /* the index of that number */
    GY_GPU_MAX_NUMBERS = 160,
    GY_GPU_LEAST_SHARED_BYTES = 16 << 10,
    GY_GPU_WORKSPACE_ALIGNMENT = 256
};

/* Every kernel is
 *
 *   gyre_kernel(real *src, real *src_imag, real *dst, real *dst_imag, real *work,
 *               const real *tables, struct { int64_t at[number_count]; } numbers, real scale)
 *
 * The first five numbers are offsets in reals that the kernel adds to the five arrays. The plan
 * fills them with its own part, and the caller adds those of its buffers. A launch that is too
 * large for one grid is split by setting GY_GPU_FIRST_GROUP, which is otherwise 0. */
typedef struct gy_launch {
    const char *source; /* launches with the same text share the pointer */
    int threads;        /* in a group, in one dimension */
    int shared_bytes;   /* CUDA's dynamic shared memory; OpenCL sources declare their own */
    int64_t groups;
    gy_gpu_buffer arrays[GY_GPU_ARRAYS]; /* never one that the problem lacks */
    double scale;
    int number_count;
    int64_t numbers[GY_GPU_MAX_NUMBERS];
    const char *note;
} gy_launch;

typedef struct gy_launches {
    int count;
    gy_launch *list;        /* to be run in order */
    size_t workspace_bytes; /* from an address aligned to GY_GPU_WORKSPACE_ALIGNMENT */
} gy_launches;

typedef struct gy_gpu_plan {
    gy_launches launches[2]; /* out of place, in place; none for a placement that is excluded */
    void *tables; /* from malloc and never empty; may be freed and cleared once uploaded */
    size_t table_bytes;
    struct gy_arena *memory;
} gy_gpu_plan;

/* With GYRE_ALGORITHM_AUTO the matrix engine is not used: only timing can tell where it wins. */
gyre_status gy_gpu_plan_create(const gy_problem *problem, const gyre_options *options,
                               const gy_gpu_limits *limits, gy_gpu_plan *plan);
void gy_gpu_plan_destroy(gy_gpu_plan *plan);

/* One line for each launch, of the first placement that it has. */
void gy_gpu_plan_describe(const gy_gpu_plan *plan, gy_text *text);

#endif
