/* The search for the cheapest recipe: dynamic programming over the divisors of a length. */
#include "cpu/tile/search.h"

#include <math.h>

#include "cpu/cost.h"
#include "cpu/tile/mapped.h"
#include "cpu/tile/passes.h"
#include "cpu/tile/real.h"
#include "math/factor.h"
#include "plan/algorithm.h"
#include "plan/bluestein.h"
#include "plan/rader.h"
#include "plan/real.h"

typedef struct search {
    gy_builder *b;
    const gy_kernels *k;
    gyre_algorithm algorithm;
    bool convolving; /* the passes run there and back */
    int crowded_edges;
} search;

static const gy_recipe NONE = {.cycles = INFINITY};

static const gy_recipe *saved(const search *s, gy_recipe recipe) {
    static void (*const BUILD[])(gy_builder *, gy_tile *) = {[GY_PASSES] = gy_build_passes,
                                                             [GY_REAL_PASS] = gy_build_real_pass,
                                                             [GY_MAPPED] = gy_build_mapped,
                                                             [GY_TWISTED] = gy_build_twisted};
    if (isinf(recipe.cycles)) {
        return &NONE;
    }
    gy_recipe *copy = gy_temporary(s->b->tables, sizeof *copy);
    *copy = recipe;
    copy->kernels = s->k;
    copy->build = BUILD[recipe.method];
    return copy;
}

static void keep_cheaper(gy_recipe *best, gy_recipe other) {
    if (other.cycles < best->cycles) {
        *best = other;
    }
}

/* A method that spends `work` around an inner recipe. */
static gy_recipe around(const search *s, gy_method method, gy_transform whole,
                        const gy_recipe *inner, double work) {
    const double cycles = inner->cycles + gy_work_cycles(s->k, work) + 2 * s->k->tuning->op_cycles;
    return (gy_recipe){.method = method,
                       .kind = whole.kind,
                       .n = whole.n,
                       .outputs = whole.outputs,
                       .cycles = cycles,
                       .inner = inner};
}

static gy_recipe rewritten(const search *s, const gy_rewrite *rewrite, gy_transform whole,
                           const gy_recipe *inner, double work) {
    gy_recipe recipe = around(s, GY_MAPPED, whole, inner, work);
    recipe.rewrite = rewrite;
    return recipe;
}

static double tile_traffic(const search *s, int64_t elements) {
    const double bytes = (double)(elements * gy_element_bytes(s->k));
    return gy_memory_cycles(s->k, bytes, bytes + 1);
}

static const gy_recipe *passes(const search *s, int64_t n);

static double guess_of(const void *kernels, int64_t length) {
    return gy_least_cycles(kernels, length);
}

/* With the cheapest convolution, among them that of `exact` points unless that is 0. */
static gy_recipe convolved(const search *s, const gy_rewrite *rewrite, gy_transform whole,
                           int64_t exact, double work) {
    const search inner = {
        .b = s->b, .k = s->k, .algorithm = GYRE_ALGORITHM_BUTTERFLIES, .convolving = true};
    const gy_length_rule rule = {.stretch = 1.25, .most = 3, .cost = guess_of, .context = s->k};
    int64_t lengths[GY_MAX_LENGTHS];
    const gy_recipe *best = exact ? passes(&inner, exact) : &NONE;
    for (int i = 0, count = gy_convolution_lengths(rewrite, whole, rule, lengths); i < count; i++) {
        const gy_recipe *other =
            2 * guess_of(s->k, lengths[i]) < best->cycles ? passes(&inner, lengths[i]) : &NONE;
        best = other->cycles < best->cycles ? other : best;
    }
    return rewritten(s, rewrite, whole, best,
                     work + s->k->tuning->zero * (double)(best->n - whole.n));
}

static gy_recipe rader(const search *s, int64_t n) {
    return convolved(s, &gy_rader, gy_transform_of(GYRE_C2C, n, -1), n - 1, s->k->tuning->extra);
}

