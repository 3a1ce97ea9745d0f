/* Makes runners, and times their calls in blocks that are long enough for the clock. */
#include "runner.h"

#include <math.h>
#include <stdlib.h>

static const double slow_call_seconds = 0.02; /* too long to gain from a warm-up */

typedef struct request {
    library from;
    const arrays *data;
    const bench_options *options;
    int threads;
} request;

static runner fulfil(const request *asked) {
    return asked->from.plan(asked->from.functions, asked->data, asked->options, asked->threads);
}

static void plan_run_destroy(void *state, int64_t calls) {
    for (int64_t i = 0; i < calls; i++) {
        runner planned = fulfil(state);
        planned.run(planned.state, 1);
        planned.destroy(planned.state);
    }
}

runner plan_with(const library *from, const arrays *data, const bench_options *options,
                 int threads) {
    request asked = {.from = *from, .data = data, .options = options, .threads = threads};
    runner planned = fulfil(&asked);
    if (!options->once || !planned.state)
        return planned;
    planned.destroy(planned.state);
    request *kept = resize_array(NULL, 1, sizeof *kept);
    *kept = asked;
    return (runner){.state = kept, .run = plan_run_destroy, .destroy = free};
}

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
