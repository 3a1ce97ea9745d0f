/* Independent processes that each run a case on one thread: the most that threads could reach. */
#ifndef BENCH_PROCESSES_H
#define BENCH_PROCESSES_H

#include "runner.h"

/* Starts a further process for each thread but the first. They end with this one. Call it before
 * any arrays exist, since pages that a child shares are slow to write. */
void start_processes(const bench_options *options);

/* One call of the runner is a call in every process, each on arrays of its own. */
runner plan_in_processes(const bench_case *subject, const arrays *data,
                         const bench_options *options);

#endif
