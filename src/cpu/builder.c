/* Adds ops to the open lists. */
#include "cpu/builder.h"

#include <string.h>

#include "cpu/loop.h"

gy_ref gy_scratch(gy_builder *b, int64_t bytes) {
    const gy_ref ref = {b->scratch, GY_SCRATCH};
    b->scratch = gy_aligned_size(b->tables, b->scratch + bytes);
    b->scratch_peak = b->scratch > b->scratch_peak ? b->scratch : b->scratch_peak;
    return ref;
}

gy_op *gy_emit(gy_builder *b, gy_kernel kernel, gy_ref src, gy_ref dst, double cycles) {
    if (b->op_count == b->op_capacity) {
        b->op_capacity = b->op_capacity ? 4 * b->op_capacity : 32;
        gy_op *ops = gy_temporary(b->tables, (size_t)b->op_capacity * sizeof *ops);
        if (b->op_count) {
            memcpy(ops, b->ops, (size_t)b->op_count * sizeof *ops);
        }
        b->ops = ops;
    }
    gy_op *op = &b->ops[b->op_count++];
    memset(op, 0, sizeof *op);
    op->run = kernel;
    op->src = op->src_imag = src;
    op->dst = op->dst_imag = dst;
    op->cycles = (float)cycles;
    return op;
}

gy_op *gy_emit_arrays(gy_builder *b, gy_kernel kernel, gy_array src, gy_array dst, double cycles) {
    gy_op *op = gy_emit(b, kernel, src.re, dst.re, cycles);
    op->src_imag = src.im;
    op->dst_imag = dst.im;
    return op;
}

gy_list_mark gy_list_open(gy_builder *b) {
    const gy_list_mark mark = {b->op_count, b->scratch, b->scratch_peak};
    b->scratch = b->scratch_peak = 0;
    return mark;
}

gy_list gy_list_close(gy_builder *b, gy_list_mark mark, bool keep) {
    gy_emit(b, NULL, (gy_ref){0}, (gy_ref){0}, 0);
    const size_t bytes = (size_t)(b->op_count - mark.op_count) * sizeof(gy_op);
    const gy_list list = {keep ? gy_keep(b->tables, bytes) : gy_temporary(b->tables, bytes),
                          b->scratch_peak};
    memcpy(list.ops, b->ops + mark.op_count, bytes);
    /* Passes step through their table whether or not they have one, which NULL does not allow. */
    for (gy_op *op = list.ops; op->run; op++) {
        op->table = op->table ? op->table : list.ops;
    }
    b->op_count = mark.op_count;
    b->scratch = mark.scratch;
    b->scratch_peak = mark.scratch_peak;
    return list;
}

/* Parts that share a slot keep their distance, so interleaved arrays are still seen as such. */
static gy_array rebound(gy_array array, gy_slot re, gy_slot im) {
    if (array.im.slot == array.re.slot) {
        return (gy_array){{0, re}, {array.im.offset - array.re.offset, re}};
    }
    return (gy_array){{0, re}, {0, im}};
}

gy_loop gy_loop_open(gy_builder *b, int64_t count, gy_array *src, ptrdiff_t src_step, gy_array *dst,
                     ptrdiff_t dst_step) {
    gy_loop loop = {
        .src = *src, .dst = *dst, .count = count, .src_step = src_step, .dst_step = dst_step};
    if (count > 1) {
        loop.mark = gy_list_open(b);
        *src = rebound(loop.src, GY_SRC, GY_SRC_IMAG);
        *dst = rebound(loop.dst, GY_DST, GY_DST_IMAG);
    }
    return loop;
}

void gy_loop_begin_last(gy_builder *b, gy_loop *loop) {
    loop->body = gy_list_close(b, loop->mark, true);
    loop->mark = gy_list_open(b);
}

void gy_loop_close(gy_builder *b, const gy_loop *loop) {
    if (loop->count == 1) {
        return;
    }
    const gy_list last = gy_list_close(b, loop->mark, true);
    const gy_list body = loop->body.ops ? loop->body : last;
    const double cycles = (double)loop->count * gy_list_cycles(body.ops);
    gy_emit_arrays(b, gy_run_loop, loop->src, loop->dst, cycles)->loop =
        (gy_loop_args){.count = loop->count,
                       .src_step = loop->src_step,
                       .dst_step = loop->dst_step,
                       .body = body.ops,
                       .last = last.ops,
                       .scratch_offset = b->scratch,
                       .scratch_size = body.scratch > last.scratch ? body.scratch : last.scratch,
                       .threads = 1,
                       .ordered = loop->ordered};
}
