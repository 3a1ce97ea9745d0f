/* Times one case: the libraries take turns on the same arrays, and each one's best block counts. */
#include "measure.h"

#include <err.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    DEFAULT_ROUNDS = 9,
    FEWEST_ROUNDS = 3,
    PLANNINGS = 5,
    COPY_THRESHOLD_BYTES = 64 << 20,
    SETTLE_MICROSECONDS = 3000
};
static const double case_budget_seconds = 0.3;
static const double planning_budget_seconds = 0.1;
static const double slow_call_seconds = 0.02; /* too long to gain from a warm-up */

/* Exactly one of plan, peer and copy_to is set. */
typedef struct contestant {
    gyre_plan plan;
    peer_plan peer;
    char *copy_to;
    const char *name;
    double best;
    double *reported; /* gets the least `best` of the contestants that share it */
} contestant;

typedef struct contest {
    const bench_options *options;
    arrays data;
    contestant entries[2 * MAX_PEERS + 3]; /* Gyre comes first */
    int count;
} contest;

/* Returns the seconds that one call took. */
static double run(const contestant *entry, const arrays *data, int64_t calls) {
    const side *in = &data->in;
    const side *out = &data->out;
    gyre_status status = GYRE_OK;
    double start = seconds_now();
    if (entry->peer.handle)
        for (int64_t i = 0; i < calls; i++)
            entry->peer.execute(entry->peer.handle);
    else if (entry->copy_to)
        for (int64_t i = 0; i < calls; i++)
            memcpy(entry->copy_to, in->real, in->bytes);
    else if (data->split)
        for (int64_t i = 0; i < calls && status == GYRE_OK; i++)
            status = gyre_execute_split(entry->plan, in->real, in->imag, out->real, out->imag);
    else
        for (int64_t i = 0; i < calls && status == GYRE_OK; i++)
            status = gyre_execute(entry->plan, in->real, out->real);
    double elapsed = seconds_now() - start;
    require(status);
    return fmax(elapsed, 1e-9) / (double)calls;
}

static gyre_plan plan_gyre(const contest *match, int threads, gyre_placement placement) {
    gyre_options options = {
        .struct_size = sizeof options,
        .threads = threads,
        .layout = match->data.split ? GYRE_SPLIT : GYRE_INTERLEAVED,
        .placement = match->data.in_place ? GYRE_IN_PLACE : placement,
        .effort = match->options->measure ? GYRE_EFFORT_MEASURE : GYRE_EFFORT_ESTIMATE,
    };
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
        gyre_plan plan = plan_gyre(match, match->options->threads, GYRE_PLACE_EITHER);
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
        gyre_plan narrow = plan_gyre(match, match->options->threads, GYRE_OUT_OF_PLACE);
        require(gyre_get_workspace_size(narrow, &measured->out_of_place_workspace_bytes));
        require(gyre_destroy(narrow));
    }
    if (match->options->describe) {
        char none = 0;
        size_t length = 0;
        require(gyre_describe(plan, &none, 1, &length));
        measured->description = resize_array(NULL, length + 1, 1);
        require(gyre_describe(plan, measured->description, length + 1, NULL));
    }
}

static void enter_peer(contest *match, int peer, int threads, result *measured) {
    peer_plan plan = plan_peer(peer, &match->data, threads);
    if (plan.handle)
        match->entries[match->count++] =
            (contestant){.peer = plan, .name = peer_name(peer), .reported = &measured->peers[peer]};
}

static void enter(contest *match, result *measured) {
    gyre_plan plan = time_planning(match, &measured->planning);
    inspect(match, plan, measured);
    match->entries[match->count++] = (contestant){.plan = plan, .reported = &measured->gyre};
    if (match->options->threads > 1 && match->options->loop_seconds == 0)
        match->entries[match->count++] =
            (contestant){.plan = plan_gyre(match, 1, GYRE_PLACE_EITHER),
                         .name = "Gyre on one thread",
                         .reported = &measured->gyre_one_thread};
    for (int p = 0; p < peer_count(); p++) {
        enter_peer(match, p, match->options->threads, measured);
        /* The peers spread even tiny cases over threads, which their users learn to avoid. */
        if (match->options->threads > 1)
            enter_peer(match, p, 1, measured);
    }
}

