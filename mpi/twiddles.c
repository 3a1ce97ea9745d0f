/* Multiplies (k0, j1) by exp(-+2 pi i k0 j1 / n) as the rows are read. */
#include "twiddles.h"

#include <stdlib.h>

#include "math/roots.h"

static gyre_status fill_factors(const problem *p, const box *part, void *factors) {
    const int64_t columns = p->lengths[LAST_AXIS];
    const int64_t n = p->lengths[p->first_axis] * columns;
    const int sign = p->direction == GYRE_FORWARD ? -1 : 1;
    void *tables = malloc(gy_roots_bytes(n));
    TRY(check_allocated(tables, "the roots of unity"));
    gy_roots roots;
    gy_roots_init(&roots, n, tables);
    for (int64_t row = 0, at = 0; row < part->count[p->first_axis]; row++) {
        for (int64_t column = 0; column < columns; column++, at++) {
            const gy_complex w = gy_root(&roots, (part->start[p->first_axis] + row) * column, sign);
            if (p->precision == GYRE_F64) {
                ((gy_complex *)factors)[at] = w;
            } else {
                ((float *)factors)[2 * at] = (float)w.re;
                ((float *)factors)[2 * at + 1] = (float)w.im;
            }
        }
    }
    free(tables);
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
