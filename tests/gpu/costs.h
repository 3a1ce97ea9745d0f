/* What a launch would cost an H100, from ptxas's report and a few groups run on the interpreter. */
#ifndef GYRE_TESTS_GPU_COSTS_H
#define GYRE_TESTS_GPU_COSTS_H

#include "gpu/plan/plan.h"
#include "support/ptx/ptx.h"

/* Sums over all threads of the grid, and then facts about the kernel. Of several launches: the sums
 * of the first, and the facts of the worst. */
typedef struct costs {
    ptx_counts counts;         /* scaled up from the groups that ran */
    int64_t sass_instructions; /* as if each thread ran each one once, which loops make untrue */
    int registers, spill_bytes;
    int resident_groups, groups_by_shared_memory; /* on one multiprocessor */
} costs;

/* The plan must be for cards[H100], and still have its tables. Arrays are taken to be aligned. */
costs costs_of_launch(const gy_gpu_plan *plan, const gy_launch *launch);
void add_costs(costs *total, const costs *launch); /* `total` starts as zeros */

double sector_use(ptx_traffic traffic); /* from 0 to 1 */
double conflict_factor(const costs *c); /* 1 with no conflict */
double table_ratio(const costs *c);     /* sectors read of the tables, over those of the data */

char *ptx_of(const char *source); /* to be freed */

#endif
