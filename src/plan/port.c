/* Builds ports, and evaluates their factors. */
#include "plan/port.h"

#include <math.h>
#include <string.h>

void gy_add_segment(gy_tables *tables, gy_port *port, gy_segment segment) {
    gy_complex *constant = &segment.factors.constant;
    constant->re = constant->re == 0 && constant->im == 0 ? 1 : constant->re;
    if (!port->segments) {
        port->segments = gy_temporary(tables, GY_MAX_SEGMENTS * sizeof segment);
    }
    if (segment.count > 0) {
        port->segments[port->segment_count++] = segment;
    }
}

gy_factors gy_coarse_factors(const gy_factors *factors, int64_t chunk) {
    return (gy_factors){.constant = {1, 0},
                        .sign = factors->sign,
                        .order = factors->order,
                        .power = {0, factors->power.step * chunk}};
}

gy_factor_cursor gy_first_factor(gy_tables *tables, const gy_factors *factors, bool is_store) {
    const int64_t order = factors->order;
    if (!order) {
        const double root_two = is_store ? 2 / M_SQRT2 : M_SQRT2;
        return (gy_factor_cursor){
            .constant = gy_scaled(factors->constant, factors->has_root_two ? root_two : 1)};
    }
    return (gy_factor_cursor){.roots = gy_roots_of(tables, order),
                              .constant = factors->constant,
                              .sign = factors->sign,
                              .power = factors->power.first % order,
                              .step = factors->power.step % order,
                              .curve = factors->curve % order};
}

gy_key gy_factors_key(const void *kind, const gy_factors *factors, int64_t count) {
    gy_key key = {.kind = kind,
                  .numbers = {factors->sign * factors->order, 2 * count + factors->has_root_two,
                              factors->power.first, factors->power.step, factors->curve},
                  .scale = factors->constant.re};
    memcpy(&key.numbers[5], &factors->constant.im, sizeof factors->constant.im);
    return key;
}
