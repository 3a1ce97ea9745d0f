/* A problem in FFTW's terms, with the places of its arrays in one block of memory. */
#ifndef GYRE_TESTS_FFTW_PROBLEM_H
#define GYRE_TESTS_FFTW_PROBLEM_H

#include <fftw3.h>
#include <stdbool.h>

enum { MAX_DIMS = 14 };

typedef enum planner { GURU64, GURU, ADVANCED, BASIC, BASIC_FIXED_RANK, PLANNER_COUNT } planner;
typedef enum transform_kind { C2C, R2C, C2R, R2R } transform_kind;
typedef enum side { INPUT, OUTPUT } side;

/* The advanced planners' nembed and stride. */
typedef struct embedding {
    bool is_null;
    int n[MAX_DIMS];
    int stride;
} embedding;

/* Where a side's first element lies, in reals from the start of the block. */
typedef struct place {
    ptrdiff_t re;
    ptrdiff_t im;
    embedding embedding;
} place;

typedef struct problem {
    planner planner;
    transform_kind kind;
    bool single;
    bool split;
    bool in_place;
    bool new_arrays; /* is run on other arrays than it was planned for */
    int sign;
    unsigned flags;
    int rank;
    int loop_rank;
    fftw_iodim64 dims[MAX_DIMS]; /* the transformed dimensions, then the loops */
    fftw_r2r_kind r2r[MAX_DIMS];
    place in;
    place out;
    ptrdiff_t block_reals;
} problem;

extern const char *const planner_names[PLANNER_COUNT];

bool side_is_complex(const problem *p, side which);

/* The length of a dimension on one side: n/2+1 where a real transform halves it. */
ptrdiff_t side_length(const problem *p, side which, int dim);

ptrdiff_t *side_stride(problem *p, side which, int dim);

/* A dimension's stride in reals. */
ptrdiff_t side_step(const problem *p, side which, int dim);

typedef struct offsets {
    size_t count;
    ptrdiff_t *at;
} offsets;

/* Where each real of the side lies, in the order of problem_packed. The caller frees the list. */
offsets side_offsets(const problem *p, side which);

/* Whether FFTW's manual lets the transform overwrite its input. */
bool problem_may_destroy_input(const problem *p);

/* The same transform out of place, on interleaved arrays whose first dimension is the slowest. */
problem problem_packed(const problem *p);

void problem_print(const problem *p);

#endif
