/* Holds the suite's own shortcuts to the definition of the DFT. No case here calls the library. */
#include <float.h>
#include <math.h>

#include "signals.h"
#include "suite.h"

enum { LONGEST_ON_ALL_BINS = 2048, CHECKED_BINS = 16 };

static verdict check_signal(const test_case *c, const void *context) {
    (void)context;
    const test_signal *s = signal_for(c, settings.seed);
    wide *x = allocate_zeros(s->n, sizeof(wide));
    for (int64_t j = 0; j < s->in_count; j++) {
        sample value = signal_input(s, 0, j);
        x[j] = (wide){value.re, s->kind == GYRE_R2C ? 0 : value.im};
    }
    for (int64_t j = s->in_count; j < s->n; j++)
        x[j] = wide_conjugate(x[s->n - j]);

    roots table = roots_create(s->n);
    int64_t step = s->n <= LONGEST_ON_ALL_BINS ? 1 : s->out_count / CHECKED_BINS;
    long double error = 0, energy = 0;
    int sampled = 0;
    for (int64_t k = 0; k < s->out_count; k++) {
        wide quick;
        if (!signal_result(s, 0, k, &sampled, &quick) || k % step)
            continue;
        wide plain = reference_bin(&table, x, s->n, k);
        if (s->kind == GYRE_C2R)
            quick.im = plain.im = 0;
        error += wide_norm(wide_subtract(quick, plain));
        energy += wide_norm(plain);
    }
    roots_destroy(&table);
    free(x);

    /* An analytic input is rounded to double, and the plain sum itself errs by sqrt(n) ulps. */
    double relative = (double)sqrtl(error / energy) / DBL_EPSILON;
    double allowed = s->type == SIGNAL_RANDOM ? 0.1 : 0.5;
    return relative <= allowed ? PASSED
                               : suite_fail("the reference is %g eps from the plain sum", relative);
}

static void submit_signal(signal_type type, int64_t n) {
    for (gyre_kind kind = GYRE_C2C; kind <= GYRE_C2R; kind++) {
        test_case c = case_packed(variant_of(kind, GYRE_F64, GYRE_FORWARD), (shape){1, {n}, 1});
        c.signal = type;
        suite_submit(&c, check_signal, NULL);
    }
}

void group_reference(void) {
    for (int64_t n = 1; n <= 130; n++)
        submit_signal(SIGNAL_RANDOM, n);
    for (int64_t n = 1024; n <= 1027; n++)
        for (signal_type type = SIGNAL_RANDOM; type <= SIGNAL_TONE; type++)
            submit_signal(type, n);
    submit_signal(SIGNAL_RANDOM, 32768);
    submit_signal(SIGNAL_RANDOM, 46349);
    submit_r2r_references();
}
