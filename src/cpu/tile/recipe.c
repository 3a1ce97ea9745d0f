/* The search for the cheapest recipe: dynamic programming over the divisors of a length. */
#include "cpu/tile/recipe.h"

#include <inttypes.h>
#include <math.h>

#include "core/factor.h"
#include "cpu/cost.h"

typedef struct search {
    gy_builder *b;
    const gy_kernels *k;
    gyre_algorithm algorithm;
    bool convolving; /* the passes run there and back */
    int crowded_edges;
} search;

static const gy_recipe NONE = {.cycles = INFINITY};

static const gy_recipe *saved(const search *s, gy_recipe recipe) {
    if (isinf(recipe.cycles)) {
        return &NONE;
    }
    gy_recipe *copy = gy_temporary(s->b, sizeof *copy);
    *copy = recipe;
    copy->kernels = s->k;
    return copy;
}

static void keep_cheaper(gy_recipe *best, gy_recipe other) {
    if (other.cycles < best->cycles) {
        *best = other;
    }
}

/* A method that spends `operations` instructions around an inner recipe. */
static gy_recipe around(const search *s, gy_method method, int64_t n, const gy_recipe *inner,
                        double operations) {
    const double cycles = inner->cycles + gy_vector_cycles(s->k, operations) + 2 * GY_OP_CYCLES;
    return (gy_recipe){.method = method, .n = n, .cycles = cycles, .inner = inner};
}

static double tile_traffic(const search *s, int64_t elements) {
    const double bytes = (double)(elements * gy_element_bytes(s->k));
    return gy_memory_cycles(bytes, bytes + 1);
}

static const gy_recipe *passes(const search *s, int64_t n);

/* The cheapest convolution of at least `least` points, or of `exact` if that is not 0. */
static const gy_recipe *convolution(const search *s, int64_t least, int64_t exact) {
    const search inner = {s->b, s->k, GYRE_ALGORITHM_BUTTERFLIES, true, 0};
    const gy_recipe *best = exact ? passes(&inner, exact) : &NONE;
    for (int64_t n = gy_next_smooth(least); n <= least + least / 4 + 2; n = gy_next_smooth(n + 1)) {
        const gy_recipe *other = passes(&inner, n);
        best = other->cycles < best->cycles ? other : best;
    }
    return best;
}

static gy_recipe rader(const search *s, int64_t n) {
    const gy_recipe *inner = convolution(s, 2 * n - 3, n - 1);
    return around(s, GY_RADER, n, inner, 6.0 * (double)(inner->n - n + 1) + 100);
}

static gy_recipe bluestein(const search *s, int64_t n) {
    const gy_recipe *inner = convolution(s, 2 * n - 1, 0);
    return around(s, GY_BLUESTEIN, n, inner, (double)(6 * (inner->n - n) + 20 * n));
}

static bool has_butterfly(const gy_kernels *k, int64_t radix) {
    return radix <= GY_MAX_RADIX && (*k->middle)[radix];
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
               (is_last ? 0.8 : 1) * gy_butterfly_cycles(s->k, radix, !is_last);
    }
    if (s->algorithm != GYRE_ALGORITHM_MATRIX && has_butterfly(s->k, radix)) {
        return gy_butterfly_cycles(s->k, radix, !is_last);
    }
    /* A last butterfly can write the output itself, and a matrix cannot. */
    return may_use_matrix(s, radix)
               ? gy_matrix_cycles(s->k, radix) + (is_last ? gy_vector_cycles(s->k, 4 * radix) : 0)
               : INFINITY;
}

