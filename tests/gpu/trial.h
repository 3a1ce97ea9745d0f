/* A problem on an OpenCL device, with the CPU's answer to hold it to. */
#ifndef GYRE_TESTS_GPU_TRIAL_H
#define GYRE_TESTS_GPU_TRIAL_H

#include <math.h>
#include <sys/types.h>

#include "problems.h"

/* Too long for one sweep under the limits that the tests run with, so it needs a workspace. */
#define TWO_SWEEPS "c2c f32 16384 2 rows"
#define ONE_SWEEP "c2c f32 64 6 rows"

typedef struct trial {
    gyre_problem problem;
    gyre_options options;
    size_t in_bytes, out_bytes;
    void *input, *expected; /* on the host */
    void *in, *out;         /* on the device; `out` has room for either side */
} trial;

/* Ends the process as skipped if there is none. */
gyre_device first_opencl_device(void);

/* `in` holds the input, and `out` is dirty. */
trial open_trial(const char *problem, gyre_device device);
void close_trial(trial *t);
gyre_plan plan_trial(const trial *t);

/* Whether the output is the CPU's, within the error bounds of both. */
bool is_answer(const trial *t, const void *output);

/* The same for `out`, which it leaves dirty for the next run. */
bool take_answer(const trial *t);

/* Plans, runs and checks a problem. */
void run_trial(const char *problem, gyre_device device, bool in_place);

void upload(gyre_device device, void *memory, const void *host, size_t bytes);
void *download(gyre_device device, const void *memory, size_t bytes); /* to be freed */

/* Runs a function in a forked child, and waits for it. A child that is skipped skips its parent. */
pid_t start_child(void (*body)(void));
void finish_child(pid_t child);

#endif
