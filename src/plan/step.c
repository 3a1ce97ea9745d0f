/* What all steps and rewrites share. */
#include "plan/step.h"

#include <string.h>

#include "math/spectrum.h"

gy_step gy_begin_rewrite(const gy_tables *tables, const char *name, gy_transform whole,
                         gy_transform transform) {
    return (gy_step){.name = name,
                     .whole = whole,
                     .load = {.real_bytes = (int)tables->real_size,
                              .is_complex = gy_side_is_complex(whole.kind, GY_INPUT),
                              .length = whole.inputs,
                              .scale = 1},
                     .transform = transform,
                     .store = {.real_bytes = (int)tables->real_size,
                               .is_complex = gy_side_is_complex(whole.kind, GY_OUTPUT),
                               .length = whole.outputs,
                               .scale = 1}};
}

gy_step gy_plain_step(const gy_tables *tables, gy_transform whole) {
    return gy_begin_rewrite(tables, NULL, whole, whole);
}

void gy_fill_spectrum(gy_tables *tables, const gy_step *step, void *table, double scale) {
    memset(table, 0, (size_t)(step->transform.n * tables->complex_size));
    step->convolution.fill(tables, step, table);
    gy_compute_spectrum(tables, table, step->transform.n, scale);
}

gy_key gy_spectrum_key(const void *kind, const gy_step *step, double scale) {
    const gy_transform *whole = &step->whole;
    return (gy_key){
        .kind = kind,
        .object = step->name,
        .numbers = {whole->n, step->transform.n, whole->inputs + whole->outputs, whole->sign},
        .scale = scale};
}

typedef struct ranking {
    int count;
    int64_t *lengths;
    double costs[GY_MAX_LENGTHS];
} ranking;

static void rank(ranking *r, const gy_length_rule *rule, int64_t length) {
    const double cost = rule->cost(rule->context, length);
    if (r->count == rule->most && cost >= r->costs[r->count - 1]) {
        return;
    }
    r->count += r->count < rule->most;
    int i = r->count - 1;
    for (; i > 0 && cost < r->costs[i - 1]; i--) {
        r->lengths[i] = r->lengths[i - 1];
        r->costs[i] = r->costs[i - 1];
    }
    r->lengths[i] = length;
    r->costs[i] = cost;
}

int gy_convolution_lengths(const gy_rewrite *rewrite, gy_transform whole, gy_length_rule rule,
                           int64_t lengths[GY_MAX_LENGTHS]) {
    const int64_t least = rewrite->least_length(whole);
    const int64_t longest = (int64_t)((double)least * rule.stretch) + 2;
    ranking r;
    r.count = 0;
    r.lengths = lengths;
    for (int64_t sevens = 1; sevens <= longest; sevens *= 7) {
        for (int64_t fives = sevens; fives <= longest; fives *= 5) {
            for (int64_t odd = fives; odd <= longest; odd *= 3) {
                for (int64_t length = odd; length <= longest; length *= 2) {
                    if (length >= least) {
                        rank(&r, &rule, length);
                    }
                }
            }
        }
    }
    return r.count;
}
