/* The finished picture: the power map with its axes and its colour bar. */
#ifndef GYRE_CLI_FIGURE_H
#define GYRE_CLI_FIGURE_H

#include "analysis.h"
#include "canvas.h"

/* Around the plot, in pixels. */
enum { MARGIN_LEFT = 90, MARGIN_RIGHT = 130, MARGIN_TOP = 25, MARGIN_BOTTOM = 65 };

/* The picture is the map's size plus the margins. Colours span `range` decibels, up to the
 * strongest point. */
void draw_figure(const canvas *picture, const power_map *map, double range);

#endif
