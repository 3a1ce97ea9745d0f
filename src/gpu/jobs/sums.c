/* A launch reduces one dimension of a packed array: to bands, to its total, or by overlapping it
 * along another. The last writes the caller's array. */
#include "gpu/jobs/sums.h"

#include <string.h>

#include "base/error.h"

/* From the first weight that is not 0 to the last. */
static gy_range run_of(const gy_tables *host, const char *weights, int64_t bins) {
    int64_t first = 0;
    while (first < bins && gy_read_real(host->precision, weights, first) == 0) {
        first++;
    }
    while (bins > first && gy_read_real(host->precision, weights, bins - 1) == 0) {
        bins--;
    }
    return (gy_range){.number = first, .count = bins - first};
}

gy_band_tables gy_gpu_band_tables(gy_job_planner *p, const gy_staged *problem) {
    gy_band_tables tables = {.count = problem->bands.count};
    if (!tables.count) {
        return tables;
    }
    const int64_t bins = problem->axes[problem->rank - 1].sides[GY_OUTPUT].count;
    const ptrdiff_t real_bytes = p->host->real_size;
    const char *rows = problem->bands.weights;
    const size_t run_bytes = (size_t)tables.count * sizeof(uint32_t[3]);
    uint32_t(*runs)[3] = gy_temporary(p->host, run_bytes);
    int64_t weights = 0;
    for (int64_t i = 0; i < tables.count; i++) {
        const gy_range run = run_of(p->host, rows + i * bins * real_bytes, bins);
        runs[i][0] = (uint32_t)run.number;
        runs[i][1] = (uint32_t)(run.number + run.count);
        runs[i][2] = (uint32_t)weights;
        weights += run.count;
    }
    if (weights > UINT32_MAX) {
        gy_abandon(p->host, gy_fail(GYRE_ERROR_TOO_LARGE,
                                    "the bands have 2^32 weights or more, too many for a GPU"));
    }
    void *table = NULL;
    tables.runs = gy_gpu_new_table(&p->emitter->tables, (int64_t)run_bytes, &table);
    memcpy(table, runs, run_bytes);
    tables.weights = gy_gpu_new_table(&p->emitter->tables, weights * real_bytes, &table);
    for (int64_t i = 0; i < tables.count; i++) {
        memcpy((char *)table + runs[i][2] * real_bytes, rows + (i * bins + runs[i][0]) * real_bytes,
               (size_t)((runs[i][1] - runs[i][0]) * real_bytes));
    }
    return tables;
}

void gy_gpu_set_finish(gy_job_planner *p, const gy_finish *finish, gy_batch *b) {
    gy_end_stages *stages = &b->nest.ends[GY_OUTPUT].stages;
    stages->finish = *finish;
    if (finish->head + finish->tail) {
        stages->finish_table =
            gy_gpu_copied_table(&p->emitter->tables, finish->weights, finish->head + finish->tail);
    }
}

/* The loops, and then the axes. Strides are in bytes. */
typedef struct tensor {
    gy_site site;
    gy_format format;
    int rank;
    int64_t counts[GY_MAX_STAGED_LOOPS], strides[GY_MAX_STAGED_LOOPS];
} tensor;

static tensor output_of(const gy_staged *problem, gy_site site) {
    tensor t = {.site = site, .format = problem->sides[GY_OUTPUT].format};
    for (int i = 0; i < problem->loop_rank; i++, t.rank++) {
        t.counts[t.rank] = problem->loops[i].count;
        t.strides[t.rank] = problem->loops[i].strides[GY_OUTPUT].array;
    }
    for (int d = 0; d < problem->rank; d++, t.rank++) {
        t.counts[t.rank] = gy_stored_count(problem, d);
        t.strides[t.rank] = problem->axes[d].sides[GY_OUTPUT].strides.array;
    }
    return t;
}

/* Dimension `summed` has the terms of output m of the `count` along dimension `indexed`. */
typedef struct reduction {
    int summed, indexed;
    int64_t count;
    gy_terms terms;
    gy_finish finish;
} reduction;

/* Leaves the result in `now`: in the workspace, unless it has an `end`. */
static void reduce(gy_job_planner *p, const reduction *r, const tensor *end, tensor *now) {
    tensor from = *now;
    now->counts[r->summed] = 1;
    now->counts[r->indexed] = r->count;
    int64_t bytes = gy_unit_bytes(&from.format);
    for (int d = from.rank - 1; d >= 0; d--) {
        now->strides[d] = end ? end->strides[d] : bytes;
        bytes *= now->counts[d];
    }
    now->site = end ? end->site : gy_take_work(p, bytes);
    now->format = end ? end->format : from.format;

    const int64_t along = r->terms.bands.count ? 0 : from.strides[r->indexed];
    from.site.offset += r->finish.skip * along;
    gy_batch b = gy_begin_batch(p, gy_plain_step(p->host, gy_transform_of(GYRE_C2C, 1, -1)),
                                GYRE_ALGORITHM_AUTO);
    gy_set_end(&b, GY_INPUT, from.site, &from.format,
               from.strides[r->summed] - r->terms.hop * along);
    gy_set_end(&b, GY_OUTPUT, now->site, &now->format, now->strides[r->indexed]);
    gy_gpu_set_finish(p, &r->finish, &b);
    b.nest.terms = r->terms;
    b.nest.terms.count = from.counts[r->summed];
    b.nest.is_long = gy_most(gy_most(b.nest.terms.count, r->terms.hop),
                             r->count + r->finish.skip + r->terms.span) > GY_LONGEST_SHORT_INDEX;
    for (int d = 0; d < from.rank; d++) {
        gy_add_loop(
            &b, d == r->indexed
                    ? (gy_line_dim){.count = r->count, .strides = {along}, .indices[GY_OUTPUT] = 1}
                    : (gy_line_dim){.count = now->counts[d],
                                    .strides = {from.strides[d], now->strides[d]}});
    }
    gy_order_batch(&b, 0);
    gy_gpu_add_sums(&b);
}

void gy_gpu_add_reductions(gy_job_planner *p, const gy_staged *problem, const gy_staged *done,
                           const gy_site sites[2]) {
    const tensor end = output_of(problem, sites[GY_OUTPUT]);
    tensor now = output_of(done, sites[GY_INPUT]);
    int last = -1;
    for (int i = 0; i < problem->loop_rank; i++) {
        last = problem->loops[i].is_summed ? i : last;
    }
    if (problem->bands.count && !done->bands.count) {
        const reduction bands = {.summed = now.rank - 1,
                                 .indexed = now.rank - 1,
                                 .count = problem->bands.count,
                                 .terms.bands = gy_gpu_band_tables(p, problem)};
        reduce(p, &bands, last < 0 ? &end : NULL, &now);
    }
    for (int i = 0; i <= last; i++) {
        const gy_staged_loop *loop = &problem->loops[i];
        if (!loop->is_summed) {
            continue;
        }
        const int indexed = problem->loop_rank + loop->axis;
        reduction sum = {.summed = i,
                         .indexed = indexed,
                         .count = now.counts[indexed] + (loop->count - 1) * loop->hop,
                         .terms = {.hop = loop->hop, .span = now.counts[indexed]}};
        if (i == last && loop->axis == 0) {
            sum.finish = problem->finish;
            sum.count = problem->finish.length;
        }
        reduce(p, &sum, i == last ? &end : NULL, &now);
    }
}
