/* Each axis takes its own sweeps, over only the lines that are needed. Bands and a sum join the
 * sweep if one group holds a whole transform; otherwise they follow it. */
#include "gpu/jobs/staged.h"

#include "gpu/jobs/line.h"
#include "gpu/jobs/sums.h"

enum {
    BUSY_GROUPS = 1024, /* fill any device, so that from here on a group takes more turns */
    MOST_TURNS = 16,    /* whose plain sum loses little */
    MOST_OVERLAPS = 32, /* likewise */
    LEAD_SHARE = 6      /* the lines that a group computes twice are at most one in so many */
};

void gy_gpu_add_values(gy_job_planner *p, const gy_staged *problem, const gy_site sites[2]) {
    if (problem->rank == 1) {
        gy_gpu_add_lines(p, problem, sites);
        return;
    }
    const int64_t work = p->work;
    gy_staged *halves = gy_temporary(p->host, 2 * sizeof *halves);
    const gy_site between = gy_take_work(p, gy_halve_staged(problem, halves));
    gy_gpu_add_values(p, &halves[GY_INPUT], (gy_site[]){sites[GY_INPUT], between});
    gy_gpu_add_values(p, &halves[GY_OUTPUT], (gy_site[]){between, sites[GY_OUTPUT]});
    p->work = work;
}

/* Gives the output packed native rows, and its loops theirs after those, with `outermost` last.
 * Returns the bytes of all. */
static int64_t pack(gy_staged *problem, int outermost) {
    int64_t bytes = gy_pack_output(problem, gy_stored_count(problem, problem->rank - 1));
    for (int i = problem->loop_rank - 1; i >= -1; i--) {
        if (i >= 0 ? i != outermost : outermost >= 0) {
            gy_staged_loop *loop = &problem->loops[i >= 0 ? i : outermost];
            loop->strides[GY_OUTPUT].array = bytes;
            bytes *= loop->count;
        }
    }
    return bytes;
}

/* The batch that collects its values, with the summed loop first if there is one. */
static gy_batch collecting_batch(const gy_job_planner *p, const gy_staged *problem, int summed,
                                 const gy_site sites[2]) {
    gy_batch b = gy_batch_of_lines(p, problem, sites);
    b.nest.collection = (gy_collection){.values = problem->axes->sides[GY_OUTPUT].count,
                                        .are_complex = problem->sides[GY_OUTPUT].format.is_complex,
                                        .bands.count = problem->bands.count};
    if (summed >= 0) {
        const gy_line_dim first = b.loops[0];
        b.loops[0] = b.loops[summed];
        b.loops[summed] = first;
        b.nest.collection.hop = problem->loops[summed].hop;
        b.nest.collection.chunk_stride = b.loops->strides[GY_OUTPUT];
        b.loops->strides[GY_OUTPUT] = 0;
    }
    gy_order_batch(&b, summed >= 0);
    return b;
}

static int64_t count_lines(const gy_batch *b) {
    int64_t lines = 1;
    for (int i = 0; i < b->loop_count; i++) {
        lines *= b->loops[i].count;
    }
    return lines;
}

static int64_t usual_turns(const gy_batch *b, int lines) {
    return gy_least(gy_least(MOST_TURNS, gy_divide_up(b->loops->count, lines)),
                    gy_divide_up(count_lines(b), (int64_t)lines * BUSY_GROUPS));
}

static void add_collecting(gy_job_planner *p, const gy_staged *problem, gy_batch *b) {
    b->nest.collection.bands = gy_gpu_band_tables(p, problem);
    gy_gpu_add_one_sweep(b);
}

static bool add_overlaps(gy_job_planner *p, const gy_staged *problem, int summed,
                         const gy_site sites[2]) {
    const int64_t hop = problem->loops[summed].hop;
    const int64_t outputs = gy_stored_count(problem, 0);
    gy_batch b = collecting_batch(p, problem, summed, sites);
    gy_gpu_shape shape;
    if (hop > outputs || outputs > hop * MOST_OVERLAPS || !gy_fits_one_sweep(&b, &shape)) {
        return false;
    }
    gy_collection *collection = &b.nest.collection;
    const int64_t hops = gy_divide_up(problem->finish.skip + problem->finish.length, hop);
    collection->lead = (outputs - 1) / hop;
    const int64_t computed = gy_least(LEAD_SHARE * collection->lead, hops + collection->lead);
    collection->turns = gy_most(usual_turns(&b, shape.lines), gy_divide_up(computed, shape.lines));
    collection->chunks = gy_divide_up(hops, collection->turns * shape.lines - collection->lead);
    b.nest.is_long |= problem->finish.length > GY_LONGEST_SHORT_INDEX;
    gy_gpu_set_finish(p, &problem->finish, &b);
    add_collecting(p, problem, &b);
    return true;
}

