/* Lays out the arrays of timed planning, and times two candidates. */
#include "plan/trial.h"

#include <math.h>

#include "base/memory.h"
#include "base/threads.h"

enum {
    ROUNDS = 5,
    /* Longer arrays would take minutes to time, and memory that the caller needs. */
    LONGEST_ARRAY =
        GY_MAX_BYTES / GY_ARRAY_COUNT < 1 << 30 ? GY_MAX_BYTES / GY_ARRAY_COUNT : 1 << 30,
    MOST_RUNS = 1 << 20 /* ends a round whose runs fail at once */
};
static const double ROUND_SECONDS = 300e-6;
static const double CONTEST_SECONDS = 0.1; /* no further round starts after this */
static const double WORTHWHILE = 0.98;     /* a smaller gain is probably noise */

static void extend(int64_t ends[2], int64_t count, int64_t stride) {
    ends[stride > 0] += (count - 1) * stride;
}

/* How far the arrays reach below and above their first element, in reals. */
static void reach(const gy_problem *problem, int64_t ends[2]) {
    int64_t in[2] = {0, 2};
    int64_t out[2] = {0, 2};
    for (int i = 0; i < problem->rank; i++) {
        const gy_axis *axis = &problem->axes[i];
        const bool halved = problem->kind == GYRE_R2C && i == problem->rank - 1;
        extend(in, axis->in_length, axis->in_stride);
        extend(out, halved ? axis->n / 2 + 1 : axis->n, axis->out_stride);
    }
    for (int i = 0; i < problem->loop_rank; i++) {
        extend(in, problem->loops[i].n, problem->loops[i].in_stride);
        extend(out, problem->loops[i].n, problem->loops[i].out_stride);
    }
    ends[0] = in[0] < out[0] ? -in[0] : -out[0];
    ends[1] = in[1] > out[1] ? in[1] : out[1];
}

bool gy_trial_lay_out(const gy_problem *problem, bool in_place, gy_trial_layout *layout) {
    const int64_t real_size = (int64_t)gy_real_bytes(problem->precision);
    int64_t ends[2];
    reach(problem, ends);
    if (ends[0] > LONGEST_ARRAY / real_size - ends[1]) {
        return false;
    }
    const size_t size = (size_t)((ends[0] + ends[1]) * real_size / GY_ALIGNMENT + 1) * GY_ALIGNMENT;
    const size_t parts = problem->split ? 2 : 1;
    layout->bytes = size * parts * (in_place ? 1 : 2);
    for (size_t i = 0; i < GY_ARRAY_COUNT; i++) {
        layout->offsets[i] =
            (size_t)(ends[0] * real_size) + size * (i % parts + (in_place ? 0 : i / 2 * parts));
    }
    return true;
}

static double now(void) {
    return 1e-9 * (double)gy_nanoseconds();
}

static double seconds_per_run(gy_candidate_run run, void *argument, int candidate) {
    for (int64_t runs = 1;; runs *= 2) {
        const double start = now();
        run(argument, candidate, runs);
        const double seconds = now() - start;
        if (seconds >= ROUND_SECONDS / 2 || runs == MOST_RUNS) {
            return seconds / (double)runs;
        }
    }
}

/* In alternating rounds, so that both meet the same state of the machine. */
bool gy_second_is_faster(gy_candidate_run run, void *argument) {
    double best[2] = {INFINITY, INFINITY};
    const double start = now();
    for (int round = 0; round < ROUNDS && now() - start < CONTEST_SECONDS; round++) {
        for (int i = 0; i < 2; i++) {
            best[i] = fmin(best[i], seconds_per_run(run, argument, i));
        }
    }
    return best[1] < WORTHWHILE * best[0];
}
