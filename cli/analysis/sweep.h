/* Runs a job along a signal of any length, in memory that does not depend on the length. */
#ifndef GYRE_CLI_SWEEP_H
#define GYRE_CLI_SWEEP_H

#include "analysis.h"

typedef enum sweep_kind { EACH_FRAME, AVERAGED_FRAMES } sweep_kind;

/* Takes the mean power in each bin or band, over the chosen channels and the next `frames` frames.
 * Reports and returns false to stop. */
typedef bool (*power_sink)(void *context, const double *power, int64_t frames);

/* `frames` is from analysis_frames, with the count of frames for the whole signal, and with any
 * bands, centring by zeros or rate. Reports and returns false on failure. */
bool sweep(analysis *job, gyre_frames frames, sweep_kind kind, power_sink sink, void *context);

/* How many powers the sink gets at a time. */
int64_t powers_per_frame(const gyre_frames *frames);

#endif
