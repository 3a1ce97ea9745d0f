/* A port: the record of a step's load or of its store, the same on every device.
 *
 * It says how the array is stored, and maps the array's elements to the numbers of the step's
 * transform, a segment at a time. With no segments, element j is number j. */
#ifndef GYRE_PLAN_PORT_H
#define GYRE_PLAN_PORT_H

#include "math/tables.h"

/* The integers first + step t. A step of 0 stands for none. */
typedef struct gy_walk {
    int64_t first, step;
} gy_walk;

static inline int64_t gy_walk_at(gy_walk walk, int64_t t) {
    return walk.first + walk.step * t;
}

/* Factor t is constant w^(first + step t + curve t (t-1) / 2), with w = exp(sign 2 pi i / order).
 * An order of 0 leaves the constant, which is exact in every precision. */
typedef struct gy_factors {
    gy_complex constant;
    bool has_root_two; /* a further sqrt 2, only with an order of 0 and a real constant */
    int sign;
    int64_t order;
    gy_walk power; /* neither negative */
    int64_t curve;
} gy_factors;

/* For each t below `count`, two reals are read on one side, multiplied as a complex number by
 * factor t, and written on the other. Each side has a walk for the real and for the imaginary part.
 * On a side of reals they are any two elements. On a complex side they are the two parts of one.
 * A part with no walk is read as 0, and is not written. */
typedef struct gy_segment {
    int64_t count;
    gy_walk array[2], numbers[2];
    gy_factors factors;
    bool conjugates; /* the array holds the imaginary parts negated */
    /* If not 0, the array's walks give powers of a generator modulo this prime, and those the
     * elements. The segment then covers all elements from 1 to prime - 1. */
    int64_t prime;
    /* Converts between the count + 1 bins in the array, those of 2 count reals, and the spectrum of
     * the complex numbers that the reals form in pairs. With a as the source's number t and b as
     * the conjugate of its number count - t, the result is (a + b) / 2 + (a - b) factor t. The
     * first and the last bin are real, and the spectrum repeats. Such a segment is the port's only
     * one. */
    bool mirrors;
} gy_segment;

enum { GY_MAX_SEGMENTS = 4 };

typedef struct gy_port {
    /* Storage. */
    int real_bytes;
    bool is_complex, is_split;
    /* The elements that a load finds, with zeros beyond them, or that a store must write. */
    int64_t length;
    double scale; /* a step is linear, so a back end may apply it anywhere */
    /* Together they reach each of the transform's inputs once, or each element of the output. */
    int segment_count;
    gy_segment *segments;
} gy_port;

/* A constant of 0 stands for 1, and a segment of no numbers is left out. */
void gy_add_segment(gy_tables *tables, gy_port *port, gy_segment segment);

static inline bool gy_has_factors(const gy_factors *factors) {
    return factors->order || factors->has_root_two || factors->constant.re != 1 ||
           factors->constant.im != 0;
}

/* Factor chunk i + t is factor t times factor i of these, unless there is a curve. */
gy_factors gy_coarse_factors(const gy_factors *factors, int64_t chunk);

/* Steps through the factors, reducing the power in integers. */
typedef struct gy_factor_cursor {
    const gy_roots *roots;
    gy_complex constant;
    int sign;
    int64_t power, step, curve;
} gy_factor_cursor;

/* `is_store` picks the side to which sqrt 2 is rounded, so that the errors of many axes cancel. */
gy_factor_cursor gy_first_factor(gy_tables *tables, const gy_factors *factors, bool is_store);

static inline gy_complex gy_next_factor(gy_factor_cursor *at) {
    if (!at->roots) {
        return at->constant;
    }
    const int64_t order = at->roots->order;
    const gy_complex w = gy_root(at->roots, at->power, at->sign);
    at->power += at->step;
    at->power -= at->power >= order ? order : 0;
    at->step += at->curve;
    at->step -= at->step >= order ? order : 0;
    return gy_product(w, at->constant);
}

/* The key of a result that depends on the first `count` factors and on `kind` alone. */
gy_key gy_factors_key(const void *kind, const gy_factors *factors, int64_t count);

#endif
