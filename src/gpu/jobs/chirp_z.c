/* One convolution with factors on both sides. A sweep's convolution sums x[j] h[-m-j], so it takes
 * the samples last to first. A steep spiral is a sum with a table of all its factors. */
#include "gpu/jobs/chirp_z.h"

#include "math/spectrum.h"
#include "plan/bluestein.h"
#include "plan/jobs/chirp_z.h"

static gy_batch begin(const gy_job_planner *p, const gy_job *job, const gy_site sites[2],
                      bool reverses) {
    gy_batch b = gy_begin_batch(p, gy_plain_step(p->host, gy_transform_of(GYRE_C2C, 1, -1)),
                                GYRE_ALGORITHM_AUTO);
    const gyre_dim *channels = job->shape.loops.dims;
    gy_line_dim loop = {.count = channels->n};
    for (gy_side side = GY_INPUT; side <= GY_OUTPUT; side++) {
        const gy_array_shape *array = &job->shape.sides[side];
        const ptrdiff_t unit = gy_unit_bytes(&array->format);
        gy_site site = sites[side];
        ptrdiff_t stride = array->strides[0] * unit;
        if (reverses && side == GY_INPUT) {
            site.offset += (array->counts[0] - 1) * stride;
            stride = -stride;
        }
        gy_set_end(&b, side, site, &array->format, stride);
        loop.strides[side] = (side == GY_INPUT ? channels->in_stride : channels->out_stride) * unit;
    }
    gy_add_loop(&b, loop);
    return b;
}

static void *add_factors(gy_job_planner *p, int64_t count, gy_end *end) {
    void *table = NULL;
    end->stages.factors = (gy_end_factors){
        .type = GYRE_COMPLEX_FACTORS,
        .are_fixed = true,
        .table = gy_gpu_new_table(&p->emitter->tables, count * p->host->complex_size, &table),
        .stride = 1};
    return table;
}

static void add_direct_sums(gy_job_planner *p, const gy_job *job, const gy_site sites[2]) {
    const gyre_chirp_z *c = &job->chirp_z;
    gy_batch b = begin(p, job, sites, false);
    void *table = add_factors(p, c->samples * c->bins, &b.nest.ends[GY_INPUT]);
    for (int64_t k = 0; k < c->bins; k++) {
        for (int64_t j = 0; j < c->samples; j++) {
            gy_set_complex(p->host, table, k * c->samples + j,
                           gy_scaled(gy_chirp_z_factor(job, j, 2 * j * k), job->scale));
        }
    }
    b.nest.terms.count = c->samples;
    gy_add_loop(&b, (gy_line_dim){.count = c->bins,
                                  .strides[GY_FACTOR_OFFSETS + GY_INPUT] = c->samples,
                                  .indices[GY_OUTPUT] = 1});
    gy_order_batch(&b, 0);
    gy_gpu_add_sums(&b);
    p->splits_lines = true;
}

static void add_convolution(gy_job_planner *p, const gy_job *job, const gy_site sites[2]) {
    const gyre_chirp_z *c = &job->chirp_z;
    gy_batch b = begin(p, job, sites, true);
    gy_order_batch(&b, 0);
    /* A length of 1 would have no pass to hold the product. */
    const int64_t n = gy_gpu_convolution_length(
        &b, &gy_bluestein, (gy_transform){.inputs = c->samples, .outputs = gy_most(c->bins, 2)});
    b.nest.steps->whole = b.nest.steps->transform = gy_transform_of(GYRE_C2C, n, -1);
    gy_end *ends = b.nest.ends;
    ends[GY_INPUT].stages.reach = gy_reach_of(n, c->samples, 0, false);
    ends[GY_OUTPUT].stages.reach = gy_reach_of(n, c->bins, 0, false);
    void *table = add_factors(p, c->samples, &ends[GY_INPUT]);
    for (int64_t j = 0; j < c->samples; j++) {
        gy_set_complex(p->host, table, c->samples - 1 - j, gy_chirp_z_factor(job, j, j * j));
    }
    table = add_factors(p, c->bins, &ends[GY_OUTPUT]);
    for (int64_t k = 0; k < c->bins; k++) {
        gy_set_complex(p->host, table, k, gy_scaled(gy_chirp_z_factor(job, 0, k * k), job->scale));
    }
    b.nest.spectrum = (gy_given_spectrum){
        .table = gy_gpu_new_table(&p->emitter->tables, n * p->host->complex_size, &table),
        .stride = 1};
    for (int64_t t = 1 - c->samples; t < c->bins; t++) {
        gy_set_complex(p->host, table, (n + 1 - c->samples - t) % n,
                       gy_chirp_z_factor(job, 0, -t * t));
    }
    gy_compute_spectrum(p->host, table, n, 1);
    gy_add_batch(p, &b);
}

void gy_gpu_add_chirp_z(gy_job_planner *p, const gy_job *job, const gy_site sites[2]) {
    (gy_is_steep(&job->chirp_z) ? add_direct_sums : add_convolution)(p, job, sites);
}
