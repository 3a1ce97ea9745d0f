/* A job, planned for the CPU. It stands where a plain problem has a program. */
#ifndef GYRE_CPU_JOBS_JOB_H
#define GYRE_CPU_JOBS_JOB_H

#include "base/text.h"
#include "plan/arrays.h"
#include "plan/jobs/job.h"

typedef struct gy_cpu_job gy_cpu_job;

/* `job` must outlast the result. */
gyre_status gy_cpu_job_create(const gy_job *job, const gyre_options *options, gy_cpu_job **made);
void gy_cpu_job_destroy(gy_cpu_job *self);

size_t gy_cpu_job_workspace(const gy_cpu_job *self, bool in_place);
size_t gy_cpu_job_table_bytes(const gy_cpu_job *self);
void gy_cpu_job_describe(const gy_cpu_job *self, gy_text *text);

/* As gy_program_run, with the call's factors by side. */
void gy_cpu_job_run(const gy_cpu_job *self, bool in_place, void *const arrays[GY_ARRAY_COUNT],
                    void *const factors[2], char *workspace);

#endif
