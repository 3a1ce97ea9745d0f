/* Runs on the interpreter what a small share of the conformance suite seldom draws: the widest
 * groups, several sweeps, each card's tensor cores, and one plan in several threads. */
#include <pthread.h>

#include "trial.h"

enum { H100, A100, T4, THREADS = 3 };

static const struct {
    const char *problem;
    int device;
} sample[] = {{"c2c f32 16384 2 rows", H100},     {"c2c f32 65536 1 rows", H100},
              {"c2c f32 1024 9 cols", H100},      {"r2c f64 48000 1 rows", A100},
              {"c2c f32 257 3 rows rader", A100}, {"copy f32 50 37 cols", T4},
              {"c2c f32 47 9 rows matrix", H100}, {"c2c f32 96 5 rows matrix", A100},
              {"c2c f64 96 5 rows matrix", H100}, {"c2c f32 47 9 rows matrix", T4}};

static gyre_plan shared_plan;

static void *run_shared_plan(void *unused) {
    trial t = open_trial(ONE_SWEEP, (gyre_device){GYRE_CUDA, H100});
    for (int i = 0; i < 20; i++) {
        OK(gyre_execute(shared_plan, t.in, t.out));
        CHECK(take_answer(&t));
    }
    close_trial(&t);
    return unused;
}

static void test_threads(void) {
    trial t = open_trial(ONE_SWEEP, (gyre_device){GYRE_CUDA, H100});
    shared_plan = plan_trial(&t);
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) {
        CHECK(pthread_create(&threads[i], NULL, run_shared_plan, NULL) == 0);
    }
    for (int i = 0; i < THREADS; i++) {
        CHECK(pthread_join(threads[i], NULL) == 0);
    }
    OK(gyre_destroy(shared_plan));
    close_trial(&t);
}

/* Usage: gpu_interpreted [PROBLEM...], which then run on the H100 in place of the sample. */
int main(int argc, char **argv) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    for (int i = 0; i < (argc > 1 ? argc - 1 : COUNT(sample)); i++) {
        const char *problem = argc > 1 ? argv[i + 1] : sample[i].problem;
        const gyre_device device = {GYRE_CUDA, argc > 1 ? H100 : sample[i].device};
        printf("%s, on cuda:%d\n", problem, device.index);
        run_trial(problem, device, false);
    }
    test_threads();
    OK(gyre_shutdown());
    return EXIT_SUCCESS;
}
