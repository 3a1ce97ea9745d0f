/* What timed planning needs on any device: arrays to run on, and a fair contest. */
#ifndef GYRE_PLAN_TRIAL_H
#define GYRE_PLAN_TRIAL_H

#include "plan/backend.h"

/* A problem's arrays in one block of memory. */
typedef struct gy_trial_layout {
    size_t bytes;
    size_t offsets[GY_ARRAY_COUNT];
} gy_trial_layout;

/* False if the problem is too large to time. */
bool gy_trial_lay_out(const gy_problem *problem, bool in_place, gy_trial_layout *layout);

/* Runs candidate 0 or 1 so many times, to the end. */
typedef void (*gy_candidate_run)(void *argument, int candidate, int64_t runs);

bool gy_second_is_faster(gy_candidate_run run, void *argument);

#endif
