/* Jobs written as a name, a precision and a size, such as "mel f32 1024", on 8 long channels. The
 * size is that of the frames for stft, istft, mel and welch, the taps for convolution, the samples
 * for chirp-z, and the length for f16 and bf16, which are rows of a transform stored so. */
#ifndef GYRE_TESTS_GPU_OFFLINE_JOBS_H
#define GYRE_TESTS_GPU_OFFLINE_JOBS_H

#include "plan/jobs/job.h"

enum { JOB_CHANNELS = 8, JOB_SAMPLES = 1 << 20 };

/* False if the text names no job. Otherwise the job's memory is the caller's to free. */
bool parse_job(const char *text, const gyre_options *options, gy_job *job);

#endif
