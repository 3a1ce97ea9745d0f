/* Builds the cases of jobs, and gives their sizes by the words of gyre.h. */
#ifndef CONFORMANCE_CASE_JOB_H
#define CONFORMANCE_CASE_JOB_H

#include "case.h"

/* `type` is JOB_STFT or JOB_WELCH. */
test_case case_of_frames(job_type type, gyre_frames frames, gyre_direction direction);

/* A convolver is fed `lengths[0]` samples. */
test_case case_of_convolution(job_type type, gyre_convolution convolution);
test_case case_of_chirp_z(gyre_chirp_z chirp_z);

/* Replaces each 0 that stands for a count, and marks a complex signal as two-sided. */
gyre_frames frames_in_full(gyre_frames f);

int64_t convolution_outputs(const test_case *c, int dimension);

/* The elements that a side of a problem with stages has in the transform, before any bands. */
int64_t case_used(const test_case *c, side which, int dimension);

#endif
