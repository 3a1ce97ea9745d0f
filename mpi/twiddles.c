/* Multiplies (k0, j1) by exp(-+2 pi i k0 j1 / n) as the rows are read. */
#include "twiddles.h"

#include <math.h>
#include <stdlib.h>

#include "math/extended.h"

typedef struct root {
    double re, im;
} root;

/* Root m is coarse[h] (1 + fine[l]), for m = h 2^bits + l. Leaving the 1 out of the fine ones keeps
 * their rounding out of the product. */
typedef struct roots {
    int bits;
    root *coarse, *fine;
} roots;

/* Free `coarse`, which is NULL if memory ran out. */
static roots make_roots(int64_t n, gyre_direction direction) {
    const double sign = direction == GYRE_FORWARD ? -1 : 1;
    roots r = {.bits = (int)log2((double)n) / 2};
    const int64_t coarse_count = (n >> r.bits) + 1;
    const int64_t fine_count = INT64_C(1) << r.bits;
    r.coarse = calloc((size_t)(coarse_count + fine_count), sizeof(root));
    if (!r.coarse) {
        return r;
    }
    r.fine = r.coarse + coarse_count;
    for (int64_t h = 0; h < coarse_count; h++) {
        const gy_extended_complex w = gy_extended_root(h << r.bits, n);
        r.coarse[h] = (root){w.re.high, sign * w.im.high};
    }
    for (int64_t l = 0; l < fine_count; l++) {
        const gy_extended_complex w = gy_extended_root(l, n);
        r.fine[l] = (root){gy_plus(w.re, gy_extend(-1)).high, sign * w.im.high};
    }
    return r;
}

static root root_at(const roots *r, int64_t m) {
    const root c = r->coarse[m >> r->bits];
    const root f = r->fine[m & ((INT64_C(1) << r->bits) - 1)];
    return (root){c.re + (c.re * f.re - c.im * f.im), c.im + (c.re * f.im + c.im * f.re)};
}

static gyre_status fill_factors(const problem *p, const box *part, void *factors) {
    const int64_t columns = p->lengths[LAST_AXIS];
    const roots r = make_roots(p->lengths[p->first_axis] * columns, p->direction);
    TRY(check_allocated(r.coarse, "the roots of unity"));
    for (int64_t row = 0, at = 0; row < part->count[p->first_axis]; row++) {
        for (int64_t column = 0; column < columns; column++, at++) {
            const root w = root_at(&r, (part->start[p->first_axis] + row) * column);
            if (p->precision == GYRE_F64) {
                ((root *)factors)[at] = w;
            } else {
                ((float *)factors)[2 * at] = (float)w.re;
                ((float *)factors)[2 * at + 1] = (float)w.im;
            }
        }
    }
    free(r.coarse);
    return GYRE_OK;
}

gyre_status plan_twiddled_rows(const problem *p, const box *part, const array *from,
                               const array *to, const gyre_options *options, gyre_plan *plan) {
    if (box_volume(part) == 0) {
        return GYRE_OK;
    }
    void *factors = malloc((size_t)(box_volume(part) * element_bytes(p, false)));
    TRY(check_allocated(factors, "the twiddle factors"));
    gyre_problem local = local_problem(p, part, 1U << LAST_AXIS, from, to);
    local.in_factors = (gyre_factors){
        .type = GYRE_COMPLEX_FACTORS,
        .values = factors,
        .strides = {1},
        .loop_strides = {part->count[p->first_axis] > 1 ? p->lengths[LAST_AXIS] : 0}};
    gyre_status status = fill_factors(p, part, factors);
    status = status == GYRE_OK ? from_gyre(gyre_plan_general(plan, &local, options)) : status;
    free(factors);
    return status;
}
