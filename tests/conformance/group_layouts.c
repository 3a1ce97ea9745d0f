/* Layouts that have ways of their own: channels, strided and reversed rows, and arrays that are
 * transposed where they lie. */
#include "check.h"

static void draw_options(test_case *c, rng *r) {
    if (one_in(r, 3))
        case_draw_scaling(c, r);
    c->options.threads = one_in(r, 4) ? 2 : 1;
    case_draw_r2r_kinds(c, r);
    case_draw_memory(c, r);
}

/* Stereo to eight channels, along one axis or two. */
static void submit_channels(int variant, int64_t n, int channels, rng *r) {
    shape s = {draw(r, 1, 5), {n}, channels};
    if (n <= 512 && one_in(r, 3))
        s = (shape){draw(r, 1, 2), {draw(r, 2, 40), n}, channels};
    test_case c = case_packed(variant, s);
    c.in_place = one_in(r, 3);
    draw_options(&c, r);
    submit_case(&c);
}

/* Rows or planes, of which a side takes every `step`th element of each row. */
static void submit_strided(int variant, int64_t n, int step, rng *r) {
    shape s = {draw(r, 1, 20), {n}, 1};
    if (n <= 512 && one_in(r, 2))
        s = (shape){draw(r, 1, 5), {draw(r, 2, 40), n}, 1};
    test_case c = case_packed(variant, s);
    const int sides = draw(r, 1, 3);
    const int last = c.problem.rank - 1;
    for (side which = INPUT; which <= OUTPUT; which++)
        for (int axis = 0; axis <= last + c.problem.loop_rank && sides >> which & 1; axis++)
            *case_stride(&c, which, axis) *= axis == last ? step : abs(step);
    if (c.problem.loop_rank && one_in(r, 4))
        c.problem.loops[0] = (gyre_dim){c.problem.loops[0].n, -c.problem.loops[0].in_stride,
                                        -c.problem.loops[0].out_stride};
    c.in_place = sides == 3 && !case_is_halved(&c) && one_in(r, 2);
    draw_options(&c, r);
    submit_case(&c);
}

/* Squares of vectors, in place, with `rank` of the sides transformed on the way. */
static void submit_transposition(int64_t n, int64_t vector, int rank, rng *r) {
    const gyre_kind kind = one_in(r, 3) ? GYRE_R2R : GYRE_C2C;
    test_case c = case_packed(
        variant_of(kind, (gyre_precision)draw(r, 0, 1), (gyre_direction)draw(r, 0, 1)), (shape){0});
    const int64_t row = n * vector + draw(r, 0, 1) * draw(r, 1, 5);
    const gyre_dim axes[] = {{n, row, vector},
                             {n, vector, row},
                             {vector, 1, 1},
                             {n < 100 ? draw(r, 1, 3) : 1, n * row, n * row}};
    for (int i = 0; i < COUNT(axes); i++)
        *(i < rank ? &c.problem.dims[c.problem.rank++] : &c.problem.loops[c.problem.loop_rank++]) =
            axes[i];
    c.in_place = true;
    if (kind == GYRE_C2C && one_in(r, 3)) {
        c.options.layout = GYRE_SPLIT;
        c.crossed = one_in(r, 3);
    }
    draw_options(&c, r);
    submit_case(&c);
}

static void submit_long_in_place(int64_t n, gyre_precision precision, rng *r) {
    test_case c = case_packed(variant_of(GYRE_C2C, precision, (gyre_direction)draw(r, 0, 1)),
                              (shape){1, {n}, 1});
    c.in_place = true;
    c.signal = SIGNAL_PRODUCT;
    draw_options(&c, r);
    submit_case(&c);
}

void group_layouts(void) {
    rng r = {.seed = settings.seed};
    static const int64_t lengths[] = {4, 7, 16, 32, 48, 64, 100, 256, 441, 512, 1000, 1024, 4096};
    static const int steps[] = {-3, -2, -1, 1, 2, 3, 4, 5, 8, 9};
    for (int i = 0; i < COUNT(lengths); i++)
        for (int variant = 0; variant < VARIANTS_WITH_R2R; variant++) {
            for (int channels = 2; channels <= 8; channels++)
                submit_channels(variant, lengths[i], channels, &r);
            for (int j = 0; j < COUNT(steps); j++)
                submit_strided(variant, lengths[i], steps[j], &r);
        }

    static const int64_t sides[] = {15, 16, 17, 31, 32, 33, 64, 100, 129, 300};
    static const int64_t vectors[] = {1, 1, 1, 2, 3, 4, 37};
    for (int i = 0; i < COUNT(sides); i++)
        for (int j = 0; j < COUNT(vectors); j++)
            for (int rank = 0; rank <= 3 && sides[i] * vectors[j] < 2000; rank++)
                submit_transposition(sides[i], vectors[j], rank, &r);
    submit_transposition(16, 1100, 0, &r);

    /* Squares, and small multiples of them. */
    static const int64_t squarish[] = {1 << 20, 1 << 21,   3 << 18,
                                       1000000, 729 * 729, 7 * 330 * 330};
    for (int i = 0; i < COUNT(squarish); i++)
        for (gyre_precision precision = GYRE_F32; precision <= GYRE_F64; precision++)
            submit_long_in_place(squarish[i], precision, &r);
}
