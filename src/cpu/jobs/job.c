/* Picks the runner for a job, and gives it a call's arrays. */
#include "cpu/jobs/job.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "cpu/isa/select.h"
#include "cpu/jobs/chirp_z.h"
#include "cpu/jobs/convolution.h"
#include "cpu/jobs/nest.h"
#include "cpu/jobs/overlap_add.h"
#include "cpu/jobs/totals.h"
#include "plan/backend.h"

struct gy_cpu_job {
    const gy_job *job;
    const gy_runner *runner;
    gy_arena memory;
    gy_part *parts;
};

static const gy_runner *plan_stages(gy_job_builder *b, const gy_staged *given, int threads) {
    gy_staged *problem = gy_temporary(b->tables, sizeof *problem);
    *problem = *given;
    gy_order_loops(problem);
    bool has_hop = false;
    for (int i = 0; i < problem->loop_rank; i++) {
        has_hop |= problem->loops[i].hop > 0;
    }
    if (has_hop) {
        return gy_plan_overlap_add(b, problem, threads);
    }
    return problem->loops[problem->loop_rank - 1].is_summed ? gy_plan_totals(b, problem, threads)
                                                            : gy_plan_staged(b, problem, threads);
}

typedef struct building {
    gy_job_builder builder;
    gy_cpu_job *self;
} building;

static void build(gy_tables *tables, void *argument) {
    gy_job_builder *b = &((building *)argument)->builder;
    gy_cpu_job *self = ((building *)argument)->self;
    const gy_job *job = self->job;
    const int threads = b->options->threads;
    b->tables = tables;
    b->is_cold = job->input_bytes + job->output_bytes > 2 * GY_L2_BYTES;
    self->runner = job->kind == GY_STAGED_JOB      ? plan_stages(b, &job->staged, threads)
                   : job->kind == GY_FILTERING_JOB ? gy_plan_convolution(b, job, threads)
                                                   : gy_plan_chirp_z(b, job, threads);
}

gyre_status gy_cpu_job_create(const gy_job *job, const gyre_options *options, gy_cpu_job **made) {
    const gy_kernels *widths[GY_MAX_WIDTHS];
    int width_count = 0;
    GY_TRY(gy_select_kernels(job->precision, widths, &width_count));
    gy_cpu_job *self = malloc(sizeof *self);
    if (!self) {
        return gy_out_of_memory("a plan", sizeof *self);
    }
    *self = (gy_cpu_job){.job = job};
    building state = {{.kernels = widths[0], .options = options, .last_part = &self->parts}, self};
    const gyre_status status =
        gy_make_tables(job->precision, gy_cpu_host_transform, build, &state, &self->memory);
    if (status != GYRE_OK) {
        gy_cpu_job_destroy(self);
        return status;
    }
    if (state.builder.threads > 1 && !options->parallel_for) {
        gy_threads_reserve(state.builder.threads);
    }
    *made = self;
    return GYRE_OK;
}

void gy_cpu_job_destroy(gy_cpu_job *self) {
    if (self) {
        gy_free_parts(self->parts);
        gy_arena_free(self->memory);
        free(self);
    }
}

static size_t copy_bytes(const gy_job *job) {
    return gy_aligned((size_t)job->input_bytes);
}

size_t gy_cpu_job_workspace(const gy_cpu_job *self, bool in_place) {
    const gy_job *job = self->job;
    const size_t copies =
        in_place && !job->works_in_place ? 1 + job->shape.sides[GY_INPUT].format.is_split : 0;
    return (size_t)self->runner->scratch + copies * copy_bytes(job);
}

size_t gy_cpu_job_table_bytes(const gy_cpu_job *self) {
    size_t bytes = self->memory.bytes + self->job->memory.bytes;
    for (const gy_part *part = self->parts; part; part = part->next) {
        bytes += part->program ? gy_program_table_bytes(part->program) : 0;
    }
    return bytes;
}

void gy_cpu_job_describe(const gy_cpu_job *self, gy_text *text) {
    for (const gy_part *part = self->parts; part; part = part->next) {
        if (part->program) {
            gy_program_describe(part->program, text);
        } else {
            gy_text_printf(text, "%s\n", part->note);
        }
    }
}

/* Copies the elements along the input's axes from `d` on, to the same offsets. Gaps stay unread. */
static void copy_input(const gy_shape *shape, int d, const char *from, char *to) {
    const gy_array_shape *array = &shape->sides[GY_INPUT];
    const ptrdiff_t unit = gy_unit_bytes(&array->format);
    const int axis = d - shape->loops.rank;
    if (axis == array->rank) {
        memcpy(to, from, (size_t)unit);
        return;
    }
    const int64_t count = axis < 0 ? shape->loops.dims[d].n : array->counts[axis];
    const ptrdiff_t stride =
        unit * (axis < 0 ? shape->loops.dims[d].in_stride : array->strides[axis]);
    if (axis == array->rank - 1 && stride == unit) {
        memcpy(to, from, (size_t)(count * unit));
        return;
    }
    for (int64_t i = 0; i < count; i++) {
        copy_input(shape, d + 1, from + i * stride, to + i * stride);
    }
}

void gy_cpu_job_run(const gy_cpu_job *self, bool in_place, void *const arrays[GY_ARRAY_COUNT],
                    void *const factors[2], char *workspace) {
    const gy_job *job = self->job;
    char *parts[GY_ARRAY_COUNT];
    for (int i = 0; i < GY_ARRAY_COUNT; i++) {
        parts[i] = arrays[i];
        if (parts[i] && i < GY_OUT && in_place && !job->works_in_place) {
            parts[i] = workspace + self->runner->scratch + i * copy_bytes(job) - job->input_start;
            copy_input(&job->shape, 0, arrays[i], parts[i]);
        }
    }
    gy_place places[2];
    for (gy_side side = GY_INPUT; side <= GY_OUTPUT; side++) {
        char *const *own = parts + (side == GY_INPUT ? GY_IN : GY_OUT);
        const void *fixed = job->kind == GY_STAGED_JOB ? job->staged.sides[side].factors : NULL;
        char *given = fixed ? (char *)fixed : factors[side];
        places[side] = (gy_place){own[0], own[1] ? own[1] : own[0], given ? given : own[0]};
    }
    /* A runner with no scratch still adds offsets of 0 to it, which NULL does not allow. */
    self->runner->run(self->runner, places, workspace ? workspace : parts[GY_OUT]);
}
