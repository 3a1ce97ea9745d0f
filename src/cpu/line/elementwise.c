/* Adds copies and other element-wise work along a line. */
#include <math.h>
#include <stdlib.h>

#include "cpu/cost.h"
#include "cpu/line/line.h"

gy_view gy_scratch_line(gy_builder *b, int64_t count) {
    return (gy_view){gy_interleaved(b, gy_scratch(b, count * b->complex_size)), b->complex_size};
}

gy_view gy_any_contiguous(const gy_builder *b) {
    return (gy_view){gy_interleaved(b, (gy_ref){0, GY_SCRATCH}), b->complex_size};
}

/* Near the square root for very long lines, which keeps both tables of an untangling small. */
int64_t gy_chunk_of(int64_t count) {
    int64_t chunk = 1024;
    while (chunk * chunk < count) {
        chunk *= 2;
    }
    return count > 4 * chunk ? chunk : 0;
}

double gy_elementwise_cycles(const gy_builder *b, int64_t count, double operations) {
    const gy_kernels *k = b->widths[0];
    const double bytes = (double)(count * b->complex_size);
    return gy_vector_cycles(k, operations * bytes / k->vector_bytes) +
           gy_memory_cycles(bytes, 2 * bytes) + 2 * GY_OP_CYCLES;
}

void gy_emit_elementwise(gy_builder *b, gy_kernel kernel, gy_view src, gy_view dst,
                         const void *table, gy_line_args args) {
    args.chunk = gy_chunk_of(args.count);
    args.src_stride = src.stride;
    args.dst_stride = dst.stride;
    const int64_t pieces = args.chunk ? (args.count + args.chunk - 1) / args.chunk : 1;
    const gy_loop loop = gy_loop_open(b, pieces, &src.at, 0, &dst.at, 0);
    gy_op *op = gy_emit_arrays(b, kernel, src.at, dst.at,
                               gy_elementwise_cycles(b, args.count, 8) / (double)pieces);
    op->table = table;
    op->line = args;
    gy_loop_close(b, &loop);
}

void gy_emit_copy(gy_builder *b, gy_view src, gy_view dst, int64_t count, bool is_real) {
    const gy_line_kernels *kernels = b->widths[0]->line;
    gy_emit_elementwise(b, is_real ? kernels->copy_real : kernels->copy_complex, src, dst, NULL,
                        (gy_line_args){.count = count, .scale = 1});
}

void gy_emit_zeros(gy_builder *b, gy_view line, int64_t first, int64_t end) {
    if (first < end) {
        line.at = gy_array_plus(line.at, first * line.stride);
        gy_emit_elementwise(b, b->widths[0]->line->zero, line, line, NULL,
                            (gy_line_args){.count = end - first});
    }
}

void gy_stage_input(gy_builder *b, gy_line *line) {
    const bool is_real = gy_reads_reals(line);
    gy_view stage = gy_scratch_line(b, line->kind == GYRE_C2C ? line->n : line->n / 2 + 1);
    stage.stride = is_real ? b->real_size : b->complex_size;
    gy_emit_copy(b, line->src, stage, line->in_length, is_real);
    gy_emit_zeros(b, stage, line->in_length, gy_input_count(line));
    line->src = stage;
    line->in_length = gy_input_count(line);
    line->aliased = false;
    line->disposable = true;
}

/* A strided copy moves a whole cache line for each element. */
double gy_copy_cycles(const gy_builder *b, gy_view view, int64_t count) {
    if (view.stride == b->real_size || gy_is_contiguous(b, view)) {
        return gy_elementwise_cycles(b, count, 4);
    }
    const double bytes = fmin((double)llabs(view.stride), 256) * (double)count;
    return 2.0 * (double)count + gy_memory_cycles(bytes, 2 * bytes) + 2 * GY_OP_CYCLES;
}