static gy_recipe search_passes(const search *s, int64_t n) {
    gy_recipe best = {.n = 1, .cycles = n == 1 ? 0 : INFINITY};
    const bool only_butterflies = s->algorithm == GYRE_ALGORITHM_BUTTERFLIES;
    const int largest = only_butterflies ? GY_MAX_RADIX : GY_MAX_MATRIX_RADIX;
    bool has_small_factor = false;
    search later = *s;
    later.crowded_edges &= GY_LAST_PASS;
    for (int radix = 2; radix <= n && radix <= largest; radix++) {
        if ((uint32_t)n % (uint32_t)radix) {
            continue;
        }
        has_small_factor |= radix <= GY_LARGEST_BUTTERFLY_PRIME;
        const int64_t rest = n / radix;
        const double pass = pass_cycles(s, radix, rest == 1);
        if (isinf(pass)) {
            continue;
        }
        const gy_recipe *parts = passes(&later, rest);
        const bool is_crowded = radix > GY_CACHE_WAYS &&
                                s->crowded_edges & (GY_FIRST_PASS | (rest == 1 ? GY_LAST_PASS : 0));
        const double cycles =
            (is_crowded ? gy_crowding_cycles((double)(n * gy_element_bytes(s->k))) : 0) +
            (double)rest * pass + radix * parts->cycles +
            (s->convolving ? 2 : 1) * tile_traffic(s, n);
        if (cycles < best.cycles) {
            best = *parts;
            best.cycles = cycles;
            for (int i = best.pass_count++; i > 0; i--) {
                best.radices[i] = best.radices[i - 1];
            }
            best.radices[0] = (uint8_t)radix;
        }
    }
    if (n > 1 && !has_small_factor && s->algorithm == GYRE_ALGORITHM_AUTO) {
        const gy_recipe *inner = saved(s, gy_is_prime(n) ? rader(s, n) : bluestein(s, n));
        keep_cheaper(&best, around(s, GY_PASSES, n, inner, 14.0 * (double)n));
    }
    best.n = n;
    best.all_matrices = s->algorithm == GYRE_ALGORITHM_MATRIX;
    return best;
}

static const gy_recipe *passes(const search *s, int64_t n) {
    static char kind;
    void **known =
        gy_memo(s->b, (gy_key){&kind, s->k, {n, s->algorithm, s->convolving, s->crowded_edges}, 0});
    if (!*known) {
        *known = (void *)saved(s, search_passes(s, n));
    }
    return *known;
}

static const gy_recipe *complex_recipe(const search *s, int64_t n) {
    if (s->algorithm == GYRE_ALGORITHM_BLUESTEIN && n > 2) {
        return saved(s, bluestein(s, n));
    }
    if (s->algorithm == GYRE_ALGORITHM_RADER && n > 2) {
        return saved(s, rader(s, n));
    }
    const gy_recipe *recipe = passes(s, n);
    if (s->algorithm != GYRE_ALGORITHM_AUTO || n <= GY_LARGEST_BUTTERFLY_PRIME) {
        return recipe;
    }
    /* A convolution that is the whole transform needs no copies around it. */
    const gy_recipe *whole = gy_is_prime(n) ? saved(s, rader(s, n)) : recipe->inner;
    return whole && whole->n == n && whole->cycles < recipe->cycles ? whole : recipe;
}

static gy_recipe real_pass(const search *s, int64_t n, int radix) {
    const int64_t rest = n / radix;
    const bool is_matrix = s->algorithm == GYRE_ALGORITHM_MATRIX || radix > GY_MAX_RADIX ||
                           !(*s->k->real_first)[radix];
    if (is_matrix && !may_use_matrix(s, radix)) {
        return NONE;
    }
    const gy_recipe *parts = passes(s, rest);
    const int part_count = radix / 2 + 1;
    const double pass = is_matrix ? 0.7 * gy_matrix_cycles(s->k, radix)
                                  : 0.55 * gy_butterfly_cycles(s->k, radix, true);
    gy_recipe recipe = around(s, GY_REAL_PASS, n, parts, rest > 1 ? 2.5 * (double)n : 0);
    recipe.cycles += (double)rest * pass + (part_count - 1) * parts->cycles;
    recipe.all_matrices = is_matrix;
    recipe.pass_count = 1;
    recipe.radices[0] = (uint8_t)radix;
    return recipe;
}

static const gy_recipe *odd_real_recipe(const search *s, int64_t n) {
    if (n == 1) {
        return saved(s, (gy_recipe){.method = GY_REAL_PASS, .n = 1});
    }
    const bool automatic = s->algorithm == GYRE_ALGORITHM_AUTO;
    const bool rough = automatic && gy_largest_prime_factor(n) > GY_LARGEST_BUTTERFLY_PRIME;
    gy_recipe best = NONE;
    if (s->algorithm == GYRE_ALGORITHM_RADER || (rough && gy_is_prime(n))) {
        const gy_recipe *inner = convolution(s, n - 1, 0);
        best = around(s, GY_REAL_RADER, n, inner, (double)(6 * (inner->n - n) + 14 * n));
    } else if (s->algorithm == GYRE_ALGORITHM_BLUESTEIN || rough) {
        const gy_recipe *inner = convolution(s, n + n / 2, 0);
        best = around(s, GY_REAL_BLUESTEIN, n, inner, (double)(6 * (inner->n - n) + 15 * n));
    }
    if (s->algorithm != GYRE_ALGORITHM_RADER && s->algorithm != GYRE_ALGORITHM_BLUESTEIN) {
        for (int radix = 3; radix <= n && radix <= GY_MAX_MATRIX_RADIX; radix += 2) {
            keep_cheaper(&best, n % radix ? NONE : real_pass(s, n, radix));
        }
    }
    return saved(s, best);
}