/* Each group leaves the total of a chunk, and a second launch adds those up. */
static bool add_totals(gy_job_planner *p, const gy_staged *problem, int summed,
                       const gy_site sites[2]) {
    gy_staged *chunked = gy_temporary(p->host, sizeof *chunked);
    *chunked = *problem;
    pack(chunked, summed);
    const gy_site totals = gy_take_work(p, 0);
    gy_batch b = collecting_batch(p, chunked, summed, (gy_site[]){sites[GY_INPUT], totals});
    gy_gpu_shape shape;
    if (!gy_fits_one_sweep(&b, &shape) || 2 * b.loops->count <= shape.lines) {
        return false;
    }
    gy_collection *collection = &b.nest.collection;
    collection->turns = usual_turns(&b, shape.lines);
    collection->chunks = gy_divide_up(b.loops->count, collection->turns * shape.lines);
    add_collecting(p, problem, &b);
    gy_staged_loop *chunks = &chunked->loops[summed];
    chunks->count = collection->chunks;
    gy_take_work(p, chunks->count * chunks->strides[GY_OUTPUT].array);
    gy_gpu_add_reductions(p, problem, chunked, (gy_site[]){totals, sites[GY_OUTPUT]});
    return true;
}

static bool add_bands(gy_job_planner *p, const gy_staged *problem, const gy_site sites[2]) {
    gy_batch b = collecting_batch(p, problem, -1, sites);
    gy_gpu_shape shape;
    /* A group counts its outputs in 32 bits. */
    if (!gy_fits_one_sweep(&b, &shape) ||
        problem->bands.count * shape.lines > GY_LONGEST_SHORT_INDEX) {
        return false;
    }
    add_collecting(p, problem, &b);
    return true;
}

/* Fixed factors are packed, so they end with the last one that is used. */
static int64_t copy_factors(gy_job_planner *p, const gy_staged *problem, gy_side side) {
    const gy_stages *stages = &problem->sides[side];
    int64_t last = 0;
    for (int d = 0; d < problem->rank; d++) {
        const gy_reach *reach = &problem->axes[d].sides[side];
        last = (stages->separable ? reach->own_factors : last) +
               (reach->count - 1) * reach->strides.factors;
    }
    for (int i = 0; i < problem->loop_rank; i++) {
        last += (problem->loops[i].count - 1) * problem->loops[i].strides[side].factors;
    }
    return gy_gpu_copied_table(&p->emitter->tables, stages->factors,
                               last / p->host->real_size + 1 +
                                   (stages->factor_type == GYRE_COMPLEX_FACTORS));
}

void gy_gpu_add_staged_job(gy_job_planner *p, const gy_staged *problem, const gy_site sites[2]) {
    for (gy_side side = GY_INPUT; side <= GY_OUTPUT; side++) {
        p->factor_tables[side] = problem->sides[side].factors ? copy_factors(p, problem, side) : 0;
    }
    int sums = 0;
    int summed = -1;
    for (int i = 0; i < problem->loop_rank; i++) {
        sums += problem->loops[i].is_summed;
        summed = problem->loops[i].is_summed ? i : summed;
    }
    if (!sums && !problem->bands.count) {
        gy_gpu_add_values(p, problem, sites);
        return;
    }
    if (problem->rank == 1 && sums < 2 &&
        (sums ? (problem->loops[summed].hop ? add_overlaps : add_totals)(p, problem, summed, sites)
              : add_bands(p, problem, sites))) {
        return;
    }
    gy_staged *values = gy_temporary(p->host, sizeof *values);
    *values = *problem;
    values->bands.count = 0;
    const gy_site packed = gy_take_work(p, pack(values, -1));
    gy_gpu_add_values(p, values, (gy_site[]){sites[GY_INPUT], packed});
    gy_gpu_add_reductions(p, problem, values, (gy_site[]){packed, sites[GY_OUTPUT]});
}
