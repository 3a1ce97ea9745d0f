/* The two kinds of plot. Both show powers, in decibels along `level`. */
#ifndef GYRE_CLI_PLOTS_H
#define GYRE_CLI_PLOTS_H

#include "axes.h"

/* `power` has a value for each pixel of the plot: column by column, each from its bottom. */
void draw_heat_map(const figure *picture, const double *power, const axis *across, const axis *up,
                   const axis *level);

/* A line through points whose places rise. */
void draw_curve(const figure *picture, const double *places, const double *power, int64_t count,
                const axis *across, const axis *level);

#endif