static gy_recipe bluestein(const search *s, int64_t n, int64_t outputs) {
    gy_transform whole = gy_transform_of(GYRE_C2C, n, -1);
    whole.outputs = outputs;
    return convolved(s, &gy_bluestein, whole, 0, s->k->tuning->mix * (double)(n + outputs));
}

static const gy_recipe *convolution_recipe(const search *s, int64_t n, bool by_rader) {
    static char kind;
    void **known =
        gy_memo(s->b->tables, (gy_key){.kind = &kind, .object = s->k, .numbers = {n, by_rader}});
    if (!*known) {
        *known = (void *)saved(s, by_rader ? rader(s, n) : bluestein(s, n, n));
    }
    return *known;
}

static bool may_use_matrix(const search *s, int64_t radix) {
    return s->algorithm == GYRE_ALGORITHM_MATRIX ||
           (s->algorithm == GYRE_ALGORITHM_AUTO && radix > GY_LARGEST_BUTTERFLY_PRIME &&
            gy_is_prime(radix));
}

static double pass_cycles(const search *s, int radix, bool is_last) {
    if (s->convolving) {
        if (radix > GY_MAX_RADIX || !(*s->k->back)[radix]) {
            return INFINITY;
        }
        /* The two last butterflies share their loads and stores, and one product. */
        return gy_butterfly_cycles(s->k, radix, true) +
               (is_last ? s->k->tuning->last_in_convolution : 1) *
                   gy_butterfly_cycles(s->k, radix, !is_last);
    }
    if (s->algorithm != GYRE_ALGORITHM_MATRIX && gy_has_butterfly(s->k, radix)) {
        return gy_butterfly_cycles(s->k, radix, !is_last);
    }
    /* A last butterfly can write the output itself, and a matrix cannot. */
    return may_use_matrix(s, radix)
               ? gy_matrix_cycles(s->k, radix) +
                     (is_last ? gy_work_cycles(s->k, s->k->tuning->matrix_store * radix) : 0)
               : INFINITY;
}

enum { MOST_DIVISORS = 192 }; /* of a length below 2^19, as the convolutions of tiles are */

typedef struct radix_option {
    int radix, divisor;
    double cycles;
} radix_option;

/* The best way for one divisor of the length: a first pass, or else a convolution. */
typedef struct way {
    double cycles;
    const radix_option *first;
    const gy_recipe *inner;
} way;

/* For a length with no factor that a butterfly serves. */
static void try_convolution(const search *s, int64_t n, way *best) {
    const bool is_prime = gy_is_prime(n);
    if (is_prime ||
        2 * gy_least_cycles(s->k, INT64_C(2) << (63 - __builtin_clzll((unsigned long long)n))) <
            best->cycles) {
        const gy_recipe *inner = convolution_recipe(s, n, is_prime);
        const double cycles = around(s, GY_PASSES, gy_transform_of(GYRE_C2C, n, -1), inner,
                                     2 * s->k->tuning->move * (double)n)
                                  .cycles;
        *best = cycles < best->cycles ? (way){.cycles = cycles, .inner = inner} : *best;
    }
}

