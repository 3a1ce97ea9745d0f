/* Stand-ins for CUDA's driver and for NVRTC, compiled against the toolkit's headers. They end the
 * test at a call that breaks CUDA's rules, and keep count.
 *
 * The driver is built twice. In the folder `mock` it computes nothing, and its memory has no
 * contents. In `interpreter` it runs the real NVRTC's PTX, at the moment that work is queued
 * or that the graph which captured it is launched. */
#ifndef GYRE_TESTS_SUPPORT_MOCK_H
#define GYRE_TESTS_SUPPORT_MOCK_H

#include <cuda.h>
#include <stdbool.h>

/* Device 0 has sm_90. The compiler knows neither device 1, which is newer, nor device 2. */
enum { MOCK_DEVICES = 3, MOCK_SHARED_BYTES = 227 << 10 };

/* tests/python/test_cuda.py has these two layouts as well. */
typedef struct mock_launch {
    CUcontext context;
    CUstream stream;
    CUdeviceptr src, dst, work;
    long long first_group;
    unsigned groups, shared_bytes;
    bool from_ptx;
} mock_launch;

typedef struct mock_driver {
    int live_objects; /* memory, modules, streams, events, graphs and retained contexts */
    int allocations, waits, launches, copies;
    int busy_streams;
    mock_launch last, before_last;
    bool lacks_memory;
} mock_driver;

extern mock_driver mock;
extern bool mock_compiler_fails, mock_queries_fail;

CUcontext mock_new_context(CUdevice device);

/* Begins or ends the one capture, in the global mode. It makes no graph. */
void mock_capture(CUstream stream, bool capturing);

/* As if the stream were destroyed with its work still queued, and a new one got its address. */
void mock_replace_stream(CUstream stream);

#endif
