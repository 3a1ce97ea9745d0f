/* The model of a chirp-z transform, by direct sums. */
#include <math.h>

#include "check.h"
#include "model.h"

/* An angle in units of 2^-128 turns, whose multiples are exact. */
__extension__ typedef unsigned __int128 angle;

static angle angle_of(double turns) {
    angle size = (angle)ldexp(fmod(fabs(turns), 1), 128);
    return turns < 0 ? -size : size;
}

/* z^-j, at the point of bin k. */
static wide power_of(const gyre_chirp_z *job, int64_t k, int64_t j) {
    angle turned = (angle_of(job->start) + (angle)k * angle_of(job->step)) * (angle)j;
    long double radians = (long double)(int64_t)(turned >> 64) * 0x1p-63L * acosl(-1);
    wide unit = {cosl(radians), -sinl(radians)};
    if (job->radius == 1 && job->ratio == 1)
        return unit;
    return wide_scale(unit, expl(-(logl(job->radius) + logl(job->ratio) * k) * j));
}

void model_chirp_z(model *m) {
    gyre_chirp_z job = m->c->job.chirp_z;
    job.radius = job.radius > 0 ? job.radius : 1;
    job.ratio = job.ratio > 0 ? job.ratio : 1;
    int64_t channels = max64(job.channels, 1), samples = job.samples;
    model_add_side(m, INPUT, GYRE_STORAGE_NATIVE, job.is_complex, 2, (int64_t[]){channels, samples},
                   job.in_strides);
    model_add_side(m, OUTPUT, GYRE_STORAGE_NATIVE, true, 2, (int64_t[]){channels, job.bins},
                   job.out_strides);
    /* Each power is the product of two that are computed from scratch, so no error builds up. */
    int64_t block = (int64_t)ceil(sqrt((double)samples));
    wide *x = allocate_zeros((channels + 1) * samples + block, sizeof *x);
    wide *powers = x + channels * samples, *fine = powers + samples;
    for (int64_t i = 0; i < channels * samples; i++)
        x[i] = model_input(m, i / samples * job.in_strides[0] + i % samples * job.in_strides[1],
                           i / samples, 0);
    for (int64_t k = 0; k < job.bins; k++) {
        for (int64_t j = 0; j < block; j++)
            fine[j] = wide_scale(power_of(&job, k, j), scale_of(m->c));
        for (int64_t first = 0; first < samples; first += block) {
            wide coarse = power_of(&job, k, first);
            for (int64_t j = first; j < min64(first + block, samples); j++)
                powers[j] = wide_multiply(coarse, fine[j - first]);
        }
        for (int64_t channel = 0; channel < channels; channel++) {
            wide sum = {0, 0};
            long double energy = 0;
            for (int64_t j = 0; j < samples; j++) {
                wide term = wide_multiply(x[channel * samples + j], powers[j]);
                sum = wide_add(sum, term);
                energy += wide_norm(term);
            }
            image_add(&m->images[OUTPUT], channel * job.out_strides[0] + k * job.out_strides[1],
                      channel, sum);
            m->energy += energy;
        }
    }
    free(x);
    bool is_spiral = job.radius != 1 || job.ratio != 1;
    m->bound_name = is_spiral ? "chirp-z on a spiral" : "chirp-z on an arc";
    m->bound = (is_spiral ? 6 : 3) * bound_unit(m->c);
}
