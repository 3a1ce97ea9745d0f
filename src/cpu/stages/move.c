/* Adds copies and other element-wise work along a line. */
#include "cpu/stages/move.h"

#include <math.h>
#include <stdlib.h>

#include "cpu/cost.h"

/* Near the square root for very long lines, which keeps both tables of an untangling small. */
int64_t gy_chunk_of(int64_t count) {
    int64_t chunk = 1024;
    while (chunk * chunk < count) {
        chunk *= 2;
    }
    return count > 4 * chunk ? chunk : 0;
}

double gy_elementwise_cycles(const gy_builder *b, int64_t count, double work) {
    const gy_kernels *k = b->widths[0];
    const double bytes = (double)(count * b->complex_size);
    return gy_work_cycles(k, work * bytes / k->vector_bytes) +
           gy_memory_cycles(k, bytes, 2 * bytes) + 2 * k->tuning->op_cycles;
}

static void emit_chunks(gy_builder *b, gy_kernel kernel, gy_array src, gy_array dst,
                        const void *table, gy_line_args args) {
    args.chunk = gy_chunk_of(args.count);
    const int64_t pieces = args.chunk ? (args.count + args.chunk - 1) / args.chunk : 1;
    const double cycles = gy_elementwise_cycles(b, args.count, b->widths[0]->tuning->line_product);
    const gy_loop loop = gy_loop_open(b, pieces, &src, 0, &dst, 0);
    gy_op *op = gy_emit_arrays(b, kernel, src, dst, cycles / (double)pieces);
    op->table = table;
    op->line = args;
    gy_loop_close(b, &loop);
}

void gy_emit_elementwise(gy_builder *b, gy_kernel kernel, gy_view src, gy_view dst,
                         const void *table, gy_line_args args) {
    args.src_strides[0] = src.stride;
    args.dst_strides[0] = dst.stride;
    emit_chunks(b, kernel, src.at, dst.at, table, args);
}

gy_parts gy_parts_of(gy_view view, bool is_complex, const gy_walk walks[2]) {
    return (gy_parts){
        .at = {gy_ref_plus(view.at.re, walks[0].first * view.stride),
               gy_ref_plus(is_complex ? view.at.im : view.at.re, walks[1].first * view.stride)},
        .strides = {walks[0].step * view.stride, walks[1].step * view.stride},
        .exist = {walks[0].step != 0, walks[1].step != 0}};
}

/* At any stride. */
static bool are_pairs(const gy_builder *b, const gy_parts *parts) {
    return parts->exist[0] && parts->exist[1] && parts->strides[0] == parts->strides[1] &&
           gy_is_interleaved(b, parts->at);
}

/* GY_PATTERNS if there is none. */
static gy_pattern pattern_of(const gy_builder *b, const gy_parts *parts) {
    if (are_pairs(b, parts) && parts->strides[0] == b->complex_size) {
        return GY_INTERLEAVED_PARTS;
    }
    if (parts->exist[0] && parts->strides[0] != b->real_size) {
        return GY_PATTERNS;
    }
    if (!parts->exist[1] || parts->strides[1] == b->real_size) {
        return GY_SPLIT_PARTS;
    }
    return parts->exist[0] && parts->strides[1] == -b->real_size ? GY_FOLDED_PARTS : GY_PATTERNS;
}

static const void *factor_table(gy_builder *b, const gy_factors *factors, int64_t count,
                                bool is_split) {
    static char kinds[2];
    void *table = NULL;
    if (gy_new_table(b->tables, gy_factors_key(&kinds[is_split], factors, count),
                     count * b->complex_size, &table)) {
        gy_factor_cursor at = gy_first_factor(b->tables, factors, false);
        for (int64_t t = 0; t < count; t++) {
            const gy_complex w = gy_next_factor(&at);
            gy_set_real(b->tables, table, is_split ? t : 2 * t, w.re);
            gy_set_real(b->tables, table, is_split ? count + t : 2 * t + 1, w.im);
        }
    }
    return table;
}

/* The kernel for numbers that are only scaled and keep their parts together, if these do. */
static gy_kernel copy_kernel(const gy_builder *b, const gy_parts *src, const gy_parts *dst,
                             const gy_line_args *args) {
    const gy_line_kernels *kernels = b->widths[0]->line;
    if (src->exist[0] && !dst->exist[1] && (args->count == 1 || !src->exist[1])) {
        return args->count == 1 ? kernels->copy_one : kernels->copy_reals;
    }
    const bool is_plain = args->scale == 1 && src->conjugated == dst->conjugated;
    return is_plain && are_pairs(b, src) && are_pairs(b, dst) ? kernels->copy_pairs : NULL;
}

