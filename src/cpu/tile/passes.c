/* Cooley-Tukey passes within a tile: in place, decimating in frequency, depth first.
 *
 * All butterflies are forward ones. Leg s of a forward butterfly is leg -s of an inverse one, so
 * the direction is only a matter of twiddles and of output positions. */
#include "cpu/tile/passes.h"

#include <string.h>

#include "cpu/cost.h"

typedef struct walk {
    gy_builder *b;
    const gy_tile *tile;
    const char *spectrum; /* of a convolution */
    bool has_extra;
} walk;

static int64_t length_at(const gy_recipe *recipe, int pass) {
    int64_t length = recipe->n;
    for (int i = 0; i < pass; i++) {
        length /= recipe->radices[i];
    }
    return length;
}

static int digit_in_leg(int leg, int radix, int sign) {
    return sign < 0 || leg == 0 ? leg : radix - leg;
}

ptrdiff_t gy_position(const gy_tile *tile, int64_t j) {
    return (j + (tile->padded ? j / tile->block : 0)) * gy_element_bytes(tile->recipe->kernels);
}

void gy_set_loops(gy_op *op, gy_level inner, gy_level outer) {
    outer.src -= (inner.count - 1) * inner.src;
    outer.dst -= (inner.count - 1) * inner.dst;
    outer.table -= (inner.count - 1) * inner.table;
    op->iterations = (int)(inner.count * outer.count);
    op->pass.inner = inner;
    op->pass.outer = outer;
}

static void emit_piece(gy_builder *b, const gy_op *pass, gy_array src, gy_array dst,
                       const gy_level levels[2], double part) {
    gy_op *op = gy_emit_arrays(b, pass->run, src, dst, pass->cycles * part);
    op->table = pass->table;
    op->pass = pass->pass;
    gy_set_loops(op, levels[0], levels[1]);
}

void gy_divide_pass(gy_builder *b, ptrdiff_t second_table_row) {
    enum { LEAST_CYCLES = 20000, PIECES = 16 };
    gy_op pass = b->ops[b->op_count - 1];
    /* A matrix pass has only one place to work in. */
    if (b->threads == 1 || pass.cycles < LEAST_CYCLES || pass.pass.radix) {
        return;
    }
    gy_level levels[2] = {pass.pass.inner, pass.pass.outer};
    levels[1].src += (levels[0].count - 1) * levels[0].src;
    levels[1].dst += (levels[0].count - 1) * levels[0].dst;
    levels[1].table += (levels[0].count - 1) * levels[0].table;
    const bool is_outer = levels[1].count > 1;
    gy_level *divided = &levels[is_outer];
    const int64_t count = divided->count;
    const int64_t piece = (count + PIECES - 1) / PIECES;
    pass.pass.table_step = piece * divided->table;
    pass.pass.second_table_step = is_outer ? piece * second_table_row : 0;
    b->op_count--;
    gy_array src = {pass.src, pass.src_imag};
    gy_array dst = {pass.dst, pass.dst_imag};
    gy_loop loop = gy_loop_open(b, (count + piece - 1) / piece, &src, piece * divided->src, &dst,
                                piece * divided->dst);
    divided->count = piece;
    emit_piece(b, &pass, src, dst, levels, (double)piece / (double)count);
    if (count % piece) {
        gy_loop_begin_last(b, &loop);
        divided->count = count % piece;
        emit_piece(b, &pass, src, dst, levels, (double)piece / (double)count);
    }
    gy_loop_close(b, &loop);
    b->ops[b->op_count - 1].edges = pass.edges;
}

const void *gy_pass_twiddles(gy_builder *b, const gy_tile *tile, int pass, double scale) {
    static char kind;
    const int radix = tile->recipe->radices[pass];
    const int64_t length = length_at(tile->recipe, pass);
    const int64_t butterflies = length / radix;
    void *table = NULL;
    if (gy_new_table(b->tables,
                     (gy_key){.kind = &kind,
                              .numbers = {length, radix, tile->sign, tile->recipe->n},
                              .scale = scale},
                     butterflies * (radix - 1) * b->complex_size, &table)) {
        const gy_roots *roots = gy_roots_of(b->tables, tile->recipe->n);
        const int64_t step = tile->recipe->n / length;
        for (int64_t leg = 1; leg < radix; leg++) {
            const int64_t k = step * digit_in_leg((int)leg, radix, tile->sign);
            gy_set_roots(b->tables, table, 2 * (leg - 1), 2 * ((int64_t)radix - 1), 1,
                         &(gy_root_run){roots, 0, k, butterflies, tile->sign, scale});
        }
    }
    return table;
}

