/* Timing, and the arrays that are timed on. */
#include "contest.h"

#include <err.h>
#include <math.h>
#include <stdlib.h>

enum { ROUNDS = 25 };
static const double round_seconds = 0.002;
static const gyre_device cpu = {GYRE_CPU, 0};

static double time_runs(way timed, int64_t runs) {
    const double start = seconds_now();
    for (int64_t i = 0; i < runs; i++)
        timed.run(timed.state);
    return (seconds_now() - start) / (double)runs;
}

void time_ways(const way ways[2], double seconds[2]) {
    for (int i = 0; i < 2; i++) {
        time_runs(ways[i], 1);
        seconds[i] = time_runs(ways[i], 1);
    }
    for (int round = 0; round < ROUNDS; round++)
        for (int i = 0; i < 2; i++)
            seconds[i] =
                fmin(seconds[i], time_runs(ways[i], (int64_t)ceil(round_seconds / seconds[i])));
}

void *random_reals(gyre_precision precision, int64_t count) {
    static uint64_t state;
    void *reals = NULL;
    require(gyre_alloc(cpu, (size_t)count * (precision == GYRE_F32 ? 4 : 8), &reals));
    for (int64_t i = 0; i < count; i++) {
        const double value = random_fraction(&state) - 0.5;
        if (precision == GYRE_F32)
            ((float *)reals)[i] = (float)value;
        else
            ((double *)reals)[i] = value;
    }
    return reals;
}

void free_reals(void *reals) {
    require(gyre_free(cpu, reals));
}

void require_same(const char *job, const float *ours, const float *theirs, int64_t count) {
    double error = 0;
    double size = 0;
    for (int64_t i = 0; i < count; i++) {
        error += ((double)ours[i] - theirs[i]) * ((double)ours[i] - theirs[i]);
        size += (double)theirs[i] * theirs[i];
    }
    if (!(error < 1e-10 * size))
        errx(EXIT_FAILURE, "%s: the two ways differ by %g", job, sqrt(error / size));
}
