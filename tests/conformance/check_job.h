/* Holds a case with stages or a job to its model. */
#ifndef CONFORMANCE_CHECK_JOB_H
#define CONFORMANCE_CHECK_JOB_H

#include "suite.h"

/* Submits a case that must give the right values. With `run_twice` it must give the same bits with
 * other threads, alignments and workspaces. With a `poisoned_count`, a NaN, an infinity or a huge
 * value in its first row must change no other. */
void submit_job(const test_case *c);

#endif