static void release(const contestant *entry) {
    if (entry->peer.handle)
        entry->peer.destroy(entry->peer.handle);
    if (entry->plan)
        require(gyre_destroy(entry->plan));
}

static bool changes_input(const arrays *data) {
    return data->in_place || data->problem.kind == GYRE_C2R ||
           data->problem.r2r_kinds[0] == GYRE_FROM_HALFCOMPLEX;
}

/* Runs each contestant once, and drops those whose values are not Gyre's. Returns false if that
 * leaves none of the peers that ran, or if Gyre's own plans disagree. */
static bool check_values(contest *match, char *expected, const bench_case *subject) {
    const arrays *data = &match->data;
    double tolerance = allowed_distance(data);
    int peers_ran = 0;
    int peers_agreed = 0;
    bool consistent = true;
    int kept = 0;
    for (int i = 0; i < match->count; i++) {
        contestant entry = match->entries[i];
        memset(data->out.real, 0xFF, data->out.bytes); /* NaN, to expose values left unwritten */
        if (i == 0 || changes_input(data))
            fill_input(data);
        entry.best = run(&entry, data, 1);
        if (i == 0)
            memcpy(expected, data->out.real, data->out.bytes);
        double distance = i == 0 ? 0 : output_distance(data, expected);
        peers_ran += !entry.plan;
        if (distance <= tolerance) {
            peers_agreed += !entry.plan;
            match->entries[kept++] = entry;
            continue;
        }
        warnx("%s: %s differs from Gyre by %.2g", label_case(subject, ' ').text, entry.name,
              distance);
        consistent = consistent && !entry.plan;
        release(&entry);
    }
    match->count = kept;
    return consistent && (peers_ran == 0 || peers_agreed > 0);
}

/* The first estimate is a cold call, so a block that comes out short is repeated with more. */
static void time_block(const contest *match, contestant *entry) {
    double block_seconds = match->options->block_seconds;
    if (match->options->threads > 1)
        usleep(SETTLE_MICROSECONDS); /* for the last library's threads to stop spinning */
    if (entry->best < slow_call_seconds)
        run(entry, &match->data, 1);
    double seconds = 0;
    int64_t calls = 0;
    do {
        calls = (int64_t)ceil(block_seconds / entry->best);
        seconds = run(entry, &match->data, calls);
        entry->best = fmin(entry->best, seconds);
    } while (seconds * (double)calls < block_seconds / 2);
}

static bool another_round(const bench_options *options, int done, double elapsed) {
    if (options->loop_seconds > 0)
        return elapsed < options->loop_seconds;
    if (options->rounds > 0)
        return done < options->rounds;
    return done < FEWEST_ROUNDS || (done < DEFAULT_ROUNDS && elapsed < case_budget_seconds);
}

result measure_case(const bench_case *subject, const bench_options *options) {
    result measured = {.subject = *subject};
    contest match = {.options = options, .data = create_arrays(subject, options)};
    const arrays *data = &match.data;
    enter(&match, &measured);
    char *spare =
        resize_array(NULL, data->in.bytes > data->out.bytes ? data->in.bytes : data->out.bytes, 1);
    measured.wrong = !check_values(&match, spare, subject);

    /* Values fed back into an unscaled transform soon overflow. Zeros stay, and cost the same. */
    if (changes_input(data))
        memset(data->in.real, 0, data->in.bytes);
    if (data->in.bytes > COPY_THRESHOLD_BYTES && options->loop_seconds == 0) {
        contestant copy = {.copy_to = spare, .reported = &measured.copy};
        copy.best = run(&copy, data, 1);
        match.entries[match.count++] = copy;
    }

    double start = seconds_now();
    for (int done = 0; another_round(options, done, seconds_now() - start); done++)
        for (int i = 0; i < match.count; i++)
            time_block(&match, &match.entries[i]);

    for (int i = 0; i < match.count; i++) {
        const contestant *entry = &match.entries[i];
        if (*entry->reported == 0 || entry->best < *entry->reported)
            *entry->reported = entry->best;
        release(entry);
    }
    free(spare);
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
