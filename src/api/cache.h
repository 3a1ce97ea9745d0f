/* The plans behind the one-call interface, in a cache that is capped in bytes. */
#ifndef GYRE_API_CACHE_H
#define GYRE_API_CACHE_H

#include "api/plan.h"

typedef struct gy_cache_entry gy_cache_entry;

/* Finds a plan, or makes one as gy_plan_create does. It stays until it is released, and after that
 * for as long as it has queued work. A graph's capture counts as work that never ends. */
gyre_status gy_cache_acquire(const gyre_problem *problem, const gy_problem *normal,
                             const gyre_options *options, gy_cache_entry **entry);
const gy_plan *gy_cache_plan(const gy_cache_entry *entry);
void gy_cache_release(gy_cache_entry *entry);

/* Drops what was due to go, but was busy at the time. */
void gy_cache_trim(void);

/* Drops even the plans that graphs have captured. No call is under way. */
void gy_cache_shutdown(void);

#endif
