/* Runs the transforms from real to real that a small share of the conformance suite seldom draws:
 * those of several sweeps, and those of the highest rank. */
#include <float.h>

#include "trial.h"

/* A rounding that is the same in each dimension grows with the rank, and so outgrows the bound.
 * The answer to an impulse is its height times the `factors` of the digits of each index. */
static void check_impulse(gyre_device device, const char *problem, const long double *factors) {
    trial t = open_trial(problem, device);
    t.options.orthogonal = 1;
    t.options.placement = GYRE_IN_PLACE;
    const gyre_plan plan = plan_trial(&t);
    const int64_t count = (int64_t)(t.in_bytes / sizeof(double));
    const int64_t length = count / t.problem.loops[0].n;
    double *impulses = t.input;
    for (int64_t i = 0; i < count; i++) {
        impulses[i] = i % length ? 0 : impulses[i];
    }
    upload(device, t.out, impulses, t.in_bytes);
    OK(gyre_execute(plan, t.out, t.out));
    double *values = download(device, t.out, t.out_bytes);
    const int64_t n = t.problem.dims[0].n;
    long double error = 0, energy = 0;
    for (int64_t i = 0; i < count; i++) {
        long double expected = impulses[i - i % length];
        for (int64_t d = 0, rest = i; d < t.problem.rank; d++, rest /= n) {
            expected *= factors[rest % n];
        }
        error += powl(values[i] - expected, 2);
        energy += expected * expected;
    }
    printf("%s: error %Lg\n", problem, sqrtl(error / energy));
    CHECK(sqrtl(error / energy) <= 1.5 * DBL_EPSILON * sqrt(log2((double)length)));
    free(values);
    OK(gyre_destroy(plan));
    close_trial(&t);
}

int main(void) {
    static const char *const problems[] = {
        "dct2 f32 200000 1 rows", /* pruned, with twiddles from two tables */
        "dst3 f64 12000 2 rows",  /* tangled on the way in */
        "dct4 f32 4096 5 cols",   /* complex, with the batch innermost */
        "dst1 f32 3000 2 rows"};  /* a convolution */
    const gyre_device device = first_opencl_device();
    for (int i = 0; i < COUNT(problems); i++) {
        puts(problems[i]);
        run_trial(problems[i], device, true);
    }
    check_impulse(device, "dct1 f64 2x2x2x2x2x2x2x2 64 rows", (const long double[]){1, 1});
    check_impulse(device, "dct2 f64 3x3x3x3x3x3x3x3 4 rows bluestein",
                  (const long double[]){sqrtl(2), sqrtl(3), 1});
    return EXIT_SUCCESS;
}
