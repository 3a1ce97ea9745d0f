/* Moves tiles to and from the caller's arrays. */
#include "cpu/stages/transfer.h"

#include "cpu/cost.h"

/* Far enough ahead to hide a miss, near enough that the rows do not evict each other. */
enum { PREFETCH_ELEMENTS = 8 };

gy_access gy_access_of(const gy_builder *b, const gy_batch_view *side) {
    const bool interleaved = !side->is_real && gy_is_interleaved(b, side->view.at);
    if (interleaved && side->lane_stride == b->complex_size) {
        return GY_PAIRS;
    }
    if (side->lane_stride == b->real_size) {
        return GY_COLUMNS;
    }
    const ptrdiff_t contiguous = interleaved ? b->complex_size : b->real_size;
    return side->view.stride == contiguous ? GY_ROWS : GY_SCATTERED;
}

double gy_transfer_cycles(const gy_builder *b, const gy_kernels *k, const gy_batch_view *side,
                          int64_t count) {
    const gy_access access = gy_access_of(b, side);
    int64_t vectors = side->is_real ? count : 2 * count;
    double work = k->tuning->column;
    if (access == GY_ROWS) {
        work = (k->tuning->row + gy_transposing_work(k)) *
               (vectors < k->lanes ? k->tuning->partial_square : 1);
        vectors = (vectors + k->lanes - 1) / k->lanes * k->lanes;
    } else if (access == GY_SCATTERED) {
        work = k->tuning->lane * (1 + k->lanes);
    }
    return gy_work_cycles(k, work * (double)vectors);
}

typedef struct transfer {
    const gy_tiles *tiles;
    bool gathering;
    gy_transfer_args args;
} transfer;

static void emit_part(gy_builder *b, const transfer *t, gy_kernel kernel, gy_ref array,
                      const int32_t *positions) {
    const gy_ref at = t->tiles->at;
    gy_op *op = gy_emit(b, kernel, t->gathering ? array : at, t->gathering ? at : array,
                        gy_moving_cycles(t->args.count * t->args.groups));
    op->table = positions;
    op->transfer = t->args;
    const gy_kernels *k = t->tiles->tile->recipe->kernels;
    if (kernel == k->gather->rows || kernel == k->scatter->rows) {
        op->iterations = (int)(t->args.count / k->lanes) * t->args.groups;
    }
}

static void emit_range(gy_builder *b, transfer t, const gy_batch_view *side,
                       const int32_t *positions, bool conjugate) {
    const gy_kernels *k = t.tiles->tile->recipe->kernels;
    const gy_transfer_kernels *kernels = t.gathering ? k->gather : k->scatter;
    const gy_array at = side->view.at;
    const bool interleaved = !side->is_real && gy_is_interleaved(b, at);
    const gy_access access = conjugate ? GY_SCATTERED : gy_access_of(b, side);
    t.args.lanes = t.tiles->lanes;
    t.args.groups = t.tiles->groups;
    t.args.position_step = side->is_real ? 1 : 2;
    t.args.element_stride = side->view.stride;
    t.args.lane_stride = side->lane_stride;
    t.args.tile_stride = t.tiles->stride;
    t.args.prefetch = t.tiles->is_cold ? PREFETCH_ELEMENTS * side->view.stride : 0;
    if (conjugate && interleaved && side->lane_stride == -b->complex_size &&
        t.args.lanes == k->lanes) {
        emit_part(b, &t, kernels->mirrored_pairs, at.re, positions);
    } else if (access == GY_PAIRS) {
        emit_part(b, &t, kernels->pairs, at.re, positions);
    } else if (access == GY_ROWS && interleaved) {
        t.args.count *= 2;
        t.args.position_step = 1;
        emit_part(b, &t, kernels->rows, at.re, positions);
    } else {
        const gy_kernel by_access[] = {[GY_COLUMNS] = kernels->columns,
                                       [GY_ROWS] = kernels->rows,
                                       [GY_SCATTERED] = kernels->scattered};
        emit_part(b, &t, by_access[access], at.re, positions);
        if (!side->is_real) {
            t.args.scale *= conjugate ? -1 : 1;
            emit_part(b, &t, by_access[access], at.im, positions + 1);
        }
    }
}

