/* Choices that override the cost model. A hint only picks among the candidates that the planner
 * lists anyway, so one that is stale or made up can cost speed, but never a right value. */
#ifndef GYRE_CPU_HINT_H
#define GYRE_CPU_HINT_H

#include <stdbool.h>
#include <stdint.h>

enum { GY_MAX_HINTS = 16, GY_MAX_CANDIDATES = 6 };

typedef struct gy_hint {
    /* The batch of 1-D transforms that it is for. */
    int64_t kind, n, lines, stride;
    /* As in gy_choice, with its `number` as the scheme. */
    int64_t scheme, lanes, size, batch;
} gy_hint;

static inline bool gy_same_lines(const gy_hint *a, const gy_hint *b) {
    return a->kind == b->kind && a->n == b->n && a->lines == b->lines && a->stride == b->stride;
}

/* The candidates that the cost model likes best, in order. */
typedef struct gy_candidates {
    int count;
    gy_hint hints[GY_MAX_CANDIDATES];
    double cycles[GY_MAX_CANDIDATES];
} gy_candidates;

typedef struct gy_hints {
    int count;
    gy_hint hints[GY_MAX_HINTS];
    /* Planning fills these, for each choice that it makes. */
    int choice_count;
    gy_candidates choices[GY_MAX_HINTS];
} gy_hints;

#endif
