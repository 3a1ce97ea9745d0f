/* A copy has no passes, and its lines are pieces of the loop along which the output is densest.
 * The tile makes it a transposition if the input is densest along another. */
#include "gpu/plan/copy.h"

#include "gpu/plan/shape.h"

enum { LONGEST_PIECE = 32 };

void gy_gpu_add_copy(gy_batch *b) {
    gy_line_dim *loops = b->loops;
    gy_line_dim along = {.count = 1};
    if (b->loop_count) {
        along = loops[0];
        loops[0] = loops[--b->loop_count];
    }
    for (int i = 1; i < b->loop_count; i++) {
        if (llabs(loops[i].strides[GY_INPUT]) < llabs(loops[0].strides[GY_INPUT])) {
            const gy_line_dim denser = loops[i];
            loops[i] = loops[0];
            loops[0] = denser;
        }
    }
    gy_step *step = b->nest.steps;
    step->transform.n = step->load.length = step->store.length = along.count;
    for (int side = 0; side < 2; side++) {
        b->nest.ends[side].stride = along.strides[side];
        b->nest.ends[side].is_short = true;
    }
    int64_t piece = 1;
    while (piece < along.count && piece < LONGEST_PIECE) {
        piece *= 2;
    }
    gy_gpu_sweep sweep = gy_begin_sweep(b);
    gy_gpu_find_shape(b, 1, piece, false, &sweep.shape);
    sweep.shape.pass_count = sweep.shape.row_passes = 0;
    sweep.wanted = piece;
    gy_add_loops(b, &sweep, 0, sweep.sides[GY_INPUT].across);
    sweep.dims[sweep.dim_count++] =
        (gy_line_dim){.count = (along.count + piece - 1) / piece, .indices = {piece, piece}};
    gy_add_loops(b, &sweep, sweep.sides[GY_INPUT].across, b->loop_count);
    gy_emit_launch(b->emitter, &sweep);
}
