/* What the tests on the stand-in for CUDA's driver share. */
#ifndef GYRE_TESTS_API_CUDA_SUPPORT_H
#define GYRE_TESTS_API_CUDA_SUPPORT_H

#include "support.h"
#include "support/mock/mock.h"

#define GPU(index) ((gyre_device){GYRE_CUDA, index})

enum { TWO_SWEEPS = 1 << 20, ARRAY_BYTES = 16 << 20 };

extern void *in, *out; /* on device 0 */

gyre_status try_plan(gyre_plan *plan, gyre_device device, int64_t n, int64_t batch);
gyre_plan plan_on(gyre_device device, int64_t n);

/* In place, so that a plan of two sweeps needs its workspace. */
gyre_status run_on(gyre_plan plan, gyre_stream stream);

CUcontext current_context(void);

/* Gives each test new arrays, and checks that a shutdown after it leaves nothing behind. */
void run_tests(void (*const *tests)(void), int count);

#endif