void gy_set_matrix(gy_builder *b, const gy_kernels *k, gy_op *op, int radix) {
    static char kind;
    const int64_t half = radix / 2;
    const int rows = k->matrix_rows;
    void *table = NULL;
    if (gy_new_table(b->tables, (gy_key){.kind = &kind, .numbers = {radix, rows}},
                     (half + rows) * half * b->complex_size, &table)) {
        const gy_roots *roots = gy_roots_of(b->tables, radix);
        for (int64_t first = 1, i = 0; first <= half; first += rows) {
            for (int64_t j = 1; j <= half; j++, i += rows) {
                for (int row = 0; row < rows; row++, i++) {
                    const gy_complex w = gy_root(roots, j * (first + row) % radix, 1);
                    gy_set_real(b->tables, table, i, w.re);
                    gy_set_real(b->tables, table, i + rows, w.im);
                }
            }
        }
    }
    op->pass.second_table = table;
    op->pass.radix = radix;
    op->dst = gy_scratch(b, radix * gy_element_bytes(k));
    b->scratch = op->dst.offset;
}

static gy_op *emit_pass(const walk *w, gy_passes *butterflies, int pass, int64_t start,
                        int64_t span) {
    const gy_recipe *recipe = w->tile->recipe;
    const gy_kernels *k = recipe->kernels;
    const int radix = recipe->radices[pass];
    const int64_t length = length_at(recipe, pass);
    const int64_t rest = length / radix;
    const int64_t count = span / radix;
    const bool is_matrix = gy_pass_is_matrix(recipe, pass);
    const double cycles =
        is_matrix ? gy_matrix_cycles(k, radix) : gy_butterfly_cycles(k, radix, rest > 1);
    const gy_ref at = gy_ref_plus(GY_TILE, gy_position(w->tile, start));
    gy_op *op = gy_emit(w->b, is_matrix ? k->matrix : (*butterflies)[radix], at, at,
                        cycles * (double)count);
    op->edges = (pass == 0 ? GY_FIRST_PASS : 0) | (rest == 1 ? GY_LAST_PASS : 0);
    op->pass.src_leg = gy_position(w->tile, rest);

    const ptrdiff_t element = gy_element_bytes(k);
    const ptrdiff_t row = rest > 1 ? (radix - 1) * w->b->complex_size : 0;
    const int64_t block = w->tile->block;
    if (length > block) {
        gy_set_loops(op, (gy_level){block, element, 0, row},
                     (gy_level){rest / block, gy_position(w->tile, block), 0, block * row});
    } else if (rest > 1) {
        gy_set_loops(op, (gy_level){rest, element, 0, row},
                     (gy_level){span / length, length * element, 0, 0});
    } else {
        gy_set_loops(op, (gy_level){count, radix * element, 0, 0},
                     (gy_level){1, span * element, 0, 0});
    }
    op->table = rest > 1 ? gy_pass_twiddles(w->b, w->tile, pass, 1) : NULL;
    if (is_matrix) {
        gy_set_matrix(w->b, k, op, radix);
    }
    return op;
}

static void emit_extra_op(const walk *w, gy_kernel kernel, int radix) {
    gy_emit_tile_op(w->b, kernel, GY_TILE, radix, NULL, NULL)->dst.offset = w->tile->size;
}

static void emit_product(const walk *w, int pass, int64_t start, int64_t span) {
    const gy_kernels *k = w->tile->recipe->kernels;
    const int radix = w->tile->recipe->radices[pass];
    if (w->has_extra && start == 0) {
        emit_extra_op(w, k->tile->sum_extra, radix);
    }
    gy_op *op = emit_pass(w, k->convolve, pass, start, span);
    op->table = w->spectrum + start * w->b->complex_size;
    op->pass.inner.table = radix * w->b->complex_size;
    op->cycles *= 2;
    if (w->has_extra && start == 0) {
        emit_extra_op(w, k->tile->add_extra, radix);
    }
}

