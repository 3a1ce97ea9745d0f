/* A runner is a planned part of a job: it computes an output from an input, in scratch that it is
 * given. Runners nest, and the innermost run programs of plain transforms. */
#ifndef GYRE_CPU_JOBS_RUNNER_H
#define GYRE_CPU_JOBS_RUNNER_H

#include "base/memory.h"
#include "cpu/kernels.h"
#include "cpu/program.h"
#include "cpu/threads.h"
#include "math/integers.h"
#include "math/tables.h"
#include "plan/jobs/staged.h"

/* Where one side's numbers and factors are. No pointer is NULL, even if it is not used. */
typedef struct gy_place {
    char *re, *im, *factors;
} gy_place;

static inline gy_place gy_moved(gy_place place, gy_strides strides, int64_t steps) {
    return (gy_place){place.re + steps * strides.array, place.im + steps * strides.array,
                      place.factors + steps * strides.factors};
}

/* Interleaved scratch in place of a side's array. */
static inline gy_place gy_in_scratch(gy_place place, char *scratch) {
    return (gy_place){scratch, scratch, place.factors};
}

typedef struct gy_runner {
    void (*run)(const struct gy_runner *runner, const gy_place places[2], char *scratch);
    ptrdiff_t scratch; /* its bytes; both are multiples of GY_ALIGNMENT */
} gy_runner;

/* What a job holds beside its tables: a program, or only a line of its description. */
typedef struct gy_part {
    struct gy_part *next;
    gy_program *program;
    char note[];
} gy_part;

typedef struct gy_job_builder {
    gy_tables *tables;
    const gy_kernels *kernels;
    const gyre_options *options;
    gy_part **last_part; /* where the next is linked */
    bool is_cold;        /* the job's arrays overflow the second cache */
    int threads;         /* the most that a runner divides its own work among */
} gy_job_builder;

/* Zeroed, and alive as long as the job. */
void *gy_keep_zeroed(gy_job_builder *b, uint64_t bytes);

/* Reserves the next `bytes` of a runner's scratch, and returns their offset. */
ptrdiff_t gy_reserve(gy_job_builder *b, gy_runner *runner, double bytes);

void gy_note(gy_job_builder *b, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* A plain, interleaved transform. Its problem has strides in elements. */
typedef struct gy_transform_request {
    gyre_problem problem;
    double scale;
    gyre_algorithm algorithm;
    int threads;
    bool is_cold;
    gyre_placement placement; /* not GYRE_PLACE_EITHER */
} gy_transform_request;

const gy_program *gy_plan_transform(gy_job_builder *b, const gy_transform_request *request);

/* The same for packed arrays, out of place. An inverse may destroy its input. */
const gy_program *gy_plan_packed(gy_job_builder *b, gyre_kind kind, gyre_direction direction,
                                 int rank, const int64_t *lengths, int threads);

static inline void gy_run_transform(const gy_program *program, const char *in, char *out,
                                    char *scratch) {
    gy_program_run(program, in == out,
                   (void *const[GY_ARRAY_COUNT]){[GY_IN] = (char *)in, [GY_OUT] = out}, scratch);
}

void gy_free_parts(gy_part *parts);

#endif