static const gy_recipe *search_recipe(const search *s, gyre_kind kind, int64_t n) {
    const bool to_real = kind == GYRE_C2R;
    if (kind == GYRE_C2C) {
        return complex_recipe(s, n);
    }
    if (n % 2 == 0) {
        return saved(s, around(s, to_real ? GY_HALVED_C2R : GY_HALVED_R2C, n,
                               complex_recipe(s, n / 2), 3.5 * (double)n));
    }
    return saved(s, around(s, to_real ? GY_ODD_C2R : GY_ODD_R2C, n, odd_real_recipe(s, n),
                           to_real ? 7.5 * (double)n : 0));
}

const gy_recipe *gy_best_recipe(gy_builder *b, const gy_kernels *k, gyre_kind kind, int64_t n,
                                gyre_algorithm algorithm, int crowded_edges) {
    static char memo_kind;
    if (n > GY_MAX_TILE_LENGTH) {
        return NULL;
    }
    void **known = gy_memo(b, (gy_key){&memo_kind, k, {n, algorithm, kind, crowded_edges}, 0});
    if (!*known) {
        *known = (void *)search_recipe(&(search){b, k, algorithm, false, crowded_edges}, kind, n);
    }
    return *known == &NONE ? NULL : *known;
}

const gy_recipe *gy_best_r2r_recipe(gy_builder *b, const gy_kernels *k, gy_r2r r2r, int64_t n,
                                    gyre_algorithm algorithm) {
    static char kind;
    void **known = gy_memo(b, (gy_key){&kind, k, {n, algorithm, r2r.kind, r2r.orthogonal}, 0});
    if (!*known) {
        const gy_inner_transform under = gy_r2r_inner(r2r.kind, n);
        const gy_recipe *inner = under.kind == GYRE_R2R
                                     ? gy_best_r2r_recipe(b, k, under.r2r, n, algorithm)
                                     : gy_best_recipe(b, k, under.kind, under.n, algorithm, 0);
        const search s = {b, k, algorithm, false, 0};
        gy_recipe recipe = around(&s, GY_R2R, n, inner ? inner : &NONE, 5.0 * (double)n);
        recipe.r2r = r2r;
        *known = (void *)saved(&s, recipe);
    }
    return *known == &NONE ? NULL : *known;
}

const gy_recipe *gy_best_passes(gy_builder *b, const gy_kernels *k, int64_t n,
                                gyre_algorithm algorithm, int crowded_edges) {
    const gy_recipe *recipe = n > GY_MAX_TILE_LENGTH
                                  ? &NONE
                                  : passes(&(search){b, k, algorithm, false, crowded_edges}, n);
    return recipe == &NONE ? NULL : recipe;
}

bool gy_pass_is_matrix(const gy_recipe *recipe, int pass) {
    return recipe->all_matrices ||
           (recipe->method == GY_PASSES && !has_butterfly(recipe->kernels, recipe->radices[pass]));
}

void gy_describe_recipe(const gy_recipe *recipe, gy_text *text) {
    static const char *const NAMES[] = {
        [GY_RADER] = "Rader",           [GY_BLUESTEIN] = "Bluestein",
        [GY_REAL_RADER] = "real Rader", [GY_REAL_BLUESTEIN] = "real Bluestein",
        [GY_HALVED_R2C] = "halved",     [GY_HALVED_C2R] = "halved"};
    const gy_recipe *inner = recipe->inner;
    const char *name =
        recipe->method == GY_R2R ? gy_r2r_name(recipe->r2r.kind) : NAMES[recipe->method];
    if (name) {
        gy_text_printf(text, "%s %" PRId64 " as %" PRId64 " (", name, recipe->n, inner->n);
    }
    for (int i = 0; i < recipe->pass_count; i++) {
        gy_text_printf(text, "%s%s%s %d", i ? ", " : "",
                       recipe->method == GY_REAL_PASS ? "real " : "",
                       gy_pass_is_matrix(recipe, i) ? "matrix" : "radix", recipe->radices[i]);
    }
    if (inner && (inner->n > 1 || !recipe->pass_count)) {
        gy_text_printf(text, "%s", recipe->pass_count ? ", " : "");
        gy_describe_recipe(inner, text);
    } else if (!recipe->pass_count) {
        gy_text_printf(text, "copy");
    }
    gy_text_printf(text, "%s", name ? ")" : "");
}
