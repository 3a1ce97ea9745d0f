/* What timed planning needs on any device: arrays to run on, and a fair contest. */
#ifndef GYRE_CORE_TRIAL_H
#define GYRE_CORE_TRIAL_H

#include "core/backend.h"

/* A problem's arrays in one block of memory. */
typedef struct gy_trial_layout {
    size_t bytes;
    size_t offsets[GY_ARRAY_COUNT];
} gy_trial_layout;

/* False if the problem is too large to time. */
bool gy_trial_lay_out(const gy_problem *problem, bool in_place, gy_trial_layout *layout);

/* Runs rival 0 or 1 so many times, to the end. */
typedef void (*gy_rival_run)(void *argument, int rival, int64_t runs);

bool gy_second_is_faster(gy_rival_run run, void *argument);

#endif
