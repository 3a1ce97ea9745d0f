/* A recording's power over time and frequency, at the resolution of the picture. */
#ifndef GYRE_CLI_ANALYSIS_H
#define GYRE_CLI_ANALYSIS_H

#include "audio/audio.h"
#include "gyre.h"

typedef struct analysis_settings {
    int64_t window;  /* samples in a frame */
    int64_t channel; /* counted from 1; 0 averages the power of all */
    gyre_options options;
} analysis_settings;

typedef struct power_map {
    int columns, rows;
    double seconds, max_frequency; /* at the right edge and at the top edge */
    double *power;                 /* column by column, from 0 Hz up; a full-scale sine has 1 */
} power_map;

/* Fills map->power, which starts as zeros. Memory does not grow with the recording's length. */
bool analyse(audio *recording, const analysis_settings *settings, power_map *map);

#endif
