/* Plans for a GPU that need not be there. */
#ifndef GYRE_TESTS_GPU_OFFLINE_H
#define GYRE_TESTS_GPU_OFFLINE_H

#include "gpu/plan/plan.h"
#include "offline_jobs.h"
#include "problems.h"

typedef struct card {
    const char *architecture;
    gy_gpu_limits limits;
} card;

enum { A100, H100, CARD_COUNT };
extern const card cards[CARD_COUNT];

/* Out of place and forward, but for C2R. */
gy_gpu_plan plan_offline(const gpu_case *wanted, const gy_gpu_limits *limits);

/* For a problem or a job. */
gy_gpu_plan plan_text(const char *text, const gy_gpu_limits *limits);

#endif
