/* A run of `gyre convolve`, and its two ways. A function that returns false has reported why. */
#ifndef GYRE_CLI_CONVOLVE_H
#define GYRE_CLI_CONVOLVE_H

#include "audio/writer.h"
#include "input/input.h"

typedef struct convolve_job {
    gyre_convolution_mode mode;
    bool correlates, force;
    double gain; /* in decibels */
    gyre_options options;

    input signal, filter;
    const char *output;
    const audio_format *audio_format; /* of the output; NULL for a .npy file */
    gyre_precision precision;         /* of a .npy output */
    bool is_complex;
} convolve_job;

/* Each takes inputs that are open and not started, and writes the output. */
bool convolve_streamed(convolve_job *job); /* along time, in any mode but the circular one */
bool convolve_whole(convolve_job *job);    /* two arrays of one rank, in memory */

#endif
