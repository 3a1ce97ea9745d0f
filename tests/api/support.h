/* What the interface's tests share: a signal with a known spectrum, and a gate that holds a call in
 * mid-flight. */
#ifndef GYRE_TESTS_API_SUPPORT_H
#define GYRE_TESTS_API_SUPPORT_H

#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

#include "base/limits.h"
#include "base/semaphore.h"
#include "base/threads.h"
#include "support/calls.h"
#include "support/memory.h"
#include "support/system.h"

#ifndef __has_feature
#define __has_feature(feature) 0
#endif
#if defined(__SANITIZE_THREAD__) || __has_feature(thread_sanitizer)
#define UNDER_TSAN 1
#else
#define UNDER_TSAN 0
#endif
#if defined(__SANITIZE_ADDRESS__) || __has_feature(address_sanitizer)
#define UNDER_SANITIZER 1
#else
#define UNDER_SANITIZER UNDER_TSAN
#endif

#define TOO_LARGE(call, words) REFUSED(call, GYRE_ERROR_TOO_LARGE, words)
#define UNSUPPORTED(call, words) REFUSED(call, GYRE_ERROR_UNSUPPORTED, words)
#define MISMATCH(call, words) REFUSED(call, GYRE_ERROR_MISMATCH, words)

bool is_close(const double *values, const double *expected, int count);

/* Rows of complex f32 for a forward transform. Each input row is an impulse at index 1. */
typedef struct rows {
    int64_t n;
    int64_t batch;
    size_t bytes;
    float *in;
    float *out;
} rows;

enum {
    SMALL_LENGTH = 16,     /* needs no workspace */
    LONG_LENGTH = 1 << 16, /* needs one */
    LONG_BATCH = 4         /* with LONG_LENGTH, is worth a second thread */
};

rows make_rows(int64_t n, int64_t batch);
void free_rows(rows *data);
gyre_plan plan_rows(const rows *data, const gyre_options *options);
gyre_status transform_rows(const rows *data, const gyre_options *options, gyre_stream stream);

/* Whether the output is the input's spectrum. Leaves it dirty for the next run. */
bool take_spectrum(const rows *data);

/* A parallel-for that stops the first call to reach it after gate_arm, until gate_open. */
typedef struct gate {
    atomic_bool armed;
    gy_semaphore reached;
    gy_semaphore opened;
} gate;

gyre_options gate_arm(gate *self);
void gate_wait_for_call(gate *self);
void gate_open(gate *self);

/* gyre_execute on a thread of its own. */
typedef struct side_call {
    gyre_plan plan;
    const rows *data;
    pthread_t thread;
} side_call;

void side_call_start(side_call *call);
void side_call_finish(side_call *call);

#endif
