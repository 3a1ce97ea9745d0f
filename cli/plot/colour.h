/* The colours of a heat map. */
#ifndef GYRE_CLI_COLOUR_H
#define GYRE_CLI_COLOUR_H

#include <stdint.h>

/* From 0 to 1: black through purple and orange to pale yellow, rising evenly in lightness. The
 * result is 0xRRGGBB. */
uint32_t heat_colour(double position);

#endif
