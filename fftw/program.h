/* The Gyre plans that solve a problem for one layout and one placement. */
#ifndef GYRE_FFTW_PROGRAM_H
#define GYRE_FFTW_PROGRAM_H

#include "problem.h"
#include "workspace.h"

/* A plan, inside the loops that it has no room for. Their strides count reals. */
typedef struct stage {
    gyre_plan plan;
    workspace workspace;
    int loop_count;
    gyre_dim loops[MAX_DIMS - GYRE_MAX_RANK];
} stage;

/* An empty problem has no stage, and one within Gyre's ranks has one. Any other goes from the input
 * to a packed buffer, and on to the output, transforming up to GYRE_MAX_RANK dimensions a stage. */
typedef struct program {
    int stage_count;
    bool split;
    size_t buffer_reals;
    stage stages[];
} program;

/* NULL if Gyre refuses the problem, or memory runs out. The layout comes from the problem. */
program *program_create(const problem *p, gyre_options options);
void program_destroy(program *self);
void program_run(const program *self, const arrays *a);

/* FFTW's execution cannot report a failure, so one ends the process, as it does there. */
_Noreturn void fail_execution(const char *reason);

static inline void require_success(gyre_status status) {
    if (status != GYRE_OK) {
        fail_execution(gyre_last_error());
    }
}

#endif
