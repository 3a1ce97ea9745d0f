/* Finds the route with the fewest exchanges that keeps within the memory allowed, and among those
 * the quickest. Each process rates its own part of every route, and the slowest one counts. */
#include "search.h"

#include <math.h>
#include <stdlib.h>

#include "storage.h"

/* Costs are in bytes moved. */
enum {
    MESSAGE_COST = 16 << 10, /* a few microseconds */
    ROW_COST = 128           /* for each contiguous piece of a message */
};

/* Less memory than this is not worth a longer route. Tests make it 0, to reach those routes with
 * small arrays. */
#ifndef GYRE_MPI_NEGLIGIBLE_BYTES
#define GYRE_MPI_NEGLIGIBLE_BYTES (1 << 20)
#endif

/* Where no route keeps within the memory, a longer one must save this much to be taken. */
static const double WORTHWHILE_SAVING = 0.9;

typedef struct rating {
    double cost, bytes;
} rating;

typedef struct search {
    const problem *p;
    const layouts *all;
    int stage_count;
    bool halves;
    route now;
    int found;
    route *routes;                                      /* NULL while they are only counted */
    double exchange_costs[MAX_LAYOUTS][MAX_LAYOUTS][2]; /* 0 until known */
} search;

static bool is_real_after(gyre_kind kind, unsigned done) {
    return side_is_real(kind, has_axis(done, LAST_AXIS) ? OUTPUT : INPUT);
}

/* R2C starts with the last axis, and C2R ends with it. A folded problem takes its first axis, and
 * at a later stage its last. */
static bool keeps_order(const problem *p, unsigned done, unsigned axes) {
    const unsigned after = done | axes;
    if (p->is_folded) {
        return !has_axis(axes, LAST_AXIS) || has_axis(done, p->first_axis);
    }
    return !has_halved_axis(p->kind) || after == 0 || after == p->transformed ||
           !is_real_after(p->kind, after);
}

/* The axes to transform that go with a set of main axes. False if one of those has none. */
static bool find_axes(const problem *p, unsigned chosen, unsigned *axes) {
    *axes = 0;
    for (int number = 0; number < MAIN_AXES; number++) {
        const int axis = main_axis(p, number);
        const int first = number == 0 ? axis : main_axis(p, number - 1) + 1;
        const unsigned group = ((2U << axis) - (1U << first)) & p->transformed;
        if (has_axis(chosen, number) && !group) {
            return false;
        }
        *axes |= has_axis(chosen, number) ? group : 0;
    }
    return true;
}

static bool is_same_layout(const problem *p, const layout *a, const layout *b) {
    for (int process = 0; process < p->processes; process++) {
        const box own = box_of(p, a, process, false);
        const box other = box_of(p, b, process, false);
        const box both = box_intersection(&own, &other);
        if (box_volume(&both) != box_volume(&own)) {
            return false;
        }
    }
    return true;
}

/* MPI would gather such an array element by element, many times slower than Gyre turns it. */
static bool lies_crosswise(const problem *p, side which) {
    array packed = p->arrays[which];
    pack_array(p, &packed, usual_order(p));
    const bool has_short_tuples =
        p->is_batch_innermost && p->batch * element_bytes(p, packed.is_real) < 4 * ROW_COST;
    const int dims = has_short_tuples ? AXES : DIMS;
    return innermost_dim(&packed, dims) != innermost_dim(&p->arrays[which], dims);
}

static void add_copies(const problem *p, route *r, bool frees_output) {
    stage *first = r->stages;
    stage *last = &r->stages[r->count - 1];
    first->copies = !first->axes && (frees_output || lies_crosswise(p, INPUT));
    /* With nothing to transform, some step must still scale, and keep the messages that leave apart
     * from those that arrive. */
    const bool is_only_step = !p->transformed && (last == first || p->options.scale_factor != 1 ||
                                                  (may_be_in_place(p) && !first->copies));
    last->copies = !last->axes && (is_only_step || lies_crosswise(p, OUTPUT));
}

/* As it is, or else in three ways: with the even stages halved, with the odd ones, and with those
 * after a copy. */
static void add_route(search *s) {
    for (int way = 0; way < (s->halves ? 3 : 1); way++, s->found++) {
        route r = s->now;
        add_copies(s->p, &r, way == 2);
        for (int i = way > 0; i < r.count && s->halves; i += 2) {
            r.stages[i].is_halved = r.stages[i].axes != 0 && r.stages[i].axes != all_axes(s->p);
        }
        if (s->routes) {
            s->routes[s->found] = r;
        }
    }
}

/* Lists the routes that go on from layout `at`, with the axes in `done` behind them. */
static void extend(search *s, int at, unsigned done) {
    const problem *p = s->p;
    const int index = s->now.count++;
    const int left = s->stage_count - s->now.count;
    for (unsigned chosen = index > 0 && left > 0; chosen < 1U << MAIN_AXES; chosen++) {
        unsigned axes = 0;
        if (!find_axes(p, chosen, &axes) || axes & (done | ~s->all->list[at].whole) ||
            !keeps_order(p, done, axes)) {
            continue;
        }
        const unsigned after = done | axes;
        s->now.stages[index] =
            (stage){.layout = at,
                    .axes = axes,
                    .is_real = {is_real_after(p->kind, done), is_real_after(p->kind, after)}};
        if (left == 0 && after == p->transformed) {
            add_route(s);
        }
        if (left == 1) {
            extend(s, OUTPUT, after);
        }
        for (int next = SIDES; left > 1 && next < s->all->count; next++) {
            extend(s, next, after);
        }
    }
    s->now.count--;
}

