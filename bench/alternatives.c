/* Makes a case's other plans, by timed planning and through GYRE_ISA, and times them. */
#include "alternatives.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>

#include "gyre_library.h"

enum { QUICK_ROUNDS = 4, CAREFUL_ROUNDS = 15 };
static const double quick_block_seconds = 2e-4;
static const double careful_block_seconds = 1e-3;

/* From the widest. Other processors have one set each. */
static const char *const x86_sets[] = {"avx512", "avx2", "sse2"};

typedef struct candidate {
    planning how;
    runner calls;
    char *text;
    double best;
} candidate;

typedef struct field {
    arrays data;
    candidate entries[2 * COUNT_OF(x86_sets)]; /* the default plan comes first */
    int count;
} field;

/* The set that plans use unless told otherwise, which the caller's GYRE_ISA may have narrowed. */
static const char *default_set(void) {
    static gyre_device_info info;
    if (!*info.instruction_set)
        require(gyre_get_device_info((gyre_device){GYRE_CPU, 0}, &info));
    return info.instruction_set;
}

static bool is_known(const field *plans, const char *instruction_set, const char *text) {
    for (const candidate *entry = plans->entries; entry < plans->entries + plans->count; entry++)
        if (strcmp(entry->how.instruction_set, instruction_set) == 0 &&
            strcmp(entry->text, text) == 0)
            return true;
    return false;
}

/* Leaves out a set that the build lacks, and a plan that is there already: timed twice, it would
 * show noise as regret. */
static void enter(field *plans, planning how, const bench_options *options) {
    gyre_options asked = planning_options(&plans->data, options, options->threads);
    asked.effort = how.timed ? GYRE_EFFORT_MEASURE : GYRE_EFFORT_ESTIMATE;
    gyre_plan plan = 0;
    setenv("GYRE_ISA", how.instruction_set, 1);
    gyre_status status = gyre_plan_general(&plan, &plans->data.problem, &asked);
    if (status == GYRE_ERROR_UNSUPPORTED && plans->count > 0)
        return;
    require(status);
    char *text = describe_plan(plan);
    if (is_known(plans, how.instruction_set, text)) {
        free(text);
        require(gyre_destroy(plan));
        return;
    }
    plans->entries[plans->count++] =
        (candidate){.how = how, .calls = gyre_runner(plan, &plans->data), .text = text};
}

static void enter_alternatives(field *plans, const bench_options *options) {
    enter(plans, (planning){.instruction_set = default_set(), .timed = true}, options);
    bool is_narrower = false;
    for (size_t i = 0; i < COUNT_OF(x86_sets); i++) {
        if (is_narrower)
            enter(plans, (planning){.instruction_set = x86_sets[i]}, options);
        if (is_narrower && options->measure)
            enter(plans, (planning){.instruction_set = x86_sets[i], .timed = true}, options);
        is_narrower = is_narrower || strcmp(x86_sets[i], default_set()) == 0;
    }
}

/* Runs each plan once, which also gives it a first time. */
static bool values_agree(field *plans, const bench_case *subject) {
    const arrays *data = &plans->data;
    char *expected = resize_array(NULL, data->out.bytes, 1);
    bool agree = true;
    for (int i = 0; i < plans->count; i++) {
        candidate *entry = &plans->entries[i];
        dirty_output(data);
        if (i == 0 || data->in_place)
            fill_input(data);
        entry->best = time_calls(&entry->calls, 1);
        if (i == 0)
            memcpy(expected, data->out.real, data->out.bytes);
        double distance = output_distance(data, expected);
        if (distance <= allowed_distance(data))
            continue;
        warnx("%s: the %s plan for %s is off by %.2g", label_case(subject, ' ').text,
              entry->how.timed ? "timed" : "default", entry->how.instruction_set, distance);
        agree = false;
    }
    free(expected);
    return agree;
}

/* Destroys the plans and the arrays. */
static duel decide(field *plans, const bench_case *subject, int rounds, double block_seconds) {
    duel pair = {.subject = *subject, .wrong = !values_agree(plans, subject)};
    candidate *first = plans->entries;
    candidate *end = first + plans->count;
    prepare_for_repeats(&plans->data);
    for (int round = 0; round < rounds; round++)
        for (candidate *entry = first; entry < end; entry++)
            time_block(&entry->calls, block_seconds, &entry->best);

    const candidate *winner = end - 1;
    for (const candidate *entry = first + 1; entry < end; entry++)
        if (entry->best < winner->best)
            winner = entry;
    pair.default_seconds = first->best;
    pair.alternative_seconds = winner->best;
    pair.default_text = first->text;
    if (winner != first) {
        pair.alternative = winner->how;
        pair.alternative_text = winner->text;
    }
    for (candidate *entry = first; entry < end; entry++) {
        entry->calls.destroy(entry->calls.state);
        if (entry != first && entry != winner)
            free(entry->text);
    }
    destroy_arrays(&plans->data);
    return pair;
}

static field open_field(const bench_case *subject, const bench_options *options) {
    field plans = {.data = create_arrays(subject, options)};
    enter(&plans, (planning){.instruction_set = default_set()}, options);
    return plans;
}

duel find_best_alternative(const bench_case *subject, const bench_options *options) {
    field plans = open_field(subject, options);
    enter_alternatives(&plans, options);
    return decide(&plans, subject, QUICK_ROUNDS, quick_block_seconds);
}

/* Wisdom gives a timed plan back as it was. */
void repeat_duel(duel *pair, const bench_options *options) {
    field plans = open_field(&pair->subject, options);
    enter(&plans, pair->alternative, options);
    duel again = decide(&plans, &pair->subject, options->rounds ? options->rounds : CAREFUL_ROUNDS,
                        careful_block_seconds);
    again.wrong = again.wrong || pair->wrong;
    free_duel(pair);
    *pair = again;
}

void free_duel(duel *pair) {
    free(pair->default_text);
    free(pair->alternative_text);
}
