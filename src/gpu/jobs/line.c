/* Turns a staged problem's records into those of a sweep's ends. */
#include "gpu/jobs/line.h"

#include <math.h>

#include "gpu/plan/shape.h"
#include "plan/r2r.h"

static gy_step step_of(const gy_job_planner *p, const gy_staged *problem) {
    const gy_staged_axis *axis = problem->axes;
    const bool is_r2r = problem->kind == GYRE_R2R;
    const int sign = is_r2r || problem->direction == GYRE_FORWARD ? -1 : 1;
    const gy_transform whole = gy_transform_of(problem->kind, axis->n, sign);
    const gy_r2r r2r = gy_r2r_normal(axis->r2r, problem->direction, p->options->orthogonal);
    gy_step step =
        is_r2r && axis->n > 1 ? gy_r2r_step(p->host, whole, r2r) : gy_plain_step(p->host, whole);
    step.store.scale *=
        problem->scale * (is_r2r && axis->n == 1 ? sqrt(gy_r2r_energy_of_one(r2r)) : 1);
    return step;
}

static ptrdiff_t factor_bytes(const gy_job_planner *p, const gy_stages *stages) {
    return stages->factor_type == GYRE_COMPLEX_FACTORS ? p->host->complex_size : p->host->real_size;
}

static void set_side(const gy_job_planner *p, const gy_staged *problem, gy_side side, gy_site site,
                     gy_batch *b) {
    const gy_stages *stages = &problem->sides[side];
    const gy_reach *reach = &problem->axes->sides[side];
    gy_set_end(b, side, site, &stages->format, reach->strides.array);
    b->nest.ends[side].stages =
        (gy_end_stages){.reach = *reach,
                        .factors = {.type = stages->factor_type,
                                    .are_fixed = stages->factors != NULL,
                                    .table = p->factor_tables[side],
                                    .start = reach->own_factors / factor_bytes(p, stages),
                                    .stride = reach->strides.factors / factor_bytes(p, stages)},
                        .output = side == GY_OUTPUT ? problem->output : GYRE_VALUES};
}

gy_batch gy_batch_of_lines(const gy_job_planner *p, const gy_staged *problem,
                           const gy_site sites[2]) {
    gy_batch b = gy_begin_batch(p, step_of(p, problem),
                                problem->axes->n > 1 ? problem->algorithm : GYRE_ALGORITHM_AUTO);
    set_side(p, problem, GY_INPUT, sites[GY_INPUT], &b);
    set_side(p, problem, GY_OUTPUT, sites[GY_OUTPUT], &b);
    gy_end_stages *in = &b.nest.ends[GY_INPUT].stages;
    in->mean = problem->removes_mean ? GY_OWN_MEAN : GY_MEAN_STAYS;
    for (const gy_staged_loop *loop = problem->loops; loop < problem->loops + problem->loop_rank;
         loop++) {
        gy_line_dim dim = {.count = loop->count};
        for (gy_side side = GY_INPUT; side <= GY_OUTPUT; side++) {
            dim.strides[side] = loop->strides[side].array;
            dim.strides[GY_FACTOR_OFFSETS + side] =
                loop->strides[side].factors / factor_bytes(p, &problem->sides[side]);
        }
        const gy_framing *framing = &problem->framing;
        const int64_t reached = (loop->count - 1) * framing->hop + in->reach.count;
        if (loop->is_framed && (framing->lead || reached > framing->samples)) {
            in->signal = (gy_signal){.samples = framing->samples,
                                     .first = -framing->lead,
                                     .step = 1,
                                     .edge = framing->reflects ? GY_REFLECTED : GY_ZEROS};
            dim.strides[GY_SAMPLE_OFFSETS + GY_INPUT] = framing->hop;
            b.nest.is_long = gy_most(reached, framing->samples) > GY_LONGEST_SHORT_INDEX;
        } else if (loop->is_framed && loop->count > 1) {
            dim.strides[GY_INPUT] = framing->hop * problem->axes->sides[GY_INPUT].strides.array;
        }
        gy_add_loop(&b, dim);
    }
    return b;
}

bool gy_fits_one_sweep(gy_batch *b, gy_gpu_shape *shape) {
    return gy_gpu_choose(b).count == 1 &&
           gy_gpu_find_shape(b, 1, gy_innermost(&b->nest)->transform.n, gy_has_columns(b), shape);
}

/* Where several groups share a line, a launch of its own finds the means. */
static void add_means(gy_job_planner *p, gy_batch *b) {
    gy_end_stages *in = &b->nest.ends[GY_INPUT].stages;
    gy_step step = gy_plain_step(p->host, gy_transform_of(GYRE_C2C, 1, -1));
    step.load.is_complex = b->nest.steps->load.is_complex;
    step.load.is_split = b->nest.steps->load.is_split;
    step.store.scale = 1 / (double)in->reach.count;
    gy_batch sums = gy_begin_batch(p, step, GYRE_ALGORITHM_AUTO);
    sums.nest.is_long = b->nest.is_long || in->reach.count > GY_LONGEST_SHORT_INDEX;
    sums.nest.terms.count = in->reach.count;
    sums.nest.ends[GY_INPUT] = b->nest.ends[GY_INPUT];
    sums.nest.ends[GY_INPUT].stages = (gy_end_stages){
        .reach = gy_reach_of(in->reach.count, in->reach.count, 0, false), .signal = in->signal};
    int64_t reals = 2;
    for (; sums.loop_count < b->loop_count; sums.loop_count++) {
        gy_line_dim *loop = &b->loops[sums.loop_count];
        sums.loops[sums.loop_count] = *loop;
        sums.loops[sums.loop_count].strides[GY_OUTPUT] = loop->strides[GY_MEAN_OFFSET] = reals;
        reals *= loop->count;
    }
    const gy_format format = gy_native_format(p->host->precision, true);
    gy_set_end(&sums, GY_OUTPUT, gy_take_work(p, reals * p->host->real_size), &format, 0);
    gy_gpu_add_sums(&sums);
    in->mean = GY_GIVEN_MEAN;
    in->means = sums.nest.ends[GY_OUTPUT].parts[0];
}

void gy_gpu_add_lines(gy_job_planner *p, const gy_staged *problem, const gy_site sites[2]) {
    const int64_t work = p->work;
    gy_batch b = gy_batch_of_lines(p, problem, sites);
    gy_order_batch(&b, 0);
    gy_gpu_shape shape;
    if (problem->removes_mean && !gy_fits_one_sweep(&b, &shape)) {
        add_means(p, &b);
    }
    b.nest.depth = 1;
    gy_add_batch(p, &b);
    p->work = work;
}
