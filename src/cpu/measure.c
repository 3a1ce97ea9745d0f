/* Timed planning: tries the candidates of each choice in turn, and keeps those that are faster. */
#include "cpu/measure.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "cpu/isa/select.h"
#include "plan/trial.h"
#include "plan/wisdom.h"

enum { HINT_FIELDS = sizeof(gy_hint) / sizeof(int64_t) };
static const double HOPELESS = 1.6; /* times the best estimate */

typedef struct trial {
    const gy_problem *problem;
    const gyre_options *options;
    bool in_place;
    char *memory;
    void *arrays[GY_ARRAY_COUNT];
} trial;

static void print_hints(const gy_hints *hints, gy_text *text) {
    gy_text_printf(text, "choices");
    for (int i = 0; i < hints->count; i++) {
        int64_t fields[HINT_FIELDS];
        memcpy(fields, &hints->hints[i], sizeof fields);
        for (int f = 0; f < HINT_FIELDS; f++) {
            gy_text_printf(text, "%c%" PRId64, f ? ',' : ' ', fields[f]);
        }
    }
}

static void parse_hints(char *text, gy_hints *hints) {
    text += strcspn(text, " ");
    while (*text && hints->count < GY_MAX_HINTS) {
        int64_t fields[HINT_FIELDS] = {0};
        for (int f = 0; f < HINT_FIELDS && *text; f++) {
            fields[f] = strtoll(text + 1, &text, 10);
        }
        memcpy(&hints->hints[hints->count++], fields, sizeof fields);
    }
}

/* Zeros stay zeros, however often they are transformed. Too large a problem gets no memory. */
static gyre_status make_arrays(trial *t) {
    gy_trial_layout layout;
    if (!gy_trial_lay_out(t->problem, t->in_place, &layout)) {
        return GYRE_OK;
    }
    t->memory = gy_alloc(layout.bytes);
    if (!t->memory) {
        return gy_out_of_memory("the arrays of timed planning", layout.bytes);
    }
    memset(t->memory, 0, layout.bytes);
    for (int i = 0; i < GY_ARRAY_COUNT; i++) {
        t->arrays[i] = t->memory + layout.offsets[i];
    }
    return GYRE_OK;
}

typedef struct candidate_programs {
    const trial *t;
    gy_program *const *programs;
    void *workspace;
} candidate_programs;

static void run_candidate(void *argument, int candidate, int64_t runs) {
    const candidate_programs *r = argument;
    for (int64_t i = 0; i < runs; i++) {
        gy_program_run(r->programs[candidate], r->t->in_place, r->t->arrays, r->workspace);
    }
}

static gyre_status contest(const trial *t, gy_program *const programs[2], bool *second_wins) {
    const size_t sizes[2] = {gy_program_workspace(programs[0], t->in_place),
                             gy_program_workspace(programs[1], t->in_place)};
    const size_t bytes = sizes[sizes[1] > sizes[0]];
    void *workspace = gy_alloc(bytes);
    if (!workspace) {
        return gy_out_of_memory("the workspace of timed planning", bytes);
    }
    memset(workspace, 0, bytes);
    *second_wins =
        gy_second_is_faster(run_candidate, &(candidate_programs){t, programs, workspace});
    gy_free(workspace);
    return GYRE_OK;
}

/* Too large for the stack, on which candidates are planned and run. */
typedef struct notes {
    char key[GY_WISDOM_FIELD_BYTES], value[GY_WISDOM_FIELD_BYTES];
    gy_hints best, tried;
} notes;

/* If the hint is a gain, it joins `best` and its program replaces `*program`. */
static gyre_status try_hint(const trial *t, gy_hint hint, notes *kept, gy_program **program) {
    gy_hints *hints = &kept->tried;
    *hints = kept->best;
    int i = 0;
    while (i < hints->count && !gy_same_lines(&hints->hints[i], &hint)) {
        i++;
    }
    if (i == GY_MAX_HINTS) {
        return GYRE_OK;
    }
    hints->hints[i] = hint;
    hints->count += i == hints->count;
    gy_program *programs[2] = {*program, NULL};
    GY_TRY(gy_program_create(t->problem, t->options, hints, &programs[1]));
    bool wins = false;
    const gyre_status status = contest(t, programs, &wins);
    gy_program_destroy(programs[!wins]);
    *program = programs[wins];
    if (wins) {
        kept->best = *hints;
    }
    return status;
}

/* A choice changes only the choices after it, which are the ones still to be tried. */
static gyre_status improve(const trial *t, notes *kept, gy_program **program) {
    const gy_hints *best = &kept->best;
    for (int choice = 0; choice < best->choice_count; choice++) {
        const gy_candidates candidates = best->choices[choice];
        for (int i = 1;
             i < candidates.count && candidates.cycles[i] < HOPELESS * candidates.cycles[0]; i++) {
            GY_TRY(try_hint(t, candidates.hints[i], kept, program));
        }
    }
    return GYRE_OK;
}

static gyre_status recall_or_measure(const gy_problem *problem, const gyre_options *options,
                                     notes *kept, gy_program **program) {
    const char *instruction_set = NULL;
    GY_TRY(gy_cpu_instruction_set(&instruction_set));
    gy_text key_text = {kept->key, sizeof kept->key, 0};
    gy_text_printf(&key_text, "cpu %s ", instruction_set);
    gy_wisdom_key(problem, options, &key_text);
    if (gy_wisdom_find(kept->key, kept->value)) {
        parse_hints(kept->value, &kept->best);
        return gy_program_create(problem, options, &kept->best, program);
    }

    GY_TRY(gy_program_create(problem, options, &kept->best, program));
    trial t = {problem, options, options->placement == GYRE_IN_PLACE, NULL, {NULL}};
    gyre_status status = make_arrays(&t);
    if (t.memory) {
        status = improve(&t, kept, program);
        gy_free(t.memory);
    }
    if (status == GYRE_OK) {
        print_hints(&kept->best, &(gy_text){kept->value, sizeof kept->value, 0});
        status = gy_wisdom_add(kept->key, kept->value);
    }
    if (status != GYRE_OK) {
        gy_program_destroy(*program);
        *program = NULL;
    }
    return status;
}

gyre_status gy_program_measure(const gy_problem *problem, const gyre_options *options,
                               gy_program **program) {
    notes *kept = calloc(1, sizeof *kept);
    const gyre_status status = kept ? recall_or_measure(problem, options, kept, program)
                                    : gy_out_of_memory("a timed plan", sizeof *kept);
    free(kept);
    return status;
}