static void emit_move(gy_builder *b, const gy_tile *inner, gy_ref from, gy_ref to, bool inwards) {
    static char kind;
    const int64_t n = inner->recipe->n;
    void **known =
        gy_memo(b->tables, (gy_key){.kind = &kind, .object = inner, .numbers = {inwards}});
    if (!*known) {
        int32_t *pairs = *known = gy_keep(b->tables, (size_t)n * 2 * sizeof(int32_t));
        for (int64_t j = 0; j < n; j++) {
            pairs[2 * j + !inwards] = (int32_t)(j * gy_element_bytes(inner->recipe->kernels));
            pairs[2 * j + inwards] = inwards ? inner->in[2 * j] : inner->out[2 * j];
        }
    }
    gy_emit_tile_op(b, inner->recipe->kernels->tile->move, from, n, *known, NULL)->dst = to;
}

/* The parts that no radix divides go through a tile of their own, one after another. */
static void emit_inner(const walk *w, int64_t start, int64_t span) {
    gy_builder *b = w->b;
    const gy_tile *inner = gy_tile_of(b, w->tile->recipe->inner, w->tile->sign);
    const ptrdiff_t step = inner->recipe->n * gy_element_bytes(inner->recipe->kernels);
    gy_array part = gy_interleaved(b, gy_ref_plus(GY_TILE, gy_position(w->tile, start)));
    gy_array same = part;
    gy_loop loop = gy_loop_open(b, span / inner->recipe->n, &part, step, &same, step);
    loop.ordered = true;
    const gy_ref room = gy_scratch(b, inner->size);
    emit_move(b, inner, part.re, room, true);
    gy_emit_tiles(b, inner, room, 1, 0, 0);
    emit_move(b, inner, room, part.re, false);
    b->scratch = room.offset;
    gy_loop_close(b, &loop);
}

/* The passes from `pass` on, for `span` elements from `start`. */
static void emit_passes(const walk *w, int pass, int64_t start, int64_t span) {
    const gy_recipe *recipe = w->tile->recipe;
    const gy_kernels *k = recipe->kernels;
    if (pass == recipe->pass_count) {
        if (recipe->inner) {
            emit_inner(w, start, span);
        }
        return;
    }
    const int64_t rest = length_at(recipe, pass + 1);
    if (rest == 1 && w->spectrum) {
        emit_product(w, pass, start, span);
        return;
    }
    emit_pass(w, rest == 1 ? k->last : k->middle, pass, start, span);
    const int64_t part = span > w->tile->block ? rest : span;
    if (pass == 0 && !w->spectrum && w->tile->size > GY_L2_BYTES / 4 && part < span) {
        /* As loops, which threads can divide. */
        gy_divide_pass(w->b, 0);
        gy_array at = {GY_TILE, GY_TILE};
        gy_array same = at;
        const ptrdiff_t step = gy_position(w->tile, part);
        const gy_loop loop = gy_loop_open(w->b, span / part, &at, step, &same, step);
        emit_passes(w, 1, 0, part);
        gy_loop_close(w->b, &loop);
        return;
    }
    for (int64_t first = start; first < start + span; first += part) {
        emit_passes(w, pass + 1, first, part);
    }
    if (w->spectrum) {
        emit_pass(w, k->back, pass, start, span);
    }
}

