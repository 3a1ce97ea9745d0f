/* Times a plan's executions, for `gyre bench` and the demo. */
#ifndef GYRE_CLI_STOPWATCH_H
#define GYRE_CLI_STOPWATCH_H

#include "gyre.h"

typedef struct timing {
    double best, median; /* seconds for one execution */
} timing;

double seconds_now(void);

/* Runs an out-of-place plan in several rounds, each long enough for the clock. */
gyre_status time_plan(gyre_plan plan, const void *in, void *out, timing *result);

#endif
