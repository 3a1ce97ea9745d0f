/* An interpreter for the PTX that NVRTC makes of the library's kernels. It refuses what a GPU
 * would get wrong or leave undefined, and counts what a launch asks of memory. */
#ifndef GYRE_TESTS_SUPPORT_PTX_H
#define GYRE_TESTS_SUPPORT_PTX_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { PTX_SECTOR_BYTES = 32 };

typedef struct ptx_kernel ptx_kernel;

/* Names the line of PTX, and quotes it. */
typedef struct ptx_fault {
    char text[512];
} ptx_fault;

/* An allocation in global memory, at an address below 2^56. */
typedef struct ptx_region {
    uint64_t address, bytes;
    char *data;        /* or NULL: loads then give zeros, and stores are dropped */
    bool holds_tables; /* so that its loads are counted apart */
} ptx_region;

/* Sums over the warps' requests. A sector that two requests touch counts twice. */
typedef struct ptx_traffic {
    int64_t sectors, used_bytes;
} ptx_traffic;

typedef struct ptx_counts {
    int64_t groups;
    int64_t instructions; /* of PTX, over all threads, whether or not their guards held */
    ptx_traffic loads, table_loads, stores;
    int64_t wavefronts, ideal_wavefronts; /* of shared memory: as it is, and with no conflict */
} ptx_counts;

typedef struct ptx_launch {
    int64_t groups;
    int threads, shared_bytes;
    const void *const *arguments; /* as cuLaunchKernel takes them */
    const ptx_region *regions;
    int region_count;
    int sample;         /* if not 0, at most so many groups run, from all over the grid */
    ptx_counts *counts; /* added to, unless NULL */
} ptx_launch;

/* The text has one entry and no other function. Returns NULL after a fault. */
ptx_kernel *ptx_load(const char *text, ptx_fault *fault);
void ptx_unload(ptx_kernel *kernel);

int ptx_max_threads(const ptx_kernel *kernel);
int ptx_static_shared_bytes(const ptx_kernel *kernel);
int ptx_parameter_bytes(const ptx_kernel *kernel, int index); /* 0 past the last */
bool ptx_is_named(const ptx_kernel *kernel, const char *name);

/* Returns false after a fault. */
bool ptx_run(const ptx_kernel *kernel, const ptx_launch *launch, ptx_fault *fault);

#endif
