/* Times a runner's calls in blocks that are long enough for the clock. */
#include "runner.h"

#include <math.h>

static const double slow_call_seconds = 0.02; /* too long to gain from a warm-up */

double time_calls(const runner *subject, int64_t calls) {
    double start = seconds_now();
    subject->run(subject->state, calls);
    return fmax(seconds_now() - start, 1e-9) / (double)calls;
}

/* The first estimate is a cold call, so a block that comes out short is repeated with more. */
void time_block(const runner *subject, double block_seconds, double *best) {
    if (*best < slow_call_seconds)
        subject->run(subject->state, 1);
    double seconds = 0;
    int64_t calls = 0;
    do {
        calls = (int64_t)ceil(block_seconds / *best);
        seconds = time_calls(subject, calls);
        *best = fmin(*best, seconds);
    } while (seconds * (double)calls < block_seconds / 2);
}
