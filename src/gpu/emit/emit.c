/* Assembles a launch: its arguments, the frame of its source, and a note for descriptions. */
#include "gpu/emit/emit.h"

#include <stdio.h>
#include <string.h>

#include "gpu/emit/access.h"
#include "gpu/emit/passes.h"
#include "gpu/emit/preamble.h"

enum { SOURCE_BYTES = 96 << 10, FIRST_LINE_BYTES = 32, NOTE_BYTES = 400 };

static const char *kept(gy_tables *host, const char *text) {
    const size_t size = strlen(text) + 1;
    return memcpy(gy_keep(host, size), text, size);
}

static const char *note_on(gy_tables *host, const gy_gpu_sweep *sweep) {
    const gy_gpu_shape *shape = &sweep->shape;
    char note[NOTE_BYTES];
    gy_text text = {.data = note, .capacity = sizeof note};
    for (const gy_step *step = sweep->nest->steps; step <= gy_innermost(sweep->nest); step++) {
        if (step->name) {
            gy_text_printf(&text, "%s %" PRId64 ", ", step->name, step->whole.n);
        }
    }
    if (shape->rows > 1) {
        gy_text_printf(&text, "%d x %d", shape->rows, shape->length / shape->rows);
    } else {
        gy_text_printf(&text, shape->pass_count ? "length %d" : "copy by %d", shape->length);
    }
    for (int i = 0; i < shape->pass_count; i++) {
        gy_text_printf(&text, "%s %s %d", i ? "," : ":", shape->has_matrices ? "matrix" : "radix",
                       shape->radices[i]);
    }
    gy_text_printf(&text, "%s; %d lines, %d threads and %d bytes to a group",
                   sweep->has_product ? ", there and back" : "", shape->lines, shape->threads,
                   shape->shared_bytes);
    return kept(host, note);
}

static void print_arrays(gy_printer *p, const char *separator) {
    for (int i = 0; i < p->launch->array_count; i++) {
        PRINT(p, "    GLOBAL %s *array%d%s\n", gy_real_type(p->launch->arrays[i].real_bytes), i,
              separator);
    }
}

static void print_types(gy_printer *p) {
    const gy_nest *nest = p->sweep->nest;
    /* A convolution is up to four times as long as its transform, and walks may double that. */
    const bool is_long = nest->steps->transform.n > INT32_MAX / 8;
    PRINT(
        p,
        "typedef %s index;\ntypedef struct { offset at[INTEGERS]; } integers;\ntypedef struct {\n",
        is_long ? "offset" : "int");
    print_arrays(p, ";");
    PRINT(
        p,
        "    GLOBAL const real *tables;\n    integers n;\n    real scale;\n} context;\n"
        "typedef struct {\n"
        "    offset in, out, work;\n    index in_index, out_index, twiddle_index;\n    int "
        "exists;\n"
        "} line;\n"
        "#define INTEGER(i) x->n.at[i]\n"
        "#define ENTRY(table, i) ((GLOBAL const cvec *)(x->tables + INTEGER(table)))[i]\n"
        "#define INDEX_ENTRY(table, i) ((GLOBAL const unsigned *)(x->tables + INTEGER(table)))[i]\n"
        /* Arrays need only the alignment of a real. */
        "#define IS_PAIR(pointer) ((size_t)(pointer) %% (2 * sizeof *(pointer)) == 0)\n");
}

static void print_terms(gy_printer *p, const char *name, int64_t stride, const char *index_name,
                        int64_t index) {
    if (stride) {
        PRINT(p, "    l.%s += i * INTEGER(%d);\n", name, gy_integer(p, stride));
    }
    if (index) {
        PRINT(p, "    l.%s_index += (index)i * %" PRId64 ";\n", index_name, index);
    }
}

