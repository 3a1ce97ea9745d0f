/* Measures how long a plan takes to run. */
#include "stopwatch.h"

#include <stdlib.h>

#include "base/threads.h"

enum { ROUNDS = 9 };
static const double min_round_seconds = 0.02;

double seconds_now(void) {
    return 1e-9 * (double)gy_nanoseconds();
}

static int compare_doubles(const void *a, const void *b) {
    double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

gyre_status time_plan(gyre_plan plan, const void *in, void *out, timing *result) {
    double times[ROUNDS];
    int64_t repeats = 1;
    gyre_status status = gyre_execute(plan, in, out); /* faults the pages in */
    for (int round = 0; round < ROUNDS;) {
        double start = seconds_now();
        for (int64_t i = 0; i < repeats && status == GYRE_OK; i++)
            status = gyre_execute(plan, in, out);
        if (status != GYRE_OK)
            return status;
        double elapsed = seconds_now() - start;
        if (elapsed < min_round_seconds)
            repeats *= 2;
        else
            times[round++] = elapsed / (double)repeats;
    }
    qsort(times, ROUNDS, sizeof *times, compare_doubles);
    *result = (timing){times[0], times[ROUNDS / 2]};
    return GYRE_OK;
}
