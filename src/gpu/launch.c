/* Turns a kernel's description into a launch: its source, its arguments and a line about it. */
#include <string.h>

#include "gpu/printer.h"

enum { SOURCE_BYTES = 96 << 10, NOTE_BYTES = 400 };

static const char *kept(gy_gpu_builder *g, const char *text) {
    const size_t size = strlen(text) + 1;
    return memcpy(gy_keep(&g->host, size), text, size);
}

static const char *note_on(gy_gpu_builder *g, const gy_gpu_kernel *k) {
    const gy_shape *shape = &k->shape;
    char note[NOTE_BYTES];
    gy_text text = {note, sizeof note, 0};
    if (k->ends->map.kind) {
        gy_text_printf(&text, "%s %" PRId64 ", ", gy_r2r_name(k->ends->map.kind), k->ends->map.n);
    }
    if (k->ends->convolution) {
        gy_text_printf(&text, "%s %" PRId64 ", ",
                       k->ends->convolution == GY_BY_RADER ? "Rader" : "Bluestein", k->ends->n);
    }
    if (shape->rows > 1) {
        gy_text_printf(&text, "%d x %d", shape->rows, shape->length / shape->rows);
    } else {
        gy_text_printf(&text, shape->pass_count ? "length %d" : "copy by %d", shape->length);
    }
    for (int i = 0; i < shape->pass_count; i++) {
        gy_text_printf(&text, "%s %s %d", i ? "," : ":",
                       shape->passes[i].is_matrix ? "matrix" : "radix", shape->passes[i].radix);
    }
    gy_text_printf(&text, "%s; %d lines, %d threads and %d bytes to a group",
                   k->turns ? ", there and back" : "", shape->lines, shape->threads,
                   shape->shared_bytes);
    return kept(g, note);
}

static const char *shared_source(gy_gpu_builder *g, const char *source) {
    const gy_launches *earlier = &g->plan->launches[0];
    for (int i = 0; i < g->launch_count + earlier->count; i++) {
        const gy_launch *other =
            i < earlier->count ? &earlier->list[i] : &g->launches[i - earlier->count];
        if (strcmp(other->source, source) == 0) {
            return other->source;
        }
    }
    return kept(g, source);
}

void gy_add_launch(gy_gpu_builder *g, const gy_gpu_kernel *described) {
    gy_gpu_kernel kernel = *described;
    gy_add_pass_tables(g, &kernel.shape);
    const gy_gpu_array src = kernel.ends[0].array;
    const gy_gpu_array dst = kernel.ends[1].array;
    const bool has_work = !kernel.in.end || !kernel.out.end;
    gy_launch *launch = &g->launches[g->launch_count];
    *launch = (gy_launch){
        .threads = kernel.shape.threads,
        .shared_bytes = kernel.shape.shared_bytes,
        .arrays = {src.re, src.im, dst.re, dst.im, has_work ? GY_GPU_WORKSPACE : dst.re},
        .scale = kernel.scale,
        .number_count = GY_GPU_FIRST_GROUP + 1,
        .numbers = {src.offset, src.offset, dst.offset, dst.offset, kernel.work.offset},
        .note = note_on(g, &kernel)};

    /* The first line says how many numbers there are, which is known last. */
    static const char FIRST_LINE[] = "#define NUMBERS %3d\n";
    if (!g->source) {
        g->source = gy_temporary(&g->host, SOURCE_BYTES);
        g->butterfly = gy_temporary(&g->host, sizeof *g->butterfly);
    }
    gy_printer p = {g, &kernel, launch, {g->source, SOURCE_BYTES, 0}};
    PRINT(&p, FIRST_LINE, 0);
    gy_print_preamble(&p);
    gy_print_ports(&p);
    gy_print_body(&p);
    char first[sizeof FIRST_LINE];
    gy_text line = {first, sizeof first, 0};
    gy_text_printf(&line, FIRST_LINE, launch->number_count);
    memcpy(g->source, first, line.length);
    launch->source = shared_source(g, g->source);
    g->launch_count++;
}
