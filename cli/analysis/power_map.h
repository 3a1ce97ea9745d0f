/* A signal's power over time and frequency, at the resolution of a picture. */
#ifndef GYRE_CLI_POWER_MAP_H
#define GYRE_CLI_POWER_MAP_H

#include "analysis.h"

typedef struct power_map {
    int columns, rows;
    double bottom, top; /* the map's edges, as places among a frame's bins or bands */
    double *power;      /* column by column, each from its bottom; 0 dB is 1 */
} power_map;

/* Fills map->power. `frames` is as for a sweep, and centred. Reports and returns false on failure.
 */
bool fill_power_map(analysis *job, const gyre_frames *frames, power_map *map);

#endif
