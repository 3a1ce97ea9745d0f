/* Numbers the cases, picks those to run, runs each on every instruction set, and keeps the score.
 */
#ifndef CONFORMANCE_SUITE_H
#define CONFORMANCE_SUITE_H

#include "case.h"
#include "support/stack.h"

typedef struct suite_settings {
    const char *program, *group;
    const char *device_name;
    const char *isa; /* NULL: all */
    gyre_device device;
    gyre_device_info device_info;
    bool one_isa; /* for each case */
    bool staged;  /* arrays go through gyre_alloc and gyre_copy */
    bool verbose;
    uint64_t seed;
    int64_t count;              /* of random problems */
    int64_t only_case;          /* or -1 */
    int64_t max_elements;       /* larger cases are left out */
    double share;               /* of the cases to run */
    int64_t shard, shard_count; /* this process runs one in every so many of those */
} suite_settings;

extern suite_settings settings;

typedef enum verdict { PASSED, FAILED, SKIPPED } verdict;
typedef verdict (*check_function)(const test_case *c, const void *context);

int suite_start(void);  /* an exit status, with a message, if the device cannot be used */
int suite_finish(void); /* prints the score and returns the exit status */

/* A group must submit the same cases whichever of them run, so that their numbers hold. */
void suite_submit(const test_case *c, check_function check, const void *context);

/* Each prints why, with the running case, and returns its verdict. */
verdict suite_fail(const char *format, ...) __attribute__((format(printf, 1, 2)));
verdict suite_skip(const char *reason);

/* Records an error, as the c of the bound, for the summary. */
void suite_record_error(gyre_precision precision, bool smooth, double c);

/* The same for stages and jobs, as a share of the bound that `name` has. */
void suite_record_ratio(const char *name, gyre_precision precision, double ratio);

/* Fails a case whose planning took too much stack. A GPU's compiler is not held to that. */
verdict suite_record_stack(size_t bytes);

/* The groups of cases. */
void group_reference(void);
void submit_r2r_references(void); /* a part of that group */
void group_lengths(void);
void group_spread(void);
void group_planes(void);
void group_layouts(void);
void group_algorithms(void);
void group_r2r(void);
void group_large(void);
void group_random(void);
void group_determinism(void);
void group_edge(void);
void group_large_edge(void);
void group_stages(void);
void group_jobs(void);
void group_convolvers(void);
void group_job_edge(void);

#endif
