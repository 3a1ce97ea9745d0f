/* Fills and checks the weights of mel bands, and places them on an axis. */
#include "mel.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "report.h"

/* The scale is linear up to the knee, and then takes 27 mels for each factor of 6.4. */
static const double knee_hertz = 1000, knee_mel = 15, mels_per_factor = 27, factor = 6.4;

static const double hann_bandwidth = 1.5; /* a tone's power over all bins, against its strongest */

static double to_mel(double hertz) {
    return hertz < knee_hertz ? hertz / knee_hertz * knee_mel
                              : knee_mel + mels_per_factor * log(hertz / knee_hertz) / log(factor);
}

static double to_hertz(double mel) {
    return mel < knee_mel ? mel / knee_mel * knee_hertz
                          : knee_hertz * pow(factor, (mel - knee_mel) / mels_per_factor);
}

axis mel_axis(const analysis *job) {
    axis frequencies = analysis_frequencies(job);
    frequencies.warp = to_mel;
    frequencies.unwarp = to_hertz;
    return frequencies;
}

/* A triangle of area 1 is lower by half its width. */
static void level_for_tones(double *weights, int64_t bands, int64_t bins, double top) {
    double spacing = to_mel(top) / (double)(bands + 1);
    for (int64_t band = 0; band < bands; band++) {
        double width = to_hertz(spacing * (double)(band + 2)) - to_hertz(spacing * (double)band);
        for (int64_t bin = 0; bin < bins; bin++)
            weights[band * bins + bin] *= width / 2 / hann_bandwidth;
    }
}

double *mel_weights(const analysis *job, int64_t bands, bool for_picture) {
    const input *signal = &job->signal;
    if (signal->is_complex || signal->rate == 0) {
        report("%s: %s", signal->name,
               signal->is_complex ? "is complex, and --mel takes a real signal"
                                  : "states no sample rate, so --mel needs --rate");
        return NULL;
    }
    int64_t bins = job->window / 2 + 1;
    /* The plan takes a copy. */
    if (!fits_in_memory((gyre_device){0}, (uint64_t)(2 * bands * bins) * sizeof(double), "--mel"))
        return NULL;
    double *weights = allocate(bands * bins, sizeof *weights, signal->name);
    if (!weights || !succeeded(gyre_fill_mel_bands(weights, GYRE_F64, bands, job->window, job->rate,
                                                   0, job->max_frequency, GYRE_MEL_SLANEY),
                               "--mel")) {
        free(weights);
        return NULL;
    }
    int64_t empty = 0;
    for (int64_t band = 0; band < bands; band++)
        empty += strongest(weights + band * bins, bins) == 0;
    if (empty > 0)
        report("--mel: warning: %" PRId64 " of the %" PRId64 " bands lie between two bins, and are "
               "empty; take fewer, or a longer --window",
               empty, bands);
    if (for_picture)
        level_for_tones(weights, bands, bins, job->max_frequency);
    return weights;
}
