/* What the files of the stand-in for CUDA's driver share. */
#ifndef GYRE_TESTS_SUPPORT_MOCK_PRIVATE_H
#define GYRE_TESTS_SUPPORT_MOCK_PRIVATE_H

#include "../check.h"
#include "../ptx/ptx.h"
#include "mock.h"

enum { MAX_ALLOCATIONS = 1024 };

struct CUctx_st {
    CUdevice device;
    CUstream default_stream;
};

/* Stores an answer, and succeeds. */
#define ANSWER(pointer, value) (*(pointer) = (value), CUDA_SUCCESS)

/* Keeps other threads out of the driver until the function returns. It may be nested. */
#define EXCLUSIVE __attribute__((cleanup(unlock_driver), unused)) int locked = lock_driver()

#pragma GCC visibility push(hidden)

/* contexts.c */
int lock_driver(void);
void unlock_driver(const int *locked);
CUcontext current(void);
CUresult created(void);
CUresult destroyed(CUcontext context, void *object); /* frees the object */

/* graphs.c. Queues a call of `run`. A graph that captures it keeps a copy of the `bytes` of `work`.
 */
CUresult submit(CUstream stream, void (*run)(const void *work), const void *work, size_t bytes);

/* memory.c */
size_t memory_bytes(CUdevice device);
int list_regions(CUdevice device, ptx_region regions[MAX_ALLOCATIONS]);

/* streams.c */
CUstream new_stream(CUcontext context);
void enqueue(CUstream stream);
bool is_captured(CUstream stream);
bool may_call_unsafely(void); /* whether captures let this thread allocate, free, ask or wait */

#pragma GCC visibility pop

#endif
