/* Timed planning: tries the rivals of each choice in turn, and keeps those that are faster. */
#include "cpu/measure.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "core/error.h"
#include "core/memory.h"
#include "plan/wisdom.h"

enum {
    ROUNDS = 5,
    HINT_FIELDS = sizeof(gy_hint) / sizeof(int64_t),
    /* Longer arrays would take minutes to time, and memory that the caller needs. */
    LONGEST_ARRAY = 1 << 30
};
static const double ROUND_SECONDS = 300e-6;
static const double CONTEST_SECONDS = 0.1; /* no further round starts after this */
static const double WORTHWHILE = 0.98;     /* a smaller gain is probably noise */
static const double HOPELESS = 1.6;        /* times the best estimate */

typedef struct trial {
    const gy_problem *problem;
    const gyre_options *options;
    bool in_place;
    char *memory;
    void *arrays[4];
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

static void extend(int64_t ends[2], int64_t count, int64_t stride) {
    ends[stride > 0] += (count - 1) * stride;
}

/* How far the arrays reach below and above their first element, in reals. */
static void reach(const gy_problem *problem, int64_t ends[2]) {
    int64_t in[2] = {0, 2};
    int64_t out[2] = {0, 2};
    for (int i = 0; i < problem->rank; i++) {
        const gy_axis *axis = &problem->axes[i];
        const bool halved = problem->kind == GYRE_R2C && i == problem->rank - 1;
        extend(in, axis->in_length, axis->in_stride);
        extend(out, halved ? axis->n / 2 + 1 : axis->n, axis->out_stride);
    }
    for (int i = 0; i < problem->loop_rank; i++) {
        extend(in, problem->loops[i].n, problem->loops[i].in_stride);
        extend(out, problem->loops[i].n, problem->loops[i].out_stride);
    }
    ends[0] = in[0] < out[0] ? -in[0] : -out[0];
    ends[1] = in[1] > out[1] ? in[1] : out[1];
}

/* Zeros stay zeros, however often they are transformed. Leaves no memory for too large a problem.
 */
static gyre_status make_arrays(trial *t) {
    const int64_t real_size = (int64_t)gy_real_bytes(t->problem->precision);
    int64_t ends[2];
    reach(t->problem, ends);
    if (ends[0] > LONGEST_ARRAY / real_size - ends[1]) {
        return GYRE_OK;
    }
    const size_t size = (size_t)((ends[0] + ends[1]) * real_size / GY_ALIGNMENT + 1) * GY_ALIGNMENT;
    const size_t parts = t->problem->split ? 2 : 1;
    const size_t bytes = size * parts * (t->in_place ? 1 : 2);
    t->memory = gy_alloc(bytes);
    if (!t->memory) {
        return gy_out_of_memory("the arrays of timed planning", bytes);
    }
    memset(t->memory, 0, bytes);
    for (size_t i = 0; i < 4; i++) {
        t->arrays[i] = t->memory + ends[0] * real_size +
                       size * (i % parts + (t->in_place ? 0 : i / 2 * parts));
    }
    return GYRE_OK;
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static double seconds_per_run(const trial *t, const gy_program *program, void *workspace) {
    for (int64_t runs = 1;; runs *= 2) {
        const double start = now();
        for (int64_t i = 0; i < runs; i++) {
            gy_program_run(program, t->in_place, t->arrays, workspace);
        }
        const double seconds = now() - start;
        if (seconds >= ROUND_SECONDS / 2) {
            return seconds / (double)runs;
        }
    }
}

/* In alternating rounds, so that both meet the same state of the machine. */
static gyre_status contest(const trial *t, gy_program *const programs[2], bool *second_wins) {
    const size_t sizes[2] = {gy_program_workspace(programs[0], t->in_place),
                             gy_program_workspace(programs[1], t->in_place)};
    const size_t bytes = sizes[sizes[1] > sizes[0]];
    void *workspace = gy_alloc(bytes);
    if (!workspace) {
        return gy_out_of_memory("the workspace of timed planning", bytes);
    }
    memset(workspace, 0, bytes);
    double best[2] = {INFINITY, INFINITY};
    const double start = now();
    for (int round = 0; round < ROUNDS && now() - start < CONTEST_SECONDS; round++) {
        for (int i = 0; i < 2; i++) {
            best[i] = fmin(best[i], seconds_per_run(t, programs[i], workspace));
        }
    }
    free(workspace);
    *second_wins = best[1] < WORTHWHILE * best[0];
    return GYRE_OK;
}

/* If the hint is a gain, it joins `best` and its program replaces `*program`. */
static gyre_status try_hint(const trial *t, gy_hint hint, gy_hints *best, gy_program **program) {
    gy_hints hints = *best;
    int i = 0;
    while (i < hints.count && !gy_same_lines(&hints.hints[i], &hint)) {
        i++;
    }
    if (i == GY_MAX_HINTS) {
        return GYRE_OK;
    }
    hints.hints[i] = hint;
    hints.count += i == hints.count;
    gy_program *programs[2] = {*program, NULL};
    GY_TRY(gy_program_create(t->problem, t->options, &hints, &programs[1]));
    bool wins = false;
    const gyre_status status = contest(t, programs, &wins);
    gy_program_destroy(programs[!wins]);
    *program = programs[wins];
    if (wins) {
        *best = hints;
    }
    return status;
}

/* A choice changes only the choices after it, which are the ones still to be tried. */
static gyre_status improve(const trial *t, gy_hints *best, gy_program **program) {
    for (int choice = 0; choice < best->choice_count; choice++) {
        const gy_rivals rivals = best->choices[choice];
        for (int i = 1; i < rivals.count && rivals.cycles[i] < HOPELESS * rivals.cycles[0]; i++) {
            GY_TRY(try_hint(t, rivals.hints[i], best, program));
        }
    }
    return GYRE_OK;
}

gyre_status gy_program_measure(const gy_problem *problem, const gyre_options *options,
                               gy_program **program) {
    const char *instruction_set = NULL;
    GY_TRY(gy_cpu_instruction_set(&instruction_set));
    char key[GY_WISDOM_FIELD_BYTES];
    char value[GY_WISDOM_FIELD_BYTES];
    gy_text key_text = {key, sizeof key, 0};
    gy_text_printf(&key_text, "cpu %s ", instruction_set);
    gy_wisdom_key(problem, options, &key_text);
    gy_hints hints = {0};
    if (gy_wisdom_find(key, value)) {
        parse_hints(value, &hints);
        return gy_program_create(problem, options, &hints, program);
    }

    GY_TRY(gy_program_create(problem, options, &hints, program));
    trial t = {problem, options, options->placement == GYRE_IN_PLACE, NULL, {NULL}};
    gyre_status status = make_arrays(&t);
    if (t.memory) {
        status = improve(&t, &hints, program);
        free(t.memory);
    }
    if (status == GYRE_OK) {
        print_hints(&hints, &(gy_text){value, sizeof value, 0});
        status = gy_wisdom_add(key, value);
    }
    if (status != GYRE_OK) {
        gy_program_destroy(*program);
    }
    return status;
}