static gy_recipe search_passes(const search *s, int64_t n) {
    int64_t divisors[MOST_DIVISORS];
    radix_option options[MOST_DIVISORS];
    way ways[MOST_DIVISORS];
    const int count = gy_divisors(n, divisors);
    int option_count = 0;
    ways[0] = (way){0};
    for (int d = 1; d < count; d++) {
        const uint32_t length = (uint32_t)divisors[d];
        const double alone =
            length <= GY_MAX_MATRIX_RADIX ? pass_cycles(s, (int)length, true) : INFINITY;
        if (!isinf(alone)) {
            options[option_count++] =
                (radix_option){(int)length, d, length < n ? pass_cycles(s, (int)length, false) : 0};
        }
        const double traffic = (s->convolving ? 2 : 1) * tile_traffic(s, length);
        bool has_small_factor = false;
        ways[d] = (way){.cycles = INFINITY};
        for (const radix_option *o = options; o < options + option_count; o++) {
            const uint32_t rest = length / (uint32_t)o->radix;
            if (rest * (uint32_t)o->radix != length) {
                continue;
            }
            has_small_factor |= o->radix <= GY_LARGEST_BUTTERFLY_PRIME;
            double cycles =
                traffic +
                (rest == 1 ? alone : rest * o->cycles + o->radix * ways[d - o->divisor].cycles);
            const int edges = (length == n ? GY_FIRST_PASS : 0) | (rest == 1 ? GY_LAST_PASS : 0);
            if (s->crowded_edges & edges && o->radix > GY_CACHE_WAYS) {
                cycles += gy_crowding_cycles(s->k, (double)(length * gy_element_bytes(s->k)));
            }
            ways[d] = cycles < ways[d].cycles ? (way){.cycles = cycles, .first = o} : ways[d];
        }
        if (!has_small_factor && s->algorithm == GYRE_ALGORITHM_AUTO) {
            try_convolution(s, length, &ways[d]);
        }
    }
    const way *next = &ways[count - 1];
    gy_recipe best = {.n = n,
                      .outputs = n,
                      .cycles = next->cycles,
                      .all_matrices = s->algorithm == GYRE_ALGORITHM_MATRIX};
    for (; next->first; next -= next->first->divisor) {
        best.radices[best.pass_count++] = (uint8_t)next->first->radix;
    }
    best.inner = next->inner;
    return best;
}

static const gy_recipe *passes(const search *s, int64_t n) {
    static char kind;
    void **known = gy_memo(s->b->tables,
                           (gy_key){.kind = &kind,
                                    .object = s->k,
                                    .numbers = {n, s->algorithm, s->convolving, s->crowded_edges}});
    if (!*known) {
        *known = (void *)saved(s, search_passes(s, n));
    }
    return *known;
}

static const gy_recipe *complex_recipe(const search *s, int64_t n) {
    if (s->algorithm == GYRE_ALGORITHM_BLUESTEIN && n > 2) {
        return convolution_recipe(s, n, false);
    }
    if (s->algorithm == GYRE_ALGORITHM_RADER && n > 2) {
        return convolution_recipe(s, n, true);
    }
    const gy_recipe *recipe = passes(s, n);
    if (s->algorithm != GYRE_ALGORITHM_AUTO || n <= GY_LARGEST_BUTTERFLY_PRIME) {
        return recipe;
    }
    /* A convolution that is the whole transform needs no copies around it. */
    const gy_recipe *whole = gy_is_prime(n) ? convolution_recipe(s, n, true) : recipe->inner;
    return whole && whole->n == n && whole->cycles < recipe->cycles ? whole : recipe;
}

static gy_recipe real_pass(const search *s, int64_t n, int radix) {
    const gy_tuning *t = s->k->tuning;
    const int64_t rest = n / radix;
    const bool is_matrix =
        s->algorithm == GYRE_ALGORITHM_MATRIX || radix > GY_MAX_RADIX || !(*s->k->real_pass)[radix];
    if (is_matrix && !may_use_matrix(s, radix)) {
        return NONE;
    }
    const gy_recipe *parts = passes(s, rest);
    const int part_count = radix / 2 + 1;
    const double pass = is_matrix ? t->real_matrix * gy_matrix_cycles(s->k, radix)
                                  : t->real_butterfly * gy_butterfly_cycles(s->k, radix, true);
    gy_recipe recipe = around(s, GY_REAL_PASS, gy_transform_of(GYRE_R2C, n, -1), parts,
                              rest > 1 ? t->real_order * (double)n : 0);
    recipe.cycles += (double)rest * pass + (part_count - 1) * parts->cycles;
    recipe.all_matrices = is_matrix;
    recipe.pass_count = 1;
    recipe.radices[0] = (uint8_t)radix;
    return recipe;
}