/* Prints `line_at`, which finds a line of the group, and counts the groups. */
static void print_line_at(gy_printer *p) {
    const gy_gpu_sweep *sweep = p->sweep;
    int64_t lines = 1;
    for (int d = 0; d < sweep->dim_count; d++) {
        lines *= sweep->dims[d].count;
    }
    p->launch->groups = (lines + sweep->shape.lines - 1) / sweep->shape.lines;
    PRINT(p,
          "typedef %s counter;\n"
          "FUNCTION line line_at(const context *x, int in_group) {\n"
          "    line l = {0, 0, 0, 0, 0, 0, 0};\n"
          "    counter i, rest = ((counter)INTEGER(%d) + GROUP) * %d + in_group;\n"
          "    l.exists = rest < (counter)INTEGER(%d);\n",
          lines > INT32_MAX ? "offset" : "unsigned", /* dividing 64-bit numbers is slow */
          p->launch->array_count, sweep->shape.lines, gy_integer(p, lines));
    for (int d = 0; d < sweep->dim_count; d++) {
        const gy_line_dim *dim = &sweep->dims[d];
        if (d < sweep->dim_count - 1) {
            const int count = gy_integer(p, dim->count);
            PRINT(p, "    i = rest %% (counter)INTEGER(%d);\n    rest /= (counter)INTEGER(%d);\n",
                  count, count);
        } else {
            PRINT(p, "    i = rest;\n");
        }
        for (gy_side side = GY_INPUT; side <= GY_OUTPUT; side++) {
            const char *name = side == GY_INPUT ? "in" : "out";
            print_terms(p, name, gy_reaches_end(sweep, side) ? dim->strides[side] : 0, name,
                        dim->indices[side]);
        }
        print_terms(p, "work", dim->work_stride, "twiddle", dim->twiddle_index);
    }
    PRINT(p, "    return l;\n}\n");
}

static void print_kernel(gy_printer *p) {
    PRINT(p, "KERNEL void gyre_kernel(\n");
    print_arrays(p, ",");
    PRINT(p, "    GLOBAL const real *tables, const integers n, const real scale) {\n"
             "    const context arguments = {");
    for (int i = 0; i < p->launch->array_count; i++) {
        PRINT(p, "array%d + n.at[%d], ", i, i);
    }
    PRINT(p, "tables, n, scale};\n    const context *x = &arguments;\n");
    gy_print_passes(p);
    PRINT(p, "}\n");
}

static gy_launch launch_of(gy_tables *host, const gy_gpu_sweep *sweep) {
    const gy_nest *nest = sweep->nest;
    gy_launch launch = {.note = note_on(host, sweep),
                        .threads = sweep->shape.threads,
                        .shared_bytes = sweep->shape.shared_bytes,
                        .scale = 1};
    for (int i = 0; i < GY_SWEEP_WORK_ARRAY; i++) {
        launch.arrays[launch.array_count++] = nest->ends[i / 2].parts[i % 2];
    }
    const gy_gpu_array work = {.buffer = GY_GPU_WORKSPACE,
                               .real_bytes = (int)host->real_size,
                               .offset = sweep->work_offset};
    /* A call may have no workspace, and a kernel takes no null pointer. */
    const bool has_work = !sweep->sides[GY_INPUT].is_end || !sweep->sides[GY_OUTPUT].is_end;
    launch.arrays[launch.array_count++] = has_work ? work : nest->ends[GY_OUTPUT].parts[0];
    launch.integer_count = launch.array_count + 1;
    for (int i = 0; i < nest->depth; i++) {
        launch.scale *= gy_step_scale(&nest->steps[i]);
    }
    return launch;
}

void gy_emit_launch(gy_emitter *emitter, const gy_gpu_sweep *sweep) {
    gy_tables *host = emitter->tables.host;
    if (!emitter->source) {
        emitter->source = gy_temporary(host, FIRST_LINE_BYTES + SOURCE_BYTES);
    }
    gy_launch *launch = &emitter->launches[emitter->launch_count++];
    *launch = launch_of(host, sweep);
    gy_printer p = {.tables = &emitter->tables,
                    .sweep = sweep,
                    .launch = launch,
                    .text = {.data = emitter->source + FIRST_LINE_BYTES, .capacity = SOURCE_BYTES}};
    gy_print_preamble(&p, &emitter->limits);
    print_types(&p);
    print_line_at(&p);
    gy_print_access(&p);
    gy_print_butterflies(&p);
    print_kernel(&p);

    /* The first line says how many integers there are, which is known last. */
    char first[FIRST_LINE_BYTES];
    const int length =
        snprintf(first, sizeof first, "#define INTEGERS %d\n", launch->integer_count);
    const char *source = memcpy(p.text.data - length, first, (size_t)length);
    const gy_launch *same = emitter->launches;
    while (same < launch && strcmp(same->source, source) != 0) {
        same++;
    }
    launch->source = same < launch ? same->source : kept(host, source);
}
