/* Assembles a launch: its arguments, the frame of its source, and a note for descriptions. */
#include "gpu/emit/emit.h"

#include <stdio.h>
#include <string.h>

#include "gpu/emit/access.h"
#include "gpu/emit/array.h"
#include "gpu/emit/lines.h"
#include "gpu/emit/passes.h"
#include "gpu/emit/preamble.h"
#include "gpu/emit/sums.h"

enum { SOURCE_BYTES = 96 << 10, FIRST_LINE_BYTES = 32, NOTE_BYTES = 400 };

static const char *kept(gy_tables *host, const char *text) {
    const size_t size = strlen(text) + 1;
    return memcpy(gy_keep(host, size), text, size);
}

static const char *note_on(gy_tables *host, const gy_gpu_sweep *sweep, int shared_bytes) {
    const gy_nest *nest = sweep->nest;
    const gy_gpu_shape *shape = &sweep->shape;
    char note[NOTE_BYTES];
    gy_text text = {.data = note, .capacity = sizeof note};
    for (const gy_step *step = nest->steps; step <= gy_innermost(nest); step++) {
        if (step->name) {
            gy_text_printf(&text, "%s %" PRId64 ", ", step->name, step->whole.n);
        }
    }
    if (nest->terms.count) {
        gy_text_printf(&text, "sums of up to %" PRId64 " terms", nest->terms.count);
    } else if (shape->rows > 1) {
        gy_text_printf(&text, "%d x %d", shape->rows, shape->length / shape->rows);
    } else {
        gy_text_printf(&text, shape->pass_count ? "length %d" : "copy by %d", shape->length);
    }
    for (int i = 0; i < shape->pass_count; i++) {
        gy_text_printf(&text, "%s %s %d", i ? "," : ":", shape->has_matrices ? "matrix" : "radix",
                       shape->radices[i]);
    }
    gy_text_printf(&text, "%s%s%s; %d lines, %d threads and %d bytes to a group",
                   sweep->has_product ? ", there and back" : "",
                   nest->collection.bands.count ? ", with bands" : "",
                   nest->collection.turns ? ", summed" : "", shape->lines, shape->threads,
                   shared_bytes);
    return kept(host, note);
}

static void print_arrays(gy_printer *p, const char *separator) {
    for (int i = 0; i < p->launch->array_count; i++) {
        PRINT(p, "    GLOBAL %s *array%d%s\n", gy_number_type(&p->launch->arrays[i]), i, separator);
    }
}

static void print_types(gy_printer *p) {
    const gy_nest *nest = p->sweep->nest;
    /* A convolution is up to four times as long as its transform, and walks may double that. */
    const bool is_long = nest->is_long || nest->steps->transform.n > GY_LONGEST_SHORT_INDEX;
    PRINT(
        p,
        "typedef %s index;\ntypedef struct { offset at[INTEGERS]; } integers;\ntypedef struct {\n",
        is_long ? "offset" : "int");
    print_arrays(p, ";");
    PRINT(p, "    GLOBAL const real *tables;\n    integers n;\n    real scale;\n    SHARED cvec "
             "*shared;\n} context;\n"
             "#define INTEGER(i) x->n.at[i]\n"
             "#define TYPED_ENTRY(type, table, i) CONSTANT((GLOBAL const type *)(x->tables + "
             "INTEGER(table)) + (i))\n"
             "#define ENTRY(table, i) TYPED_ENTRY(cvec, table, i)\n"
             "#define REAL_ENTRY(table, i) TYPED_ENTRY(real, table, i)\n"
             "#define INDEX_ENTRY(table, i) TYPED_ENTRY(unsigned, table, i)\n"
             "#define IS_PAIR(pointer) ((size_t)(pointer) %% (2 * sizeof *(pointer)) == 0)\n");
}

static void print_kernel(gy_printer *p) {
    PRINT(p, "KERNEL void gyre_kernel(\n");
    print_arrays(p, ",");
    PRINT(p,
          "    GLOBAL const real *tables, const integers n, const real scale) {\n"
          "    DECLARE_SHARED(shared, %d);\n    const context arguments = {",
          p->launch->shared_bytes / (int)p->tables->host->complex_size);
    for (int i = 0; i < p->launch->array_count; i++) {
        PRINT(p, "array%d + n.at[%d], ", i, i);
    }
    PRINT(p, "tables, n, scale, shared};\n    const context *x = &arguments;\n");
    (p->sweep->nest->terms.count ? gy_print_reduction : gy_print_turns)(p);
    PRINT(p, "}\n");
}

