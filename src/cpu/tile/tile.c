/* Builds each tile's ops once, and copies them to wherever a tile is used. */
#include "cpu/tile/tile.h"

#include "cpu/cost.h"
#include "cpu/loop.h"

const gy_tile *gy_tile_of(gy_builder *b, const gy_recipe *recipe, int sign) {
    static char kind;
    void **known = gy_memo(b->tables, (gy_key){.kind = &kind, .object = recipe, .numbers = {sign}});
    if (!*known) {
        gy_tile *tile = gy_temporary(b->tables, sizeof *tile);
        *tile = (gy_tile){.recipe = recipe, .sign = sign, .gain = 1};
        const gy_list_mark mark = gy_list_open(b);
        recipe->build(b, tile);
        tile->list = gy_list_close(b, mark, false);
        *known = tile;
    }
    return *known;
}

/* Tiles that fit the first cache together can be one array to each pass. */
static bool pass_together(const gy_tile *tile, int copies) {
    const gy_recipe *recipe = tile->recipe;
    return recipe->method == GY_PASSES && !recipe->inner && tile->block == recipe->n &&
           copies * tile->size <= GY_L1_BYTES / 2;
}

ptrdiff_t gy_tile_stride(const gy_tile *tile, int copies) {
    const bool apart = copies > 1 && !pass_together(tile, copies) && tile->size % 512 == 0;
    return tile->size + (apart ? gy_element_bytes(tile->recipe->kernels) : 0);
}

static gy_ref moved(gy_ref ref, gy_ref tile, ptrdiff_t scratch) {
    return ref.slot == GY_SCRATCH ? gy_ref_plus(ref, scratch) : gy_ref_plus(tile, ref.offset);
}

/* The loop over a long tile's parts holds the last pass too. */
static gy_op *copied_body(gy_builder *b, const gy_op *body, int skipped_edges) {
    const gy_list_mark mark = gy_list_open(b);
    for (; body->run; body++) {
        if (!(body->edges & skipped_edges)) {
            *gy_emit(b, NULL, GY_TILE, GY_TILE, 0) = *body;
        }
    }
    return gy_list_close(b, mark, true).ops;
}

void gy_emit_tiles(gy_builder *b, const gy_tile *tile, gy_ref at, int copies, ptrdiff_t stride,
                   int skipped_edges) {
    const int together = stride == tile->size && pass_together(tile, copies) ? copies : 1;
    const ptrdiff_t scratch = gy_scratch(b, tile->list.scratch).offset;
    for (int copy = 0; copy < copies; copy += together, at.offset += stride) {
        for (const gy_op *model = tile->list.ops; model->run; model++) {
            if (model->edges & skipped_edges) {
                continue;
            }
            const bool has_parts = skipped_edges && model->run == gy_run_loop &&
                                   model->loop.last == model->loop.body && !model->loop.ordered;
            gy_op *body = has_parts ? copied_body(b, model->loop.body, skipped_edges) : NULL;
            gy_op *op = gy_emit(b, NULL, at, at, 0);
            *op = *model;
            if (has_parts) {
                op->loop.body = op->loop.last = body;
                op->cycles = (float)((double)op->loop.count * gy_list_cycles(body));
            }
            op->src = moved(op->src, at, scratch);
            op->dst = moved(op->dst, at, scratch);
            op->src_imag = moved(op->src_imag, at, scratch);
            op->dst_imag = moved(op->dst_imag, at, scratch);
            op->edges = 0;
            if (op->run == gy_run_loop) {
                op->loop.scratch_offset += scratch;
            } else if (together > 1) {
                op->pass.outer.count *= together;
                op->iterations *= together;
                op->cycles *= (float)together;
            }
        }
    }
    b->scratch = scratch;
}

const int32_t *gy_keep_positions(gy_builder *b, const int32_t *positions, int64_t count, int step) {
    static char kind;
    void **known =
        gy_memo(b->tables, (gy_key){.kind = &kind, .object = positions, .numbers = {count, step}});
    if (!*known) {
        int32_t *kept = *known = gy_keep(b->tables, (size_t)count * sizeof *kept);
        for (int64_t i = 0; i < count; i++) {
            kept[i] = positions[i * step];
        }
    }
    return *known;
}

int32_t *gy_new_positions(gy_builder *b, int64_t count) {
    return gy_temporary(b->tables, (size_t)count * sizeof(int32_t));
}

void gy_set_element(const gy_tile *tile, int32_t *positions, int64_t index, ptrdiff_t position) {
    positions[2 * index] = (int32_t)position;
    positions[2 * index + 1] = (int32_t)position + tile->recipe->kernels->vector_bytes;
}

gy_op *gy_emit_tile_op(gy_builder *b, gy_kernel kernel, gy_ref at, int64_t count,
                       const int32_t *positions, const void *factors) {
    gy_op *op = gy_emit(b, kernel, at, at, gy_moving_cycles(count));
    op->table = positions;
    op->tile = (gy_tile_args){count, factors};
    return op;
}

void gy_emit_tile_zeros(gy_builder *b, const gy_tile *tile, gy_ref at, const int32_t *positions,
                        int64_t count, int step) {
    if (count) {
        gy_emit_tile_op(b, tile->recipe->kernels->tile->zero, at, count,
                        gy_keep_positions(b, positions, count, step), NULL);
    }
}
