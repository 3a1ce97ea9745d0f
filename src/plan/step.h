/* A step: a load, a transform or a convolution, and a store, for one line.
 *
 * A back end applies ports and runs plain transforms. All else is a rewrite, which gives the step
 * that computes one transform by way of another. Rewrites nest: that other may be rewritten too. */
#ifndef GYRE_PLAN_STEP_H
#define GYRE_PLAN_STEP_H

#include "plan/port.h"
#include "plan/problem.h"

typedef struct gy_transform {
    gyre_kind kind;
    int sign;
    int64_t n;
    int64_t inputs;  /* the others are zero */
    int64_t outputs; /* that matter, though all may be written */
} gy_transform;

static inline gy_transform gy_transform_of(gyre_kind kind, int64_t n, int sign) {
    return (gy_transform){.kind = kind,
                          .sign = sign,
                          .n = n,
                          .inputs = kind == GYRE_C2R ? n / 2 + 1 : n,
                          .outputs = kind == GYRE_R2C ? n / 2 + 1 : n};
}

typedef struct gy_step gy_step;

/* y[m] = sum_j x[j] h[-m-j], cyclically, which is two forward transforms around a product. */
typedef struct gy_convolution {
    /* Sets the terms of h that are not zero. NULL for no convolution. */
    void (*fill)(gy_tables *tables, const gy_step *step, void *h);
    /* A further number follows the n. It is added to every y, and all x are added to it. */
    bool has_extra;
} gy_convolution;

struct gy_step {
    const char *name;   /* of the rewrite; NULL for a plain step */
    gy_transform whole; /* what the step computes */
    gy_port load;
    gy_transform transform; /* never R2R, except in a copy; C2C for a convolution */
    gy_convolution convolution;
    gy_port store;
    /* The factor of input j in output k before scaling, if a short step may run as one matrix. */
    double (*entry)(gy_tables *tables, const gy_step *step, int64_t k, int64_t j);
    gy_r2r r2r; /* for `entry` */
};

/* Interleaved, in the tables' precision, and with no maps. */
gy_step gy_plain_step(const gy_tables *tables, gy_transform whole);

static inline double gy_step_scale(const gy_step *step) {
    return step->load.scale * step->store.scale;
}

/* Steps of one length and sign have the same maps if this is the same. */
static inline int64_t gy_step_form(const gy_step *step) {
    return 2 * (int64_t)step->r2r.kind + step->r2r.orthogonal;
}

/* Fills a table of transform.n complex numbers with what a convolution multiplies by. */
void gy_fill_spectrum(gy_tables *tables, const gy_step *step, void *table, double scale);

/* Equal for equal spectra. */
gy_key gy_spectrum_key(const void *kind, const gy_step *step, double scale);

typedef struct gy_rewrite {
    const char *name;
    /* `length` is that of the convolution, if there is one. */
    gy_step (*apply)(gy_tables *tables, gy_transform whole, int64_t length);
    /* From this length up, every convolution serves. NULL if there is none. */
    int64_t (*least_length)(gy_transform whole);
} gy_rewrite;

/* The start of a rewrite's step. */
gy_step gy_begin_rewrite(const gy_tables *tables, const char *name, gy_transform whole,
                         gy_transform transform);

/* Which lengths of a convolution a back end wants to compare. */
typedef struct gy_length_rule {
    double stretch; /* the longest over the least, from 1.25 up */
    int most;       /* up to GY_MAX_LENGTHS */
    /* A guess, by which the cheapest are taken. */
    double (*cost)(const void *context, int64_t length);
    const void *context;
} gy_length_rule;

enum { GY_MAX_LENGTHS = 64 };

/* Lists lengths with no prime factor above 7, cheapest first, and returns their number: at least 1.
 */
int gy_convolution_lengths(const gy_rewrite *rewrite, gy_transform whole, gy_length_rule rule,
                           int64_t lengths[GY_MAX_LENGTHS]);

#endif