static int add_array(gy_launch *launch, gy_gpu_array array) {
    launch->arrays[launch->array_count] = array;
    return launch->array_count++;
}

static void add_arrays(gy_printer *p) {
    const gy_gpu_sweep *sweep = p->sweep;
    const gy_end *ends = sweep->nest->ends;
    const int real_bytes = (int)p->tables->host->real_size;
    for (int i = 0; i < GY_SWEEP_WORK_ARRAY; i++) {
        add_array(p->launch, ends[i / 2].parts[i % 2]);
    }
    const gy_gpu_array work = {
        .buffer = GY_GPU_WORKSPACE, .real_bytes = real_bytes, .offset = sweep->work_offset};
    /* A call may have no workspace, and a kernel takes no null pointer. */
    const bool has_work = !sweep->sides[GY_INPUT].is_end || !sweep->sides[GY_OUTPUT].is_end;
    add_array(p->launch, has_work ? work : ends[GY_OUTPUT].parts[0]);
    for (gy_side side = GY_INPUT; side <= GY_OUTPUT; side++) {
        const gy_end_factors *factors = &ends[side].stages.factors;
        if (factors->type && !factors->are_fixed) {
            p->factor_arrays[side] =
                add_array(p->launch, (gy_gpu_array){.buffer = GY_GPU_FACTORS + (int)side,
                                                    .real_bytes = real_bytes});
        }
    }
    if (ends[GY_INPUT].stages.mean == GY_GIVEN_MEAN) {
        p->mean_array = add_array(p->launch, ends[GY_INPUT].stages.means);
    }
    p->launch->integer_count = p->launch->array_count + 1;
}

static gy_launch launch_of(gy_tables *host, const gy_gpu_sweep *sweep, const gy_tile *tile) {
    const gy_nest *nest = sweep->nest;
    const int shared_bytes =
        (int)((tile->numbers + gy_extra_numbers(nest, sweep->shape.lines)) * host->complex_size);
    gy_launch launch = {.note = note_on(host, sweep, shared_bytes),
                        .threads = sweep->shape.threads,
                        .shared_bytes = shared_bytes,
                        .scale = 1};
    for (int i = 0; i < nest->depth; i++) {
        launch.scale *= gy_step_scale(&nest->steps[i]);
    }
    return launch;
}

void gy_emit_launch(gy_emitter *emitter, const gy_gpu_sweep *sweep) {
    gy_tables *host = emitter->tables.host;
    if (!emitter->room.data) {
        emitter->room =
            (gy_text){.data = gy_temporary(host, SOURCE_BYTES), .capacity = SOURCE_BYTES};
    }
    gy_tile *tile = gy_temporary(host, sizeof *tile);
    gy_lay_out_tile(sweep, host->complex_size, tile);
    gy_launch *launch = &emitter->launches[emitter->launch_count++];
    *launch = launch_of(host, sweep, tile);
    gy_printer p = {.tables = &emitter->tables,
                    .sweep = sweep,
                    .tile = tile,
                    .is_cuda = emitter->limits.is_cuda,
                    .launch = launch,
                    .text = emitter->room};
    p.text.length = FIRST_LINE_BYTES;
    add_arrays(&p);
    gy_print_preamble(&p, &emitter->limits);
    print_types(&p);
    gy_print_lines(&p);
    gy_print_access(&p);
    gy_print_sum_functions(&p);
    gy_print_butterflies(&p);
    print_kernel(&p);
    if (p.text.length >= p.text.capacity) {
        gy_abandon(host, gy_fail(GYRE_ERROR_TOO_LARGE,
                                 "a kernel's source has %zu bytes, but there is room for %zu",
                                 p.text.length, p.text.capacity));
    }

    /* The first line says how many integers there are, which is known last. */
    char first[FIRST_LINE_BYTES];
    const int length =
        snprintf(first, sizeof first, "#define INTEGERS %d\n", launch->integer_count);
    const char *source = memcpy(p.text.data + FIRST_LINE_BYTES - length, first, (size_t)length);
    const gy_launch *same = emitter->launches;
    while (same < launch && strcmp(same->source, source) != 0) {
        same++;
    }
    launch->source = same < launch ? same->source : kept(host, source);
}
