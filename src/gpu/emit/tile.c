/* Lists the visits, and gives each exchange between two the layout with the fewest bank conflicts,
 * which it finds by counting them on a sample of the threads. */
#include "gpu/emit/tile.h"

#include <math.h>

#include "math/integers.h"

enum {
    COALESCING_THREADS = 8,
    BANK_BYTES = 128, /* what all banks deliver at once, to so many threads as that makes numbers */
    MOST_LANES = BANK_BYTES / 8,
    SAMPLED_REQUESTS = 64
};

static const double UNEVEN_COST = 0.15; /* of a division for each leg, in turns of the banks */

const gy_segment *gy_mirroring_store(const gy_nest *nest) {
    const gy_segment *s = nest->depth > 1 ? nest->steps[1].store.segments : NULL;
    return s && s->mirrors ? s : NULL;
}

bool gy_loads_much(const gy_gpu_sweep *sweep) {
    const gy_nest *nest = sweep->nest;
    const gy_segment *s = nest->depth > 1 ? nest->steps[1].load.segments : NULL;
    return sweep->sides[GY_INPUT].is_end && s && s->mirrors && nest->steps->load.segment_count;
}

gy_layout gy_usual_layout(int length, ptrdiff_t complex_bytes) {
    const int bank = BANK_BYTES / (int)complex_bytes;
    return (gy_layout){.pitch = (length + (length - 1) / bank) | 1, .bank = bank, .gap = 1};
}

bool gy_reads_evenly(const gy_visit *visit, gy_layout layout) {
    return !layout.bank || visit->radix == 1 || visit->span / visit->radix % layout.bank == 0;
}

bool gy_writes_evenly(const gy_visit *visit, gy_layout layout) {
    const int bank = layout.bank;
    const int block = visit->earlier * visit->radix;
    return !bank || visit->earlier % bank == 0 || bank % block == 0 ||
           (bank % visit->earlier == 0 && block % bank == 0);
}

/* ---- The visits ---- */

static void add_move(const gy_gpu_shape *shape, gy_side side, int count, gy_tile *tile) {
    tile->visits[tile->visit_count++] =
        (gy_visit){.radix = 1,
                   .rest = 1,
                   .earlier = 1,
                   .span = shape->length,
                   .from = side == GY_INPUT ? GY_IN_MEMORY : GY_IN_TILE,
                   .to = side == GY_INPUT ? GY_IN_TILE : GY_IN_MEMORY,
                   .items.count = count};
}

static void add_transform(const gy_gpu_shape *shape, gy_where from, gy_where to, gy_tile *tile) {
    const int columns = shape->length / shape->rows;
    gy_visit pass = {.rest = columns, .earlier = 1, .span = columns};
    for (int i = 0; i < shape->pass_count; i++) {
        if (i == shape->row_passes) {
            pass = (gy_visit){.rest = shape->rows, .earlier = columns, .span = shape->length};
        }
        pass.radix = shape->radices[i];
        pass.rest /= pass.radix;
        pass.from = i == 0 ? from : GY_IN_TILE;
        pass.to = i == shape->pass_count - 1 ? to : GY_IN_TILE;
        pass.items.count = shape->length / pass.radix;
        tile->visits[tile->visit_count++] = pass;
        pass.earlier *= pass.radix;
    }
}

/* Whether a pass can reach memory itself: its threads must make runs there. */
static bool coalesces(const gy_gpu_sweep *sweep, gy_side side) {
    const gy_gpu_shape *shape = &sweep->shape;
    return shape->pass_count > 0 && !shape->has_matrices &&
           (sweep->sides[side].across ||
            shape->length / shape->radices[side == GY_INPUT ? 0 : shape->pass_count - 1] >=
                COALESCING_THREADS);
}

/* Threads that take the same item of several lines share their reads of the tables, of which a
 * rewrite has most. In memory, their runs must still fill sectors. */
static int run_of(const gy_gpu_sweep *sweep, const gy_visit *visit, int lanes) {
    const gy_access *sides = sweep->sides;
    const int count = visit->items.count;
    const bool loads = visit->from == GY_IN_MEMORY;
    if (!loads && visit->to != GY_IN_MEMORY) {
        const bool across = sides[GY_INPUT].across || sides[GY_OUTPUT].across;
        return sweep->has_product || across || count < lanes ? 1 : count;
    }
    if (sides[loads ? GY_INPUT : GY_OUTPUT].across) {
        return 1;
    }
    const int run = (int)gy_least(count & -count, lanes);
    return (sweep->has_product || sweep->nest->depth > 1) && run >= lanes / 4 ? run : count;
}

/* Many are rounded up to whole runs. */
static int mirrored_pairs(const gy_segment *mirroring, int lanes) {
    const int pairs = (int)mirroring->count / 2 + 1;
    return pairs > lanes * lanes ? (int)gy_divide_up(pairs, lanes) * lanes : pairs;
}

static void list_visits(const gy_gpu_sweep *sweep, int lanes, gy_tile *tile) {
    const gy_gpu_shape *shape = &sweep->shape;
    const gy_segment *mirroring = gy_mirroring_store(sweep->nest);
    const bool writes = !mirroring && coalesces(sweep, GY_OUTPUT);
    gy_where from = coalesces(sweep, GY_INPUT) && !gy_loads_much(sweep) ? GY_IN_MEMORY : GY_IN_TILE;
    if (from == GY_IN_TILE) {
        add_move(shape, GY_INPUT, shape->length, tile);
    }
    if (sweep->has_product) {
        add_transform(shape, from, GY_AT_PRODUCT, tile);
        from = GY_IN_TILE;
    }
    add_transform(shape, from, writes ? GY_IN_MEMORY : GY_IN_TILE, tile);
    if (!writes) {
        add_move(shape, GY_OUTPUT, mirroring ? mirrored_pairs(mirroring, lanes) : shape->length,
                 tile);
    }
    for (gy_visit *visit = tile->visits; visit < tile->visits + tile->visit_count; visit++) {
        visit->items.run = run_of(sweep, visit, lanes);
    }
}

