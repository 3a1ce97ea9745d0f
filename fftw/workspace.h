/* A Gyre plan's scratch memory, taken while planning can still report a lack of it. */
#ifndef GYRE_FFTW_WORKSPACE_H
#define GYRE_FFTW_WORKSPACE_H

#include "problem.h"

typedef struct workspace {
    void *lent;                  /* to the plan, which then runs by any of Gyre's calls */
    struct common_block *common; /* or else shared by the plans that need the same size */
    size_t bytes;
} workspace;

bool workspace_take(workspace *self, gyre_plan plan);
void workspace_free(const workspace *self); /* after its plan */
/* For a common workspace. */
gyre_status workspace_run(const workspace *self, gyre_plan plan, const arrays *a);

#endif
