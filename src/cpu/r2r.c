/* The mathematics of the real-to-real kinds. */
#include "cpu/r2r.h"

#include <math.h>

gy_inner_transform gy_r2r_inner(gyre_r2r_kind kind, int64_t n) {
    switch (kind) {
    case GYRE_DCT1:
    case GYRE_DST1:
        return (gy_inner_transform){GYRE_R2C, {0}, gy_r2r_period(kind, n), 1};
    case GYRE_DCT3:
    case GYRE_DST3:
    case GYRE_FROM_HALFCOMPLEX:
        return (gy_inner_transform){GYRE_C2R, {0}, n, 1};
    case GYRE_DCT4:
    case GYRE_DST4:
        return n % 2 ? (gy_inner_transform){GYRE_R2R, {GYRE_HARTLEY, 0}, n, -1}
                     : (gy_inner_transform){GYRE_C2C, {0}, n / 2, -1};
    default:
        return (gy_inner_transform){GYRE_R2C, {0}, n, -1};
    }
}

double gy_end_weight(gy_r2r r2r, gy_side side) {
    if (!r2r.orthogonal) {
        return 1;
    }
    /* M_SQRT1_2 errs to the same side as M_SQRT2, which over many axes would add up. */
    return side == GY_INPUT ? M_SQRT2 : 1 / M_SQRT2;
}

/* With a = 2j+1 and b = 2k+1, the angle ab / 8n of a turn is abn / 8 plus ab / 8 modulo n, over n.
 * The first part is an odd eighth, which only decides signs, and it does so for a, b and n apart.
 */
gy_walk gy_walk_of(gyre_r2r_kind kind, int64_t n, gy_side side, int parity) {
    const int64_t half = (n + 1) / 2; /* modulo n */
    const bool is_sine = gy_is_sine(kind);
    gy_walk walk = {half * half - parity, 1 - 2 * parity, parity && !is_sine ? -1 : 1};
    if (side == GY_OUTPUT) {
        const int64_t way = (n % 4 == 1) == is_sine ? 1 : -1;
        walk.first = (1 - 4 * parity) * way * half;
        walk.step *= 2 * way;
        walk.sign *= n % 8 == 1 || n % 8 == (is_sine ? 3 : 7) ? 1 : -1;
    }
    return (gy_walk){(walk.first % n + n) % n, (walk.step + n) % n, walk.sign};
}

static double fourier_entry(gy_builder *b, gyre_r2r_kind kind, int64_t n, int64_t k, int64_t j) {
    const gy_complex w = gy_root(gy_roots_of(b, n), j * k % n, 1);
    if (kind == GYRE_HARTLEY) {
        return w.re + w.im;
    }
    const int64_t bin = kind == GYRE_TO_HALFCOMPLEX ? k : j;
    const bool is_doubled = kind == GYRE_FROM_HALFCOMPLEX && 2 * bin % n != 0;
    return (is_doubled ? 2 : 1) * (2 * bin <= n ? w.re : w.im);
}

double gy_r2r_entry(gy_builder *b, gy_r2r r2r, int64_t n, int64_t k, int64_t j) {
    /* How far the first input and output lie from the centre of symmetry, in half steps. */
    static const int OFFSETS[][2] = {
        [GYRE_DCT1] = {0, 0}, [GYRE_DCT2] = {1, 0}, [GYRE_DCT3] = {0, 1}, [GYRE_DCT4] = {1, 1},
        [GYRE_DST1] = {2, 2}, [GYRE_DST2] = {1, 2}, [GYRE_DST3] = {2, 1}, [GYRE_DST4] = {1, 1}};
    if (r2r.kind > GYRE_DST4) {
        return fourier_entry(b, r2r.kind, n, k, j);
    }
    const int64_t period = gy_r2r_period(r2r.kind, n);
    const int64_t from = 2 * j + OFFSETS[r2r.kind][GY_INPUT];
    const int64_t to = 2 * k + OFFSETS[r2r.kind][GY_OUTPUT];
    const gy_complex w = gy_root(gy_roots_of(b, 4 * period), from * to % (4 * period), 1);
    return (gy_is_sine(r2r.kind) ? w.im : w.re) *
           (from % period ? 2 : gy_end_weight(r2r, GY_INPUT)) *
           (to % period ? 1 : gy_end_weight(r2r, GY_OUTPUT));
}
