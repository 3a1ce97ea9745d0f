/* The convolver beside a uniformly partitioned one, a block at a time. */
#include <math.h>
#include <stdio.h>

#include "contest.h"
#include "parts.h"
#include "uniform.h"

/* Any schedule of partitions repeats after BLOCKS. */
enum { TAPS = 65536, BLOCKS = TAPS / BLOCK, REPEATS = 15 };

typedef struct race {
    gyre_convolver ours;
    uniform *theirs;
    float *in, *outs[2];
} race;

static void run_our_block(const race *r, int block) {
    require(gyre_convolver_run(r->ours, r->in + block * BLOCK, r->outs[0] + block * BLOCK, BLOCK));
}

static void run_ours(void *state) {
    for (int block = 0; block < BLOCKS; block++)
        run_our_block(state, block);
}

static void run_theirs(void *state) {
    const race *r = state;
    for (int block = 0; block < BLOCKS; block++)
        uniform_run(r->theirs, r->in + block * BLOCK, r->outs[1] + block * BLOCK);
}

/* Each block's median over some periods, so that an interrupt is not taken for its own work. */
static double slowest_block(const race *r) {
    static double seconds[BLOCKS][REPEATS];
    for (int repeat = 0; repeat < REPEATS; repeat++) {
        for (int block = 0; block < BLOCKS; block++) {
            const double start = seconds_now();
            run_our_block(r, block);
            seconds[block][repeat] = seconds_now() - start;
        }
    }
    double slowest = 0;
    for (int block = 0; block < BLOCKS; block++)
        slowest = fmax(slowest, median(seconds[block], REPEATS));
    return slowest;
}

void bench_convolver(const char *fftw_library) {
    float *filter = random_reals(GYRE_F32, TAPS);
    race r = {.theirs = uniform_create(fftw_library, filter, TAPS),
              .in = random_reals(GYRE_F32, TAPS),
              .outs = {random_reals(GYRE_F32, TAPS), random_reals(GYRE_F32, TAPS)}};
    const gyre_convolution convolution = {
        .struct_size = sizeof convolution, .taps = {TAPS}, .filter = filter};
    require(gyre_convolver_create(&r.ours, &convolution));
    double seconds[2];
    time_ways((const way[]){{run_ours, &r}, {run_theirs, &r}}, seconds);
    require_same("convolver", r.outs[0], r.outs[1], TAPS);
    const double slowest = slowest_block(&r);
    printf("Convolver, f32, %d taps, blocks of %d, beside a uniformly partitioned one on FFTW\n"
           "mean block     %6.2f us against %6.2f us: %5.2f (target 3)\n"
           "slowest block  %6.2f us against that mean: %5.2f (target 1)\n\n",
           TAPS, BLOCK, 1e6 * seconds[0] / BLOCKS, 1e6 * seconds[1] / BLOCKS,
           seconds[1] / seconds[0], 1e6 * slowest, seconds[1] / BLOCKS / slowest);
    require(gyre_convolver_destroy(r.ours));
    uniform_destroy(r.theirs);
    free_reals(filter);
    free_reals(r.in);
    free_reals(r.outs[0]);
    free_reals(r.outs[1]);
}
