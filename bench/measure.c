/* Times one case: the libraries take turns on the same arrays, and each one's best block counts. */
#include "measure.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "gyre_library.h"
#include "processes.h"

enum {
    DEFAULT_ROUNDS = 9,
    FEWEST_ROUNDS = 3,
    PLANNINGS = 5,
    COPY_THRESHOLD_BYTES = 64 << 20,
    SETTLE_MICROSECONDS = 3000
};
static const double case_budget_seconds = 0.3;
static const double planning_budget_seconds = 0.1;

typedef struct contestant {
    runner calls;
    const char *name;
    bool is_peer;
    double best;
    double *reported; /* gets the least `best` of the contestants that share it */
} contestant;

typedef struct contest {
    const bench_options *options;
    arrays data;
    arrays packed;                         /* for --packed only */
    char *spare;                           /* as large as either side */
    contestant entries[2 * MAX_PEERS + 5]; /* Gyre comes first */
    int count;
} contest;

static gyre_plan plan_gyre(const contest *match, bool out_of_place_only) {
    gyre_options options = planning_options(&match->data, match->options, match->options->threads);
    if (out_of_place_only && !match->data.in_place)
        options.placement = GYRE_OUT_OF_PLACE;
    gyre_plan plan = 0;
    require(gyre_plan_general(&plan, &match->data.problem, &options));
    return plan;
}

/* No other plan is alive meanwhile, so there are no tables to share. Measured planning is timed
 * once, since a repeat could be answered from wisdom. */
static gyre_plan time_planning(const contest *match, double *seconds) {
    double times[PLANNINGS];
    double total = 0;
    for (size_t count = 1;; count++) {
        double start = seconds_now();
        gyre_plan plan = plan_gyre(match, false);
        times[count - 1] = seconds_now() - start;
        total += times[count - 1];
        if (count == PLANNINGS || total > planning_budget_seconds || match->options->measure) {
            *seconds = median(times, count);
            return plan;
        }
        require(gyre_destroy(plan));
    }
}

static void inspect(const contest *match, gyre_plan plan, result *measured) {
    require(gyre_get_plan_size(plan, &measured->table_bytes));
    require(gyre_get_workspace_size(plan, &measured->workspace_bytes));
    if (match->options->memory) {
        gyre_plan narrow = plan_gyre(match, true);
        require(gyre_get_workspace_size(narrow, &measured->out_of_place_workspace_bytes));
        require(gyre_destroy(narrow));
    }
    if (match->options->describe)
        measured->description = describe_plan(plan);
}

static void enter(contest *match, const library *from, int threads, contestant entry) {
    entry.calls = plan_with(from, &match->data, match->options, threads);
    if (entry.calls.state)
        match->entries[match->count++] = entry;
}

static void enter_libraries(contest *match, result *measured) {
    int threads = match->options->threads;
    gyre_plan plan = time_planning(match, &measured->planning);
    inspect(match, plan, measured);
    if (match->options->once || match->options->layer_folder) {
        require(gyre_destroy(plan));
        enter(match, timed_gyre(), threads, (contestant){.reported = &measured->gyre});
    } else {
        match->entries[match->count++] =
            (contestant){.calls = gyre_runner(plan, &match->data), .reported = &measured->gyre};
    }
    if (match->count == 0)
        errx(EXIT_USAGE, "--layer has no plan for %s", label_case(&measured->subject, ' ').text);
    if (threads > 1 && match->options->loop_seconds == 0)
        enter(match, timed_gyre(), 1,
              (contestant){.name = "Gyre on one thread", .reported = &measured->gyre_one_thread});
    for (int p = 0; p < peer_count(); p++) {
        contestant peer = {.name = peer_name(p), .is_peer = true, .reported = &measured->peers[p]};
        enter(match, peer_library(p), threads, peer);
        if (threads > 1 && peer_library(p)->threads_tiny_cases)
            enter(match, peer_library(p), 1, peer);
    }
}

static void release(const contestant *entry) {
    if (entry->calls.destroy)
        entry->calls.destroy(entry->calls.state);
}

/* Runs each contestant once, and drops those whose values are not Gyre's. Returns false if that
 * leaves none of the peers that ran, or if Gyre's own plans disagree. */
