/* Mel bands on Slaney's scale, from 0 Hz to an analysis's highest frequency. */
#ifndef GYRE_CLI_MEL_H
#define GYRE_CLI_MEL_H

#include "analysis.h"

/* A row for each band, with a weight for each of the window/2 + 1 bins; or NULL, after a report.
 * They are librosa's, but for a picture a tone in a band's middle keeps its level. Free them. */
double *mel_weights(const analysis *job, int64_t bands, bool for_picture);

/* Band i has its middle (i + 1) / (bands + 1) of the way along. */
axis mel_axis(const analysis *job);

#endif
