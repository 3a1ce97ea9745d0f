/* Creates, describes and runs CPU programs. */
#include "cpu/program.h"

#include <stdlib.h>

#include "core/error.h"
#include "core/memory.h"
#include "cpu/loop.h"
#include "cpu/lower.h"
#include "plan/algorithm.h"

/* Scratch up to this size lies on the stack, which leaves a call well under 32 KiB in all. */
enum { STACK_SCRATCH = 20 << 10 };

/* A shorter call loses more to waking a worker, and to moving data between cores, than it gains. */
enum { CYCLES_WORTH_THREADS = 400000 };

struct gy_program {
    gy_list lists[2]; /* out of place, in place */
    gy_team team;
    int threads;
    const char *instruction_set;
    gy_note *notes;
    gy_arena memory;
};

static gy_list build_list(gy_builder *b, gy_program *program, const gy_problem *problem,
                          const gyre_options *options, bool in_place) {
    gy_steps *steps = gy_temporary(b, sizeof *steps);
    gy_steps_plan(problem, in_place, options->placement == GYRE_DESTROY_INPUT, true, steps);
    const gy_list_mark mark = gy_list_open(b);
    gy_lower(b, problem, options->algorithm, steps);
    gy_list list = gy_list_close(b, mark, true);
    if (options->threads > 1 && gy_list_cycles(list.ops) > CYCLES_WORTH_THREADS) {
        const int threads = gy_share_loops(list.ops, options->threads, &program->team);
        program->threads = threads > program->threads ? threads : program->threads;
    }
    list.scratch = gy_settle_scratch(list.ops, list.scratch);
    return list;
}

/* NULL if memory runs out. The description is of the first placement that is built. */
static gy_program *build(gy_builder *b, const gy_problem *problem, const gyre_options *options) {
    if (setjmp(b->out_of_memory)) {
        return NULL;
    }
    gy_program *program = gy_keep(b, sizeof *program);
    *program = (gy_program){.team = {options->parallel_for, options->parallel_context},
                            .threads = 1,
                            .instruction_set = b->widths[0]->name};
    b->next_note = &program->notes;
    if (options->placement != GYRE_IN_PLACE) {
        program->lists[0] = build_list(b, program, problem, options, false);
        b->next_note = NULL;
    }
    if (options->placement == GYRE_IN_PLACE || options->placement == GYRE_PLACE_EITHER) {
        program->lists[1] = build_list(b, program, problem, options, true);
    }
    program->memory = b->kept;
    return program;
}

gyre_status gy_program_create(const gy_problem *problem, const gyre_options *options,
                              gy_hints *hints, gy_program **program) {
    gy_builder b = {.precision = problem->precision, .hints = hints, .threads = options->threads};
    if (hints) {
        hints->choice_count = 0;
    }
    b.real_size = problem->precision == GYRE_F32 ? sizeof(float) : sizeof(double);
    b.complex_size = 2 * b.real_size;
    gyre_status status = gy_select_kernels(problem->precision, b.widths, &b.width_count);
    if (status == GYRE_OK) {
        status = gy_check_algorithm(problem, options->algorithm);
    }
    if (status != GYRE_OK) {
        return status;
    }
    *program = build(&b, problem, options);
    gy_arena_free(&b.temporary);
    if (!*program) {
        gy_arena_free(&b.kept);
        return gy_fail(GYRE_ERROR_OUT_OF_MEMORY,
                       "out of memory for a plan's tables, after %zu bytes", b.kept.bytes);
    }
    if ((*program)->threads > 1 && !options->parallel_for) {
        gy_threads_reserve((*program)->threads);
    }
    return GYRE_OK;
}

void gy_program_destroy(gy_program *program) {
    if (program) {
        gy_arena memory = program->memory;
        gy_arena_free(&memory);
    }
}

size_t gy_program_workspace(const gy_program *program, bool in_place) {
    const ptrdiff_t scratch = program->lists[in_place].scratch;
    return scratch <= STACK_SCRATCH ? 0 : (size_t)scratch;
}

size_t gy_program_table_bytes(const gy_program *program) {
    return program->memory.bytes;
}

void gy_program_describe(const gy_program *program, gy_text *text) {
    gy_text_printf(text, "%s, %d %s\n", program->instruction_set, program->threads,
                   program->threads == 1 ? "thread" : "threads");
    for (const gy_note *note = program->notes; note; note = note->next) {
        gy_text_printf(text, "%*s%s\n", 2 + 2 * note->depth, "", note->text);
    }
}

void gy_program_run(const gy_program *program, bool in_place, void *const arrays[4],
                    void *workspace) {
    _Alignas(GY_ALIGNMENT) char stack[STACK_SCRATCH];
    const gy_list *list = &program->lists[in_place];
    char *scratch = list->scratch <= STACK_SCRATCH ? stack : workspace;
    const gy_frame frame = {{arrays[0], arrays[1], arrays[2], arrays[3], scratch}, 0};
    gy_run(list->ops, &frame);
}
