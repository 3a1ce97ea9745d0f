/* Lines are numbered through their dimensions, and each group takes a run of them. */
#include "gpu/emit/lines.h"

#include "math/integers.h"

static const char *const OFFSETS[GY_OFFSET_COUNT] = {
    "in", "out", "in_factors", "out_factors", "in_sample", "out_sample", "mean", "spectrum"};

static void print_offset(gy_printer *p, const char *name, int64_t stride) {
    if (stride) {
        PRINT(p, "    l.%s += i * INTEGER(%d);\n", name, gy_integer(p, stride));
    }
}

static void print_index(gy_printer *p, const char *name, int64_t step) {
    if (step) {
        PRINT(p, "    l.%s_index += (index)i * %" PRId64 ";\n", name, step);
    }
}

/* Adds what place `i` along a dimension gives to the line. */
static void print_terms(gy_printer *p, const gy_line_dim *dim) {
    for (int i = 0; i < GY_OFFSET_COUNT; i++) {
        const bool is_used = i > GY_OUTPUT || gy_reaches_end(p->sweep, (gy_side)i);
        print_offset(p, OFFSETS[i], is_used ? dim->strides[i] : 0);
    }
    print_offset(p, "work", dim->work_stride);
    print_index(p, "in", dim->indices[GY_INPUT]);
    print_index(p, "out", dim->indices[GY_OUTPUT]);
    print_index(p, "twiddle", dim->twiddle_index);
}

/* Takes the next digit of `rest` as `i`. */
static void print_digit(gy_printer *p, int64_t count, bool is_last) {
    if (is_last) {
        PRINT(p, "    i = rest;\n");
        return;
    }
    const int base = gy_integer(p, count);
    PRINT(p, "    i = rest %% (counter)INTEGER(%d);\n    rest /= (counter)INTEGER(%d);\n", base,
          base);
}

static void print_chunk(gy_printer *p) {
    const gy_gpu_sweep *sweep = p->sweep;
    const gy_collection *collection = &sweep->nest->collection;
    const int lines = sweep->shape.lines;
    print_digit(p, collection->chunks, false);
    print_offset(p, "out", collection->chunk_stride);
    PRINT(p, "    l.position = i * INTEGER(%d) + turn * %d + slot - %" PRId64 ";\n",
          gy_integer(p, collection->turns * lines - collection->lead), lines, collection->lead);
    PRINT(p, "    l.exists = l.position >= 0 && l.position < INTEGER(%d);\n    i = l.position;\n",
          gy_integer(p, sweep->dims->count));
    print_terms(p, sweep->dims);
}

void gy_print_lines(gy_printer *p) {
    const gy_gpu_sweep *sweep = p->sweep;
    const gy_collection *collection = &sweep->nest->collection;
    const bool has_chunks = collection->turns > 0;
    int64_t lines = 1;
    for (int d = 0; d < sweep->dim_count; d++) {
        lines *= sweep->dims[d].count;
    }
    p->launch->groups = has_chunks ? lines / sweep->dims->count * collection->chunks
                                   : gy_divide_up(lines, sweep->shape.lines);
    PRINT(p, "typedef struct {\n    offset work, position");
    for (int i = 0; i < GY_OFFSET_COUNT; i++) {
        PRINT(p, ", %s", OFFSETS[i]);
    }
    PRINT(p,
          ";\n    index in_index, out_index, twiddle_index;\n    int slot, exists, is_easy;\n} "
          "line;\n"
          "typedef %s counter;\n"
          "FUNCTION line line_at(const context *x, int turn, int slot) {\n"
          "    line l = {0};\n    counter i, rest = (counter)INTEGER(%d) + GROUP;\n    l.slot = "
          "slot;\n",
          /* Dividing 64-bit numbers is slow. */
          gy_most(lines, p->launch->groups) > INT32_MAX ? "offset" : "unsigned",
          p->launch->array_count);
    if (has_chunks) {
        print_chunk(p);
    } else {
        PRINT(p, "    rest = rest * %d + slot;\n    l.exists = rest < (counter)INTEGER(%d);\n",
              sweep->shape.lines, gy_integer(p, lines));
    }
    for (int d = has_chunks; d < sweep->dim_count; d++) {
        print_digit(p, sweep->dims[d].count, d == sweep->dim_count - 1);
        print_terms(p, &sweep->dims[d]);
    }
    PRINT(p, "    return l;\n}\n");
}
