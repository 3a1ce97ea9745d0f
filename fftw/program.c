/* Maps a problem of any rank onto Gyre's plans, and runs them. */
#include "program.h"

#include <math.h>
#include <stdlib.h>

/* Joins loops of which one carries on where the other ends. Returns how many are left.
 * Gyre joins them too, but accepts only GYRE_MAX_RANK, and more cost a buffer in each call. */
static int merge_loops(gyre_dim *loops, int count) {
    for (int outer = 0; outer < count; outer++) {
        for (gyre_dim *inner = loops; inner < loops + count; inner++) {
            if (inner != &loops[outer] && loops[outer].in_stride == inner->n * inner->in_stride &&
                loops[outer].out_stride == inner->n * inner->out_stride) {
                inner->n *= loops[outer].n;
                loops[outer] = loops[count - 1];
                return merge_loops(loops, count - 1);
            }
        }
    }
    return count;
}

static int by_output_stride(const void *a, const void *b) {
    const int64_t first = llabs(((const gyre_dim *)a)->out_stride);
    const int64_t second = llabs(((const gyre_dim *)b)->out_stride);
    return (first > second) - (first < second);
}

/* Plans the dimensions of `p` from `first` to before `end`, and loops over all others. */
static bool plan_stage(stage *s, const problem *p, int first, int end, gyre_options options) {
    gyre_problem part = {.struct_size = sizeof part,
                         .kind = p->kind,
                         .precision = PRECISION,
                         .direction = p->direction};
    gyre_dim loops[MAX_DIMS];
    int loop_count = 0;
    for (int i = p->count - 1; i >= 0; i--) {
        if (i >= first && i < end) {
            part.r2r_kinds[part.rank] = p->r2r_kinds[i];
            part.dims[part.rank++] = p->dims[i];
        } else if (p->dims[i].n > 1) {
            loops[loop_count++] = p->dims[i];
        }
    }
    loop_count = merge_loops(loops, loop_count);
    qsort(loops, (size_t)loop_count, sizeof *loops, by_output_stride);
    for (int i = 0; i < loop_count; i++) {
        if (i < GYRE_MAX_RANK) {
            part.loops[part.loop_rank++] = loops[i];
        } else {
            loops[i].in_stride *= !p->split && has_complex_input(p->kind) ? 2 : 1;
            loops[i].out_stride *= !p->split && has_complex_output(p->kind) ? 2 : 1;
            s->loops[s->loop_count++] = loops[i];
        }
    }
    options.layout = p->split ? GYRE_SPLIT : GYRE_INTERLEAVED;
    options.scaling = p->energy == 1 ? GYRE_SCALE_NONE : GYRE_SCALE_FACTOR;
    options.scale_factor = sqrt(p->energy);

    return gyre_plan_general(&s->plan, &part, &options) == GYRE_OK &&
           workspace_take(&s->workspace, s->plan);
}

/* Plans stage `index` of several. The halved dimension is in the first group, which C2R takes last;
 * the other stages of a real problem are complex. */
static bool plan_buffered_stage(program *self, int index, const problem *p, gyre_options options) {
    const bool is_first = index == 0;
    const bool is_last = index == self->stage_count - 1;
    const int group = p->kind == GYRE_C2R ? self->stage_count - 1 - index : index;
    problem part = *p;
    int64_t stride = 1;
    for (int i = 0; i < p->count; i++) {
        gyre_dim *dim = &part.dims[i];
        const bool halved = has_halved_dim(p->kind) && i == 0 && p->rank > 0;
        const int64_t stored = halved ? dim->n / 2 + 1 : dim->n;
        *dim = (gyre_dim){group == 0 ? dim->n : stored, is_first ? dim->in_stride : stride,
                          is_last ? dim->out_stride : stride};
        stride *= stored;
    }
    self->buffer_reals = (size_t)stride * (p->kind == GYRE_R2R ? 1 : 2);
    part.kind = group > 0 && has_halved_dim(p->kind) ? GYRE_C2C : p->kind;
    part.energy = is_first ? p->energy : 1;
    options.placement = is_first || is_last ? GYRE_OUT_OF_PLACE : GYRE_IN_PLACE;
    const int first = group * GYRE_MAX_RANK;
    const int end = first + GYRE_MAX_RANK < p->rank ? first + GYRE_MAX_RANK : p->rank;
    return plan_stage(&self->stages[index], &part, first, end, options);
}