static double traffic_cost(const problem *p, const layout *own, const layout *others,
                           bool is_real) {
    const box held = box_of(p, own, p->process, is_real);
    double cost = 0;
    for (int process = 0; process < p->processes; process++) {
        const box other = box_of(p, others, process, is_real);
        const box part = box_intersection(&held, &other);
        const bool is_remote = process != p->process && box_volume(&part);
        const bool cuts_rows = !has_axis(own->whole & others->whole, LAST_AXIS);
        const int64_t rows =
            cuts_rows && box_volume(&part)
                ? box_volume(&part) / part.count[LAST_AXIS] * (p->is_batch_innermost ? 1 : p->batch)
                : 0;
        cost += (double)box_bytes(p, &part, is_real) * (is_remote ? 2 : 1) +
                (is_remote ? MESSAGE_COST : 0) + ROW_COST * (double)rows;
    }
    return cost;
}

static double exchange_cost(search *s, const stage *from, const stage *to) {
    const bool is_real = to->is_real[INPUT];
    const layout *a = &s->all->list[from->layout];
    const layout *b = &s->all->list[to->layout];
    double *known = &s->exchange_costs[from->layout][to->layout][is_real];
    if (*known == 0) {
        *known = 1 + traffic_cost(s->p, a, b, is_real) + traffic_cost(s->p, b, a, is_real);
    }
    return *known;
}

/* For each byte of a stage. */
static int stage_work(const problem *p, const stage *s, const storage *place) {
    if (!has_work(s)) {
        /* MPI must pack the caller's array unless it is packed already. */
        array packed = place->pieces->arrays[INPUT];
        pack_array(p, &packed, usual_order(p));
        return is_same_array(&packed, place->pieces->arrays) ? 0 : 3;
    }
    /* Only neighbouring axes are finished in one sweep through memory. */
    const int sweeps = has_axis(s->axes, main_axis(p, 0)) && has_axis(s->axes, LAST_AXIS) ? 2 : 1;
    return 2 * sweeps + 2 * __builtin_popcount(s->axes);
}

static rating rate(search *s, const route *r) {
    const problem *p = s->p;
    storage places[MAX_STAGES];
    rating own = {0, (double)assign_storage(p, s->all, r, places)};
    for (int i = 0; i < r->count; i++) {
        const stage *now = &r->stages[i];
        const box held = box_of(p, &s->all->list[now->layout], p->process, false);
        own.cost += stage_work(p, now, &places[i]) * (double)box_bytes(p, &held, false);
        own.cost += i > 0 ? exchange_cost(s, now - 1, now) : 0;
    }
    return own;
}

static double allowed_bytes(const problem *p, const layouts *all) {
    double allowed = GYRE_MPI_NEGLIGIBLE_BYTES;
    for (side which = INPUT; which < SIDES; which++) {
        for (int process = 0; process < p->processes; process++) {
            const box *share = &all->list[which].boxes[process];
            allowed = fmax(allowed, 2 * (double)box_bytes(p, share, side_is_real(p->kind, which)));
        }
    }
    return allowed;
}

/* The cheapest of those that keep within `allowed`, or else that come close to the least memory. */
static int pick(const rating *ratings, int count, double allowed) {
    double least = INFINITY;
    for (int i = 0; i < count; i++) {
        least = fmin(least, ratings[i].bytes);
    }
    allowed = least <= allowed ? allowed : least / WORTHWHILE_SAVING;
    int best = -1;
    for (int i = 0; i < count; i++) {
        if (ratings[i].bytes <= allowed && (best < 0 || ratings[i].cost < ratings[best].cost)) {
            best = i;
        }
    }
    return best;
}

/* Replaces the best route so far, which needs `*bytes`, if one of this length is better. */
static gyre_status try_length(search *s, double allowed, route *best, double *bytes) {
    s->found = 0;
    s->routes = NULL;
    extend(s, INPUT, 0);
    const int count = s->found;
    if (count == 0) {
        return GYRE_OK;
    }
    rating *ratings = calloc((size_t)count, sizeof(rating) + sizeof(route));
    gyre_status status = agree(s->p->comm, check_allocated(ratings, "the candidate routes"));
    if (status == GYRE_OK) {
        s->found = 0;
        s->routes = (route *)(ratings + count);
        extend(s, INPUT, 0);
        for (int i = 0; i < count; i++) {
            ratings[i] = rate(s, &s->routes[i]);
        }
        status = from_mpi(
            MPI_Allreduce(MPI_IN_PLACE, ratings, 2 * count, MPI_DOUBLE, MPI_MAX, s->p->comm));
    }
    const int i = status == GYRE_OK ? pick(ratings, count, allowed) : -1;
    if (i >= 0 && ratings[i].bytes <= fmax(allowed, WORTHWHILE_SAVING * *bytes)) {
        *best = s->routes[i];
        *bytes = ratings[i].bytes;
    }
    free(ratings);
    return status;
}

gyre_status choose_route(const problem *p, const layouts *all, route *best) {
    search s = {.p = p, .all = all};
    const layout *in = &all->list[INPUT];
    const layout *out = &all->list[OUTPUT];
    const bool needs_exchange =
        (p->transformed & ~(in->whole & out->whole)) || !is_same_layout(p, in, out);
    const double allowed = allowed_bytes(p, all);
    double bytes = INFINITY;
    for (s.stage_count = 1 + needs_exchange; s.stage_count <= MAX_STAGES && bytes > allowed;
         s.stage_count++) {
        for (int halves = 0; halves <= 1 && bytes > allowed; halves++) {
            s.halves = halves;
            TRY(try_length(&s, allowed, best, &bytes));
        }
    }
    return GYRE_OK;
}
