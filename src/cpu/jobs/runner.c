/* The memory, notes and programs of a job that is being planned. */
#include "cpu/jobs/runner.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cpu/measure.h"

enum { NOTE_BYTES = 160 };

void *gy_keep_zeroed(gy_job_builder *b, uint64_t bytes) {
    return memset(gy_keep(b->tables, bytes), 0, (size_t)bytes);
}

ptrdiff_t gy_reserve(gy_job_builder *b, gy_runner *runner, double bytes) {
    const ptrdiff_t offset = runner->scratch;
    runner->scratch = gy_aligned_size(b->tables, offset + (uint64_t)fmin(bytes, 0x1p63));
    return offset;
}

/* Parts are not in the tables, which are gone when planning fails and programs must be freed. */
static gy_part *add_part(gy_job_builder *b, size_t note_bytes) {
    gy_part *part = calloc(1, sizeof *part + note_bytes);
    if (!part) {
        gy_lack_memory(b->tables, sizeof *part + note_bytes);
    }
    *b->last_part = part;
    b->last_part = &part->next;
    return part;
}

void gy_note(gy_job_builder *b, const char *format, ...) {
    gy_part *part = add_part(b, NOTE_BYTES);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(part->note, NOTE_BYTES, format, arguments);
    va_end(arguments);
}

const gy_program *gy_plan_transform(gy_job_builder *b, const gy_transform_request *request) {
    gyre_options options = *b->options;
    options.threads = request->threads;
    options.scaling = GYRE_SCALE_FACTOR;
    options.scale_factor = request->scale;
    options.layout = GYRE_INTERLEAVED;
    options.placement = request->placement;
    options.algorithm = request->algorithm;
    gy_part *part = add_part(b, 1);
    gy_loops loops = gy_problem_loops(&request->problem);
    gy_problem normal;
    gyre_status status = gy_problem_normalize(&request->problem, &options, &loops, &normal);
    normal.is_cold = request->is_cold;
    if (status == GYRE_OK) {
        status = options.effort == GYRE_EFFORT_MEASURE
                     ? gy_program_measure(&normal, &options, &part->program)
                     : gy_program_create(&normal, &options, NULL, &part->program);
    }
    if (status != GYRE_OK) {
        gy_abandon(b->tables, status);
    }
    return part->program;
}

const gy_program *gy_plan_packed(gy_job_builder *b, gyre_kind kind, gyre_direction direction,
                                 int rank, const int64_t *lengths, int threads) {
    gy_transform_request request = {.problem = {.kind = kind,
                                                .precision = b->tables->precision,
                                                .direction = direction,
                                                .rank = rank},
                                    .scale = 1,
                                    .algorithm = b->options->algorithm,
                                    .threads = threads,
                                    .placement = direction == GYRE_INVERSE ? GYRE_DESTROY_INPUT
                                                                           : GYRE_OUT_OF_PLACE};
    gyre_dim next = {.in_stride = 1, .out_stride = 1};
    for (int d = rank - 1; d >= 0; d--) {
        next.n = lengths[d];
        request.problem.dims[d] = next;
        next.in_stride *= gy_problem_extent(&request.problem, GY_INPUT, d);
        next.out_stride *= gy_problem_extent(&request.problem, GY_OUTPUT, d);
    }
    return gy_plan_transform(b, &request);
}

void gy_free_parts(gy_part *parts) {
    while (parts) {
        gy_part *next = parts->next;
        gy_program_destroy(parts->program);
        free(parts);
        parts = next;
    }
}
