/* A scheme is a way to run a batch of lines. The planner costs all that are offered, and takes the
 * cheapest. */
#ifndef GYRE_CPU_SCHEMES_CHOOSE_H
#define GYRE_CPU_SCHEMES_CHOOSE_H

#include "cpu/stages/line.h"

/* Wisdom files hold these values: add to the end. */
typedef enum gy_scheme_number {
    GY_SWEEP_NUMBER,
    GY_COLUMNS_NUMBER, /* direct, or dense */
    GY_SINGLE_NUMBER,
    GY_ROWS_NUMBER, /* small, or dense */
    GY_SPREAD_NUMBER,
    GY_TWO_SWEEPS_NUMBER,
    GY_BLUESTEIN_NUMBER,
    GY_RADER_NUMBER,
    GY_HALVING_NUMBER,
    GY_WIDENING_NUMBER,
    GY_STAGED_NUMBER,
    GY_WHOLE_NUMBER,
    GY_TINY_NUMBER,
    GY_MATRIX_NUMBER,
    GY_BUFFERED_NUMBER
} gy_scheme_number;

typedef struct gy_choice {
    const struct gy_scheme *scheme;
    gy_scheme_number number;
    const gy_kernels *kernels;
    int64_t size;         /* what the scheme has to choose, if anything */
    int batch;            /* the dimension that it takes over, or -1, */
    gy_batch taken;       /* which is this one */
    double lines, cycles; /* of all dimensions */
} gy_choice;

typedef struct gy_search {
    gy_builder *b;
    const gy_line *line;
    const gy_batch *batches;
    int batch_count;
    double lines;
    const struct gy_scheme *scheme; /* that is offering */
    gy_choice best;
    gy_choice hinted;          /* infinite unless a hint names a candidate */
    gy_candidates *candidates; /* or NULL */
} gy_search;

typedef struct gy_scheme {
    const char *name;
    /* Calls gy_consider or gy_consider_batches for each candidate. */
    void (*offer)(gy_search *s);
    /* For the lines of the taken dimension; infinite where the candidate cannot serve. */
    double (*cycles)(gy_builder *b, const gy_choice *choice, const gy_line *line);
    void (*emit)(gy_builder *b, const gy_choice *choice, const gy_line *line);
    bool settles; /* one line that it serves best so far needs no further search */
} gy_scheme;

/* A candidate that runs one line at a time, and one that takes over a dimension of the batch. */
void gy_consider(gy_search *s, gy_scheme_number number, const gy_kernels *k, int64_t size);
void gy_consider_batches(gy_search *s, gy_scheme_number number, const gy_kernels *k, int64_t size);

/* Whether a candidate that takes at least so many cycles for all lines is worth costing. Timed
 * planning wants to see the losers too. */
static inline bool gy_may_win(const gy_search *s, double least_cycles) {
    return s->b->hints || least_cycles < s->best.cycles;
}

/* Narrower vectors pay only where the wide ones' lanes cannot be filled. */
enum { GY_NARROW_LENGTH = 2048 };

/* The widths that are worth offering for spreading one line over the lanes. */
int gy_spreading_widths(const gy_search *s);

static inline bool gy_allows(const gy_line *line, gyre_algorithm algorithm) {
    return line->algorithm == GYRE_ALGORITHM_AUTO || line->algorithm == algorithm;
}

/* What gy_choose would take for one batch, without offering the choice to timed planning. */
gy_choice gy_estimate(gy_builder *b, const gy_line *line, gy_batch batch);
gy_choice gy_choose(gy_builder *b, const gy_line *line, const gy_batch *batches, int batch_count);
void gy_emit_choice(gy_builder *b, const gy_choice *choice, gy_line line, const gy_batch *batches,
                    int batch_count);

/* Chooses and adds one batch, as a part of another scheme. */
void gy_emit_batch(gy_builder *b, const gy_line *line, gy_batch batch);

static const gy_batch GY_ONE_LINE = {.count = 1};

#endif