static int count_stages(const problem *p) {
    if (p->empty) {
        return 0;
    }
    if (p->rank > GYRE_MAX_RANK) {
        return (p->rank + GYRE_MAX_RANK - 1) / GYRE_MAX_RANK;
    }
    problem merged = *p;
    return merge_loops(merged.dims + p->rank, p->count - p->rank) > GYRE_MAX_RANK ? 2 : 1;
}

program *program_create(const problem *p, gyre_options options) {
    const int count = count_stages(p);
    program *self = calloc(1, sizeof *self + (size_t)count * sizeof(stage));
    if (!self) {
        return NULL;
    }
    self->stage_count = count;
    self->split = p->split;
    for (int i = 0; i < count; i++) {
        if (!(count == 1 ? plan_stage(self->stages, p, 0, p->rank, options)
                         : plan_buffered_stage(self, i, p, options))) {
            program_destroy(self);
            return NULL;
        }
    }
    return self;
}

void program_destroy(program *self) {
    for (int i = 0; self && i < self->stage_count && self->stages[i].plan; i++) {
        (void)gyre_destroy(self->stages[i].plan);
        workspace_free(&self->stages[i].workspace);
    }
    free(self);
}

void fail_execution(const char *reason) {
    fprintf(stderr, "Gyre's FFTW layer cannot execute a plan: %s\n", reason);
    abort();
}

static void run_plan(const program *self, const stage *s, const arrays *a) {
    if (s->workspace.common) {
        const arrays interleaved = {.in = a->in, .out = a->out};
        require_success(workspace_run(&s->workspace, s->plan, self->split ? a : &interleaved));
    } else {
        require_success(self->split
                            ? gyre_execute_split(s->plan, a->in, a->in_imag, a->out, a->out_imag)
                            : gyre_execute(s->plan, a->in, a->out));
    }
}

static real *advanced(real *array, int64_t reals) {
    return array ? array + reals : NULL;
}

/* Runs the innermost `depth` loops of a stage. */
static void run_loops(const program *self, const stage *s, int depth, const arrays *a) {
    if (depth == 0) {
        run_plan(self, s, a);
        return;
    }
    const gyre_dim *loop = &s->loops[depth - 1];
    for (int64_t i = 0; i < loop->n; i++) {
        const int64_t from = i * loop->in_stride;
        const int64_t to = i * loop->out_stride;
        run_loops(self, s, depth - 1,
                  &(arrays){advanced(a->in, from), advanced(a->in_imag, from), advanced(a->out, to),
                            advanced(a->out_imag, to)});
    }
}

/* Each call has its own buffer, as several threads may share the plan. */
__attribute__((noinline)) static void run_through_buffer(const program *self, const arrays *a) {
    real *buffer = X(alloc_real)(self->buffer_reals);
    if (!buffer) {
        fail_execution("there is no memory for a copy of the array");
    }
    real *buffer_imag = self->split ? buffer + self->buffer_reals / 2 : NULL;
    arrays now = {a->in, a->in_imag, buffer, buffer_imag};
    for (int i = 0; i < self->stage_count; i++) {
        if (i == self->stage_count - 1) {
            now.out = a->out;
            now.out_imag = a->out_imag;
        }
        run_loops(self, &self->stages[i], self->stages[i].loop_count, &now);
        now.in = buffer;
        now.in_imag = buffer_imag;
    }
    X(free)(buffer);
}

void program_run(const program *self, const arrays *a) {
    if (self->stage_count == 1) {
        run_plan(self, self->stages, a);
    } else if (self->stage_count > 1) {
        run_through_buffer(self, a);
    }
}