void gy_emit_move(gy_builder *b, gy_parts src, gy_parts dst, int64_t count,
                  const gy_factors *factors, gy_side side) {
    const gy_kernels *k = b->widths[0];
    const bool has_table = factors->order || factors->constant.im != 0;
    gy_line_args args = {
        .count = count,
        .src_strides = {src.strides[0], src.strides[1]},
        .dst_strides = {dst.strides[0], dst.strides[1]},
        .reads = {src.exist[0], src.exist[1]},
        .writes = {dst.exist[0], dst.exist[1]},
        .conjugates = {src.conjugated, dst.conjugated},
        .scale =
            has_table ? 1 : gy_first_factor(b->tables, factors, side == GY_OUTPUT).constant.re};
    gy_kernel kernel = has_table ? NULL : copy_kernel(b, &src, &dst, &args);

    const gy_pattern from = pattern_of(b, &src);
    const gy_pattern to = pattern_of(b, &dst);
    const void *table = NULL;
    if (has_table && from == GY_INTERLEAVED_PARTS && to == from && !src.conjugated &&
        !dst.conjugated) {
        kernel = k->line->multiply;
        table = factor_table(b, factors, count, false);
    } else if (has_table) {
        const int64_t chunk = factors->curve ? 0 : gy_chunk_of(count);
        const gy_factors coarse = gy_coarse_factors(factors, chunk);
        args.length = chunk ? chunk : count;
        table = factor_table(b, factors, args.length, true);
        args.second_table =
            chunk ? factor_table(b, &coarse, (count + chunk - 1) / chunk, false) : NULL;
    }
    if (!kernel) {
        const bool has_vectors = from != GY_PATTERNS && to != GY_PATTERNS && args.scale == 1;
        kernel = has_vectors ? k->move->vectors[from][to][has_table] : k->move->any;
    }
    emit_chunks(b, kernel, src.at, dst.at, table, args);
}

void gy_emit_copy(gy_builder *b, gy_view src, gy_view dst, int64_t count, bool is_real,
                  double scale) {
    const gy_walk all[2] = {{0, 1}, {0, !is_real}};
    gy_emit_move(b, gy_parts_of(src, !is_real, all), gy_parts_of(dst, !is_real, all), count,
                 &(gy_factors){.constant = {scale, 0}}, GY_INPUT);
}

void gy_emit_zeros(gy_builder *b, gy_view line, int64_t first, int64_t end) {
    if (first < end) {
        line.at = gy_array_plus(line.at, first * line.stride);
        gy_emit_elementwise(b, b->widths[0]->line->zero, line, line, NULL,
                            (gy_line_args){.count = end - first});
    }
}

void gy_stage_input(gy_builder *b, gy_line *line) {
    if (!line->has_room) {
        const bool is_real = gy_reads_reals(line);
        gy_view stage = gy_scratch_line(b, line->kind == GYRE_C2C ? line->n : line->n / 2 + 1);
        stage.stride = is_real ? b->real_size : b->complex_size;
        gy_emit_copy(b, line->src, stage, line->in_length, is_real, 1);
        line->src = stage;
        line->aliased = false;
        line->disposable = true;
    }
    gy_emit_zeros(b, line->src, line->in_length, gy_input_count(line));
    line->in_length = gy_input_count(line);
}

/* A strided copy moves a whole cache line for each element. */
double gy_copy_cycles(const gy_builder *b, gy_view view, int64_t count, bool is_real) {
    enum { MOST_BYTES = 4 * GY_CACHE_LINE }; /* with what the processor fetches in vain */
    const gy_kernels *k = b->widths[0];
    const bool is_whole = is_real || gy_is_interleaved(b, view.at);
    if (view.stride == b->real_size ||
        (is_whole && llabs(view.stride) == (is_real ? b->real_size : b->complex_size))) {
        return gy_elementwise_cycles(b, is_real ? count / 2 : count, k->tuning->line_copy);
    }
    const double bytes = fmin((double)llabs(view.stride), MOST_BYTES) * (double)count;
    return (is_whole ? k->tuning->strided_cycles : k->tuning->parted_cycles) * (double)count +
           gy_memory_cycles(k, bytes, 2 * bytes) + 2 * k->tuning->op_cycles;
}
