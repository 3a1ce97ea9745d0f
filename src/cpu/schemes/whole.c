/* Rows of a power of two, in one kernel. See kernels/rows/whole.h. */
#include "cpu/cost.h"
#include "cpu/notes.h"
#include "cpu/schemes/rows.h"

static const gy_row_kernel *kernel_of(const gy_builder *b, const gy_kernels *k,
                                      const gy_line *line) {
    return gy_find_row_kernel(gy_row_set(b, k)->whole, line, gy_pair_count(line));
}

static void offer(gy_search *s) {
    for (int i = 0; i < s->b->width_count && gy_has_rows(s->b, s->line); i++) {
        if (kernel_of(s->b, s->b->widths[i], s->line)) {
            gy_consider_batches(s, GY_WHOLE_NUMBER, s->b->widths[i], 0);
        }
    }
}

static double cycles(gy_builder *b, const gy_choice *choice, const gy_line *line) {
    const gy_kernels *k = choice->kernels;
    const gy_row_kernel *kernel = kernel_of(b, k, line);
    const int vectors = kernel->n / k->lanes;

    double work = vectors * (2 * (2 + __builtin_ctz((unsigned)k->lanes)) +
                             (line->kind == GYRE_C2C ? 0 : k->tuning->whole_mirror));

    for (int i = 0; i < GY_MAX_ROW_PASSES && kernel->radices[i] > 1; i++) {
        const int radix = kernel->radices[i];
        work += (double)vectors / radix * gy_butterfly_work(k, radix, i > 0);
    }
    return gy_rows_cycles(choice, k->tuning->whole_gain * work);
}

/* The lowest bits of the output's index in a lane, after passes whose radices multiply to `done`.
 * See isa/exchange.h. */
static int bin_in_lane(const gy_builder *b, const gy_kernels *k, int lane, int done) {
    if (done >= k->lanes) {
        return gy_transform_in_lane(k, lane);
    }
    return b->tables->precision == GYRE_F64 ? lane / 2 : lane % 2 + 2 * (lane >= k->lanes / 2);
}

static int64_t set_twiddles(gy_builder *b, const gy_kernels *k, const gy_row_kernel *kernel,
                            const gy_roots *roots, double scale, void *table) {
    int64_t element = 1;
    for (int i = 1, done = kernel->radices[0]; done < kernel->n; done *= kernel->radices[i++]) {
        const int radix = kernel->radices[i];
        const int64_t step = roots->order / done / radix;
        const double factor = done * radix == kernel->n ? scale : 1;
        for (int lane = 0; lane < k->lanes; lane++) {
            int64_t at = element;
            for (int bin = bin_in_lane(b, k, lane, done); bin < done; bin += k->lanes) {
                for (int leg = 1; leg < radix; leg++) {
                    gy_set_lane(b, table, at++, k->lanes, lane,
                                gy_scaled(gy_root(roots, step * bin * leg, -1), factor));
                }
            }
        }
        element += (int64_t)(done < k->lanes ? 1 : done / k->lanes) * (radix - 1);
    }
    return element;
}

static const void *table_of(gy_builder *b, const gy_kernels *k, const gy_row_kernel *kernel,
                            const gy_line *line) {
    static char kind;

    const int vectors = kernel->n / k->lanes;
    const bool is_real = line->kind != GYRE_C2C;
    /* The passes with no bin beyond their lanes have up to 7 elements each. */
    const gy_key key = {
        .kind = &kind, .object = k, .numbers = {line->n, line->kind}, .scale = line->scale};
    void *table = NULL;
    if (!gy_new_table(b->tables, key, (8 + vectors * (1 + is_real)) * gy_element_bytes(k),
                      &table)) {
        return table;
    }
    gy_mirror_step mirror = gy_mirror_step_of(b, line);
    const int64_t first =
        set_twiddles(b, k, kernel, gy_roots_of(b->tables, line->n), mirror.scale, table);
    int lane_of[GY_MAX_RADIX];
    for (int lane = 0; lane < k->lanes; lane++) {
        gy_set_lane(b, table, 0, k->lanes, lane, (gy_complex){mirror.scale, mirror.scale});
        lane_of[gy_transform_in_lane(k, lane)] = lane;
    }
    for (int i = 0; i < vectors && is_real; i++) {
        for (int j = 0; j < k->lanes; j++) {
            gy_set_lane(b, table, first + i, k->lanes, lane_of[j], gy_next_mirror_factor(&mirror));
        }
    }
    return table;
}

static void emit(gy_builder *b, const gy_choice *choice, const gy_line *line) {
    const gy_kernels *k = choice->kernels;
    const gy_row_kernel *kernel = kernel_of(b, k, line);
    const ptrdiff_t bytes = kernel->n * b->complex_size;
    const ptrdiff_t room = 2 * bytes + GY_ROOM_GAP;
    GY_NOTE(b, "one kernel in %d lanes", k->lanes);
    gy_emit_rows(b, choice, line,
                 (gy_rows_args){.kernel = kernel->run, .table = table_of(b, k, kernel, line)},
                 kernel->n / k->lanes > GY_MOST_UNROLLED ? room : 0);
}

const gy_scheme gy_whole_scheme = {
    .name = "whole", .offer = offer, .cycles = cycles, .emit = emit, .settles = true};