/* ---- The layouts ---- */

/* What neighbouring threads ask of the banks at once. */
typedef struct request {
    int count;
    uint16_t lines[MOST_LANES], numbers[MOST_LANES];
} request;

typedef struct exchange {
    const gy_gpu_shape *shape;
    int lanes, room;
    const gy_visit *writer, *reader;
    request requests[2 * SAMPLED_REQUESTS];
    gy_layout best;
    double best_cost;
} exchange;

static void sample(const exchange *e, const gy_visit *visit, request *requests) {
    const int lines = e->shape->lines;
    const int run = visit->items.run;
    const int items = lines * visit->items.count;
    const int butterflies = visit->span / visit->radix;
    for (int s = 0; s < SAMPLED_REQUESTS; s++) {
        /* A prime stride keeps in step with no period of the layouts. */
        const int first = s * 1009 % (int)gy_divide_up(items, e->lanes) * e->lanes;
        const int leg = s * 23 / 2 % visit->radix;
        request *r = &requests[s];
        r->count = (int)gy_least(e->lanes, items - first);
        for (int lane = 0; lane < r->count; lane++) {
            const int i = first + lane;
            const int j = i / (run * lines) * run + i % run;
            const int within = j % butterflies;
            const int low = within % visit->earlier;
            r->lines[lane] = i / run % lines;
            r->numbers[lane] =
                j / butterflies * visit->span +
                (visit == e->reader ? within + leg * butterflies
                                    : low + (within - low) * visit->radix + leg * visit->earlier);
        }
    }
}

static int place_of(gy_layout layout, int line, int number) {
    return line * layout.pitch + (layout.crowd ? line / layout.crowd : 0) + number +
           (layout.bank ? number / layout.bank * layout.gap : 0);
}

static int numbers_in(const gy_gpu_shape *shape, gy_layout layout) {
    return place_of(layout, shape->lines - 1, shape->length - 1) + 1;
}

static void try_layout(exchange *e, gy_layout layout) {
    double cost = UNEVEN_COST * SAMPLED_REQUESTS *
                  (!gy_writes_evenly(e->writer, layout) + !gy_reads_evenly(e->reader, layout));
    if (numbers_in(e->shape, layout) > e->room) {
        return;
    }
    for (int s = 0; s < 2 * SAMPLED_REQUESTS && cost < e->best_cost; s++) {
        const request *r = &e->requests[s];
        int turns[MOST_LANES] = {0};
        int most = 1;
        for (int lane = 0; lane < r->count; lane++) {
            const int bank = place_of(layout, r->lines[lane], r->numbers[lane]) & (e->lanes - 1);
            most = (int)gy_most(most, ++turns[bank]);
        }
        cost += most - 1;
    }
    if (cost < e->best_cost) {
        e->best_cost = cost;
        e->best = layout;
    }
}

static void try_pitches(exchange *e, int bank, int gap) {
    gy_layout layout = {.bank = bank < e->shape->length && gap ? bank : 0, .gap = gap};
    const int least = place_of(layout, 0, e->shape->length - 1) + 1;
    for (int more = 0; more < (e->shape->lines > 1 ? e->lanes : 1); more++) {
        layout.pitch = least + more;
        try_layout(e, layout);
    }
}

static gy_layout best_layout(exchange *e) {
    const int length = e->shape->length;
    const int block = e->writer->earlier * e->writer->radix;
    sample(e, e->writer, e->requests);
    sample(e, e->reader, e->requests + SAMPLED_REQUESTS);
    e->best_cost = INFINITY;
    try_pitches(e, 0, 0);
    /* After this gap, the runs that a writer's threads make follow each other in the banks. */
    try_pitches(e, block, (e->writer->earlier - block) & (e->lanes - 1));
    for (int times = 1; times <= e->lanes; times *= 2) {
        try_pitches(e, times * e->lanes, 1);
        try_pitches(e, times * block, 1);
        for (int pitch = length; pitch <= length + e->lanes / 2; pitch += e->lanes / 2) {
            try_layout(e, (gy_layout){.pitch = pitch, .crowd = times});
        }
    }
    return e->best;
}

void gy_lay_out_tile(const gy_gpu_sweep *sweep, ptrdiff_t complex_bytes, gy_tile *tile) {
    const gy_gpu_shape *shape = &sweep->shape;
    *tile = (gy_tile){.numbers = shape->lines * shape->length};
    if (sweep->nest->terms.count) {
        return;
    }
    exchange e = {.shape = shape,
                  .lanes = BANK_BYTES / (int)complex_bytes,
                  .room = shape->tile_bytes / (int)complex_bytes};
    list_visits(sweep, e.lanes, tile);
    for (gy_visit *visit = tile->visits; visit + 1 < tile->visits + tile->visit_count; visit++) {
        e.writer = visit;
        e.reader = visit + 1;
        const gy_layout layout =
            shape->has_matrices ? gy_usual_layout(shape->length, complex_bytes) : best_layout(&e);
        visit->written = visit[1].read = layout;
        tile->numbers = (int)gy_most(tile->numbers, numbers_in(shape, layout));
    }
    tile->numbers *= shape->has_matrices ? 2 : 1; /* matrices cannot work in place */
}