static bool check_values(contest *match, const bench_case *subject) {
    const arrays *data = &match->data;
    double tolerance = allowed_distance(data);
    int peers_ran = 0;
    int peers_agreed = 0;
    bool consistent = true;
    int kept = 0;
    for (int i = 0; i < match->count; i++) {
        contestant entry = match->entries[i];
        dirty_output(data);
        if (i == 0 || changes_input(data))
            fill_input(data);
        entry.best = time_calls(&entry.calls, 1);
        if (i == 0)
            memcpy(match->spare, data->out.real, data->out.bytes);
        double distance = i == 0 ? 0 : output_distance(data, match->spare);
        peers_ran += entry.is_peer;
        if (distance <= tolerance) {
            peers_agreed += entry.is_peer;
            match->entries[kept++] = entry;
            continue;
        }
        warnx("%s: %s differs from Gyre by %.2g", label_case(subject, ' ').text, entry.name,
              distance);
        consistent = consistent && entry.is_peer;
        release(&entry);
    }
    match->count = kept;
    return consistent && (peers_ran == 0 || peers_agreed > 0);
}

static void copy_input(void *state, int64_t calls) {
    const contest *match = state;
    for (int64_t i = 0; i < calls; i++)
        memcpy(match->spare, match->data.in.real, match->data.in.bytes);
}

/* A yardstick gives other values than Gyre's, or none. */
static void enter_yardstick(contest *match, runner calls, double *reported) {
    match->entries[match->count++] =
        (contestant){.calls = calls, .best = time_calls(&calls, 1), .reported = reported};
}

static void enter_yardsticks(contest *match, result *measured) {
    const bench_options *options = match->options;
    if (match->data.in.bytes > COPY_THRESHOLD_BYTES)
        enter_yardstick(match, (runner){.state = match, .run = copy_input}, &measured->copy);
    if (options->processes)
        enter_yardstick(match, plan_in_processes(&measured->subject, &match->data, options),
                        &measured->processes);
    if (options->packed) {
        bench_case rows = as_packed_rows(measured->subject);
        match->packed = create_arrays(&rows, options);
        runner calls = plan_with(timed_gyre(), &match->packed, options, options->threads);
        fill_input(&match->packed);
        prepare_for_repeats(&match->packed);
        enter_yardstick(match, calls, &measured->packed);
    }
}

static bool another_round(const bench_options *options, int done, double elapsed) {
    if (options->loop_seconds > 0)
        return elapsed < options->loop_seconds;
    if (options->rounds > 0)
        return done < options->rounds;
    return done < FEWEST_ROUNDS || (done < DEFAULT_ROUNDS && elapsed < case_budget_seconds);
}

static void take_turns(contest *match) {
    const bench_options *options = match->options;
    double start = seconds_now();
    for (int done = 0; another_round(options, done, seconds_now() - start); done++) {
        for (contestant *entry = match->entries; entry < match->entries + match->count; entry++) {
            if (options->threads > 1)
                usleep(SETTLE_MICROSECONDS); /* for the last library's threads to stop spinning */
            time_block(&entry->calls, options->block_seconds, &entry->best);
        }
    }
}

result measure_case(const bench_case *subject, const bench_options *options) {
    result measured = {.subject = *subject};
    contest match = {.options = options, .data = create_arrays(subject, options)};
    const arrays *data = &match.data;
    enter_libraries(&match, &measured);
    match.spare =
        resize_array(NULL, data->in.bytes > data->out.bytes ? data->in.bytes : data->out.bytes, 1);
    measured.wrong = !check_values(&match, subject);

    prepare_for_repeats(data);
    if (options->loop_seconds == 0)
        enter_yardsticks(&match, &measured);
    take_turns(&match);

    for (int i = 0; i < match.count; i++) {
        const contestant *entry = &match.entries[i];
        if (*entry->reported == 0 || entry->best < *entry->reported)
            *entry->reported = entry->best;
        release(entry);
    }
    measured.processes /= options->threads;
    free(match.spare);
    destroy_arrays(&match.packed);
    destroy_arrays(&match.data);
    return measured;
}

double best_ratio(const result *measured) {
    double fastest = 0;
    for (int p = 0; p < peer_count(); p++)
        if (measured->peers[p] > 0 && (fastest == 0 || measured->peers[p] < fastest))
            fastest = measured->peers[p];
    return fastest / measured->gyre;
}
