/* Creates, describes and runs CPU programs. */
#include "cpu/program.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/fp_modes.h"
#include "base/memory.h"
#include "cpu/isa/select.h"
#include "cpu/loop.h"
#include "cpu/lower.h"
#include "cpu/schemes/table.h"
#include "cpu/stages/prefetch.h"
#include "plan/algorithm.h"
#include "plan/backend.h"

/* Scratch up to this size lies on the stack, which leaves a call well under 32 KiB in all. */
enum { STACK_SCRATCH = 20 << 10 };

/* All that decides a program. */
typedef struct request {
    gy_problem problem;
    gyre_options options;
    const gy_kernels *widths[GY_MAX_WIDTHS];
    int width_count;
} request;

struct gy_program {
    gy_list lists[2]; /* out of place, in place */
    gy_team team;
    int threads;
    gy_arena memory;
    gy_shared_tables shared;
    request request;
    int hint_count;
    gy_hint hints[];
};

typedef struct building {
    gy_builder builder;
    const request *request;
    gy_program *program;
} building;

static gy_list build_list(building *r, bool in_place) {
    gy_builder *b = &r->builder;
    gy_program *program = r->program;
    const gyre_options *options = &r->request->options;
    const gy_steps *steps = gy_plan_steps(b->tables, &r->request->problem, options, in_place, true);
    const gy_list_mark mark = gy_list_open(b);
    gy_lower(b, steps, r->request->problem.is_cold);
    gy_list list = gy_list_close(b, mark, true);
    if (options->threads > 1 && gy_list_cycles(list.ops) > GY_CYCLES_WORTH_THREADS) {
        const int threads = gy_divide_loops(list.ops, options->threads, &program->team);
        program->threads = threads > program->threads ? threads : program->threads;
    }
    list.scratch = gy_settle_scratch(b->tables, list.ops, list.scratch);
    return list;
}

/* The notes are of the first placement that is built. */
static void build(gy_tables *tables, void *argument) {
    building *r = argument;
    gy_builder *b = &r->builder;
    const gyre_options *options = &r->request->options;
    b->tables = tables;
    b->real_size = tables->real_size;
    b->complex_size = tables->complex_size;
    const int hint_count = b->hints ? b->hints->count : 0;
    r->program = gy_keep(tables, sizeof *r->program + (size_t)hint_count * sizeof(gy_hint));
    *r->program = (gy_program){.team = {options->parallel_for, options->parallel_context},
                               .threads = 1,
                               .request = *r->request,
                               .hint_count = hint_count};
    for (int i = 0; i < hint_count; i++) {
        r->program->hints[i] = b->hints->hints[i];
    }
    for (int in_place = 0; in_place < 2; in_place++) {
        if (gy_placement_allows(options->placement, in_place)) {
            r->program->lists[in_place] = build_list(r, in_place);
            b->notes = NULL;
        }
    }
    r->program->shared = tables->shared;
}

static gyre_status make(const request *wanted, gy_hints *hints, gy_text *notes,
                        gy_program **program) {
    building r = {.builder = {.width_count = wanted->width_count,
                              .schemes = gy_schemes,
                              .hints = hints,
                              .threads = wanted->options.threads,
                              .notes = notes},
                  .request = wanted};
    memcpy(r.builder.widths, wanted->widths, sizeof wanted->widths);
    gy_arena memory;
    GY_TRY(gy_make_tables(wanted->problem.precision, gy_cpu_host_transform, build, &r, &memory));
    r.program->memory = memory;
    *program = r.program;
    return GYRE_OK;
}

gyre_status gy_program_create(const gy_problem *problem, const gyre_options *options,
                              gy_hints *hints, gy_program **program) {
    request wanted = {.problem = *problem, .options = *options};
    if (hints) {
        hints->choice_count = 0;
    }
    GY_TRY(gy_select_kernels(problem->precision, wanted.widths, &wanted.width_count));
    GY_TRY(gy_check_algorithm(problem, options->algorithm));
    GY_TRY(make(&wanted, hints, NULL, program));
    if ((*program)->threads > 1 && !options->parallel_for) {
        gy_threads_reserve((*program)->threads);
    }
    return GYRE_OK;
}

void gy_program_destroy(gy_program *program) {
    if (program) {
        gy_release_tables(program->shared);
        gy_arena_free(program->memory);
    }
}

size_t gy_program_workspace(const gy_program *program, bool in_place) {
    const ptrdiff_t scratch = program->lists[in_place].scratch;
    return scratch <= STACK_SCRATCH ? 0 : (size_t)scratch;
}

size_t gy_program_table_bytes(const gy_program *program) {
    return program->memory.bytes + program->shared.bytes;
}