static void lay_out(gy_builder *b, gy_tile *tile) {
    const gy_recipe *recipe = tile->recipe;
    const int64_t n = recipe->n;
    const ptrdiff_t element = gy_element_bytes(recipe->kernels);
    const int last = recipe->pass_count - !recipe->inner;
    tile->block = n;
    for (int pass = 0; pass < last && tile->block * element > GY_L1_BYTES * 3 / 4; pass++) {
        tile->block /= recipe->radices[pass];
    }
    tile->padded = tile->block < n && tile->block * element % 1024 == 0;
    tile->size = gy_position(tile, n);

    tile->in = gy_new_positions(b, 2 * n + 2); /* with room for an extra number */
    for (int64_t first = 0; first < n; first += tile->block) {
        const ptrdiff_t start = gy_position(tile, first);
        for (int64_t j = 0; j < tile->block; j++) {
            gy_set_element(tile, tile->in, first + j, start + j * element);
        }
    }

    /* Output k lies where the input with its digits reversed did. */
    tile->out = gy_new_positions(b, 2 * n);
    gy_set_element(tile, tile->out, 0, 0);
    for (int64_t known = 1, pass = 0; known < n; pass++) {
        const bool is_inner = pass == recipe->pass_count;
        const int radix = is_inner ? (int)(n / known) : recipe->radices[pass];
        const ptrdiff_t stride = gy_position(tile, n / known / radix);
        for (int digit = 1; digit < radix; digit++) {
            const ptrdiff_t offset =
                digit_in_leg(digit, radix, is_inner ? -1 : tile->sign) * stride;
            for (int64_t i = 0; i < 2 * known; i++) {
                tile->out[2 * known * digit + i] = (int32_t)(tile->out[i] + offset);
            }
        }
        known *= radix;
    }
}

void gy_build_passes(gy_builder *b, gy_tile *tile) {
    lay_out(b, tile);
    emit_passes(&(walk){.b = b, .tile = tile}, 0, 0, tile->recipe->n);
}

gy_tile gy_convolution_tile(gy_builder *b, const gy_recipe *passes, const gy_step *step) {
    gy_tile tile = {.recipe = passes, .sign = -1, .gain = 1};
    lay_out(b, &tile);
    void *sequence = gy_temporary(b->tables, (size_t)(passes->n * b->complex_size));
    gy_fill_spectrum(b->tables, step, sequence, 1);
    char *spectrum = gy_keep(b->tables, (size_t)(passes->n * b->complex_size));
    const uint32_t element = (uint32_t)gy_element_bytes(passes->kernels);
    for (int64_t k = 0; k < passes->n; k++) {
        uint32_t index = (uint32_t)tile.out[2 * k] / element;
        index -= tile.padded ? index / (uint32_t)(tile.block + 1) : 0;
        memcpy(spectrum + index * b->complex_size, (char *)sequence + k * b->complex_size,
               (size_t)b->complex_size);
    }
    const gy_list_mark mark = gy_list_open(b);
    const bool has_extra = step->convolution.has_extra;
    emit_passes(&(walk){.b = b, .tile = &tile, .spectrum = spectrum, .has_extra = has_extra}, 0, 0,
                passes->n);
    tile.list = gy_list_close(b, mark, false);
    tile.out = tile.in;
    if (has_extra) {
        tile.out = memcpy(gy_new_positions(b, 2 * passes->n + 2), tile.in,
                          (size_t)passes->n * 2 * sizeof *tile.in);
        gy_set_element(&tile, tile.in, passes->n, tile.size);
        gy_set_element(&tile, tile.out, passes->n, tile.size + element);
        tile.size += 2 * (ptrdiff_t)element;
    }
    return tile;
}

gy_op *gy_emit_store_pass(gy_builder *b, const gy_tile *tile, gy_passes *kernels, gy_ref at,
                          gy_level groups, gy_array columns, ptrdiff_t stride) {
    const gy_recipe *recipe = tile->recipe;
    const int radix = recipe->radices[recipe->pass_count - 1];
    const int64_t count = recipe->n / radix;
    const double cycles = gy_butterfly_cycles(recipe->kernels, radix, true);
    gy_op *op = gy_emit_arrays(b, (*kernels)[radix], (gy_array){at, at}, columns,
                               cycles * (double)(count * groups.count));
    const gy_level butterflies = {count, 0, stride, sizeof(int32_t)};
    if (groups.count > 1) {
        gy_set_loops(op, groups, butterflies);
    } else {
        gy_set_loops(op, butterflies, groups);
    }
    op->table = gy_keep_positions(b, tile->out, count, 2);
    op->pass.dst_leg = -tile->sign * count * stride;
    op->pass.wrap = tile->sign < 0 ? 0 : recipe->n * stride;
    return op;
}