static void emit_transfer(gy_builder *b, transfer t, const gy_batch_view *side,
                          const int32_t *positions, bool mirrored) {
    const int64_t count = t.args.count;
    const int64_t direct = mirrored ? count / 2 + 1 : count;
    positions = gy_keep_positions(b, positions, side->is_real ? count : 2 * count, 1);
    t.args.count = direct;
    emit_range(b, t, side, positions, false);
    if (direct < count) {
        const ptrdiff_t start =
            (count - direct) * side->view.stride - 2 * t.tiles->first_lane * side->lane_stride;
        const gy_batch_view mirror = {
            {gy_array_plus(side->view.at, start), -side->view.stride}, -side->lane_stride, false};
        t.args.count = count - direct;
        t.args.drift = -2 * t.tiles->lanes_per_index * side->lane_stride;
        emit_range(b, t, &mirror, positions + 2 * direct, true);
    }
}

void gy_emit_gather(gy_builder *b, const gy_tiles *tiles, const gy_batch_view *side, int64_t count,
                    bool mirrored, double scale) {
    const transfer t = {tiles, true, {.count = count, .scale = scale * tiles->tile->gain}};
    emit_transfer(b, t, side, tiles->tile->in, mirrored);
}

void gy_emit_scatter(gy_builder *b, const gy_tiles *tiles, const gy_batch_view *side, int64_t count,
                     bool mirrored) {
    const transfer t = {tiles, false, {.count = count, .scale = 1}};
    emit_transfer(b, t, side, tiles->tile->out, mirrored);
}

static void *root_powers(gy_builder *b, int64_t order, int sign, int64_t step, int64_t count) {
    static char kind;
    void *table = NULL;
    if (gy_new_table(b->tables, (gy_key){.kind = &kind, .numbers = {order, sign, step, count}},
                     count * (int64_t)sizeof(gy_complex), &table)) {
        const gy_roots *roots = gy_roots_of(b->tables, order);
        for (int64_t i = 0; i < count; i++) {
            ((gy_complex *)table)[i] = gy_root(roots, i * step, sign);
        }
    }
    return table;
}

static gy_transpose_args transpose_tables(gy_builder *b, const gy_tile *tile, int64_t rows,
                                          int64_t order) {
    static char kind;
    const gy_kernels *k = tile->recipe->kernels;
    const int lanes = k->lanes;
    const int sign = tile->sign;
    const int64_t count = tile->recipe->outputs;
    const int64_t groups = (rows + lanes - 1) / lanes;
    const int64_t blocks = (count + lanes - 1) / lanes;
    void *by_column = NULL;
    const bool is_new = gy_new_table(
        b->tables, (gy_key){.kind = &kind, .object = k, .numbers = {order, sign, rows, count}},
        (groups * lanes + blocks) * gy_element_bytes(k), &by_column);
    void *by_block = (char *)by_column + groups * lanes * gy_element_bytes(k);
    for (int lane = 0; lane < lanes && is_new; lane++) {
        const gy_roots *roots = gy_roots_of(b->tables, order);
        const int offset = gy_transform_in_lane(k, lane);
        for (int64_t group = 0; group < groups; group++) {
            const int64_t column = group * lanes + offset;
            for (int i = 0; i < lanes; i++) {
                const gy_complex w = gy_root(roots, column < rows ? column * i : 0, sign);
                gy_set_lane(b, by_column, group * lanes + i, lanes, lane, w);
            }
        }
        for (int64_t block = 0; block < blocks; block++) {
            const int64_t first = block < blocks - 1 ? block * lanes : count - lanes;
            gy_set_lane(b, by_block, block, lanes, lane,
                        gy_root(roots, offset * first % order, sign));
        }
    }
    const int bits = (64 - __builtin_clzll((unsigned long long)order)) / 2;
    const void *coarse = root_powers(b, order, sign, INT64_C(1) << bits, ((order - 1) >> bits) + 1);
    return (gy_transpose_args){.count = count,
                               .fine_bits = bits,
                               .by_column = by_column,
                               .by_block = by_block,
                               .coarse_roots = coarse,
                               .fine_roots = root_powers(b, order, sign, 1, INT64_C(1) << bits)};
}

void gy_emit_transpose(gy_builder *b, const gy_tiles *tiles, gy_ref at, gy_batch rows,
                       int64_t order) {
    const gy_transpose_args tables = transpose_tables(b, tiles->tile, rows.count, order);
    gy_op *op = gy_emit(b, tiles->tile->recipe->kernels->transpose, tiles->at, at,
                        gy_moving_cycles(2 * tables.count));
    op->table = gy_keep_positions(b, tiles->tile->out, 2 * tables.count, 1);
    op->transpose = tables;
    op->transpose.lanes = tiles->lanes;
    op->transpose.row_stride = rows.dst;
    op->transpose.first_column = tiles->first_lane;
    op->transpose.columns_per_index = tiles->lanes_per_index;
}