/* Plans again, since taking notes would slow the planning of every short transform by a fifth. */
void gy_program_describe(const gy_program *program, gy_text *text) {
    gy_text_printf(text, "%s, %d %s\n", program->request.widths[0]->name, program->threads,
                   program->threads == 1 ? "thread" : "threads");
    gy_hints hints = {.count = program->hint_count};
    memcpy(hints.hints, program->hints, (size_t)hints.count * sizeof(gy_hint));
    gy_program *again = NULL;
    gy_fp_state callers;
    gy_enter_default_fp(&callers);
    if (make(&program->request, hints.count ? &hints : NULL, text, &again) != GYRE_OK) {
        gy_text_printf(text, "  (no memory is left to describe the rest)\n");
    }
    gy_leave_default_fp(&callers);
    gy_program_destroy(again);
}

__attribute__((noinline)) static gyre_status run_on_stack(const void *arguments, const char *in,
                                                          char *out, char *work) {
    _Alignas(GY_ALIGNMENT) char stack[STACK_SCRATCH];
    (void)work;
    return ((const gy_rows_args *)arguments)->kernel(arguments, in, out, stack);
}

static bool is_one_row_kernel(const gy_list *list) {
    const gy_op *op = list->ops;
    const bool starts_at_origins =
        op->src.slot == GY_SRC && op->dst.slot == GY_DST && !op->src.offset && !op->dst.offset;
    return op->run == gy_run_rows && !op[1].run && starts_at_origins;
}

gy_entry gy_program_entry(const gy_program *program, bool in_place, const void **arguments) {
    const gy_list *list = &program->lists[in_place];
    if (!is_one_row_kernel(list) || list->scratch > STACK_SCRATCH) {
        return NULL;
    }
    *arguments = &list->ops->rows;
    return list->scratch ? run_on_stack : list->ops->rows.kernel;
}

__attribute__((noinline)) static void run_ops_and_fetch(const gy_list *list, const char *in,
                                                        char *out, void *workspace,
                                                        const uintptr_t wanted[2],
                                                        ptrdiff_t bytes) {
    _Alignas(GY_ALIGNMENT) char stack[STACK_SCRATCH];
    const gy_frame frame = {
        .base = {[GY_SRC] = (char *)in,
                 [GY_DST] = out,
                 [GY_SCRATCH] = list->scratch <= STACK_SCRATCH ? stack : workspace}};
    gy_run_fetching(list->ops, &frame, wanted, bytes);
}

void gy_program_run_and_fetch(const gy_program *program, const char *in, char *out, void *workspace,
                              const uintptr_t wanted[2], ptrdiff_t bytes) {
    const gy_list *list = &program->lists[in == out];
    if (!is_one_row_kernel(list)) {
        run_ops_and_fetch(list, in, out, workspace, wanted, bytes);
        return;
    }
    gy_rows_args rows = list->ops->rows;
    rows.src_ahead = (ptrdiff_t)(wanted[0] - (uintptr_t)in) | 1; /* 0 would fetch nothing */
    rows.dst_ahead = (ptrdiff_t)(wanted[1] - (uintptr_t)out);
    (list->scratch > STACK_SCRATCH ? rows.kernel : run_on_stack)(&rows, in, out, workspace);
}

/* Inlined below, its scratch would lie under all of a nested plan's planning. */
__attribute__((noinline)) void gy_program_run(const gy_program *program, bool in_place,
                                              void *const arrays[GY_ARRAY_COUNT], void *workspace) {
    _Alignas(GY_ALIGNMENT) char stack[STACK_SCRATCH];
    const gy_list *list = &program->lists[in_place];
    gy_frame frame = {.base[GY_SCRATCH] = list->scratch <= STACK_SCRATCH ? stack : workspace};
    /* One at a time, as the caller has just stored them: a wider load would wait for the cache. */
    for (int i = 0; i < GY_ARRAY_COUNT; i++) {
        frame.base[i] = ((void *const volatile *)arrays)[i];
    }
    gy_run_ops(list->ops, &frame);
}

gyre_status gy_cpu_host_transform(gyre_precision precision, void *data, int64_t n, double scale) {
    const gy_problem problem = {.kind = GYRE_C2C,
                                .precision = precision,
                                .direction = GYRE_FORWARD,
                                .rank = 1,
                                .axes = {{.n = n, .in_length = n, .in_stride = 2, .out_stride = 2}},
                                .scale = scale};
    const gyre_options options = {.threads = 1, .placement = GYRE_IN_PLACE};
    gy_program *program = NULL;
    GY_TRY(gy_program_create(&problem, &options, NULL, &program));
    const size_t bytes = gy_program_workspace(program, true);
    void *workspace = gy_alloc(bytes);
    if (workspace) {
        gy_program_run(program, true,
                       (void *const[GY_ARRAY_COUNT]){[GY_IN] = data, [GY_OUT] = data}, workspace);
    }
    const gyre_status status =
        workspace ? GYRE_OK : gy_out_of_memory("the workspace of a plan's tables", bytes);
    gy_free(workspace);
    gy_program_destroy(program);
    return status;
}
