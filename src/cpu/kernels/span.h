/* What the kernels that work along one line share. */
#ifndef GYRE_CPU_KERNELS_SPAN_H
#define GYRE_CPU_KERNELS_SPAN_H

#include "cpu/kernels/split.h"

typedef struct span {
    int64_t first, count;
    const char *src, *src_imag;
    char *dst, *dst_imag;
    ptrdiff_t src_stride, dst_stride;
} span;

/* The part of the line that this call works on. */
INLINE span span_of(const gy_op *op, const gy_frame *frame) {
    const gy_line_args *line = &op->line;
    const int64_t first = frame->index * line->chunk;
    const int64_t left = line->count - first;
    return (span){first,
                  line->chunk && line->chunk < left ? line->chunk : left,
                  gy_at(frame, op->src) + first * line->src_strides[0],
                  gy_at(frame, op->src_imag) + first * line->src_strides[1],
                  gy_at(frame, op->dst) + first * line->dst_strides[0],
                  gy_at(frame, op->dst_imag) + first * line->dst_strides[1],
                  line->src_strides[0],
                  line->dst_strides[0]};
}

#endif