static const gy_recipe *odd_real_recipe(const search *s, int64_t n) {
    const gy_transform whole = gy_transform_of(GYRE_R2C, n, -1);
    if (n == 1) {
        return saved(s, rewritten(s, &gy_widening, whole, passes(s, 1), 0));
    }
    const bool automatic = s->algorithm == GYRE_ALGORITHM_AUTO;
    const bool rough = automatic && gy_largest_prime_factor(n) > GY_LARGEST_BUTTERFLY_PRIME;
    gy_recipe best = NONE;
    if (s->algorithm == GYRE_ALGORITHM_RADER || (rough && gy_is_prime(n))) {
        best = convolved(s, &gy_real_rader, whole, 0, s->k->tuning->twist * (double)n);
        best.method = GY_TWISTED;
    } else if (s->algorithm == GYRE_ALGORITHM_BLUESTEIN || rough) {
        best = rewritten(s, &gy_widening, whole, saved(s, bluestein(s, n, whole.outputs)), 0);
    }
    if (s->algorithm != GYRE_ALGORITHM_RADER && s->algorithm != GYRE_ALGORITHM_BLUESTEIN) {
        for (int radix = 3; radix <= n && radix <= GY_MAX_MATRIX_RADIX; radix += 2) {
            if ((uint32_t)n % (uint32_t)radix == 0) {
                keep_cheaper(&best, real_pass(s, n, radix));
            }
        }
    }
    return saved(s, best);
}

static const gy_recipe *search_recipe(const search *s, gyre_kind kind, int64_t n) {
    const gy_tuning *t = s->k->tuning;
    const gy_transform whole = gy_transform_of(kind, n, -1);
    if (kind == GYRE_C2C) {
        return complex_recipe(s, n);
    }
    if (n % 2 == 0) {
        return saved(
            s, rewritten(s, &gy_halving, whole, complex_recipe(s, n / 2), t->tangle * (double)n));
    }
    const double work = kind == GYRE_C2R ? (t->segment + t->real_order) * (double)n : 0;
    return saved(s, rewritten(s, &gy_forward_r2c, whole, odd_real_recipe(s, n), work));
}

const gy_recipe *gy_best_recipe(gy_builder *b, const gy_kernels *k, gyre_kind kind, int64_t n,
                                gyre_algorithm algorithm, int crowded_edges) {
    static char memo_kind;
    if (n > GY_MAX_TILE_LENGTH) {
        return NULL;
    }
    void **known = gy_memo(
        b->tables,
        (gy_key){.kind = &memo_kind, .object = k, .numbers = {n, algorithm, kind, crowded_edges}});
    if (!*known) {
        *known = (void *)search_recipe(
            &(search){.b = b, .k = k, .algorithm = algorithm, .crowded_edges = crowded_edges}, kind,
            n);
    }
    return *known == &NONE ? NULL : *known;
}

const gy_recipe *gy_best_mapped(gy_builder *b, const gy_kernels *k, const gy_step *step,
                                gyre_algorithm algorithm) {
    static char kind;
    const int64_t n = step->whole.n;
    void **known = gy_memo(
        b->tables,
        (gy_key){.kind = &kind, .object = k, .numbers = {n, algorithm, gy_step_form(step)}});
    if (!*known) {
        const gy_recipe *inner =
            gy_best_recipe(b, k, step->transform.kind, step->transform.n, algorithm, 0);
        const search s = {.b = b, .k = k, .algorithm = algorithm};
        gy_recipe recipe = around(&s, GY_MAPPED, step->whole, inner ? inner : &NONE,
                                  k->tuning->segment * (double)n);
        recipe.step = step;
        *known = (void *)saved(&s, recipe);
    }
    return *known == &NONE ? NULL : *known;
}

const gy_recipe *gy_best_passes(gy_builder *b, const gy_kernels *k, int64_t n,
                                gyre_algorithm algorithm, int crowded_edges) {
    const gy_recipe *recipe =
        n > GY_MAX_TILE_LENGTH
            ? &NONE
            : passes(
                  &(search){.b = b, .k = k, .algorithm = algorithm, .crowded_edges = crowded_edges},
                  n);
    return recipe == &NONE ? NULL : recipe;
}
