/* A plot's axes: their units, ticks and titles. */
#ifndef GYRE_CLI_AXES_H
#define GYRE_CLI_AXES_H

#include "figure.h"

typedef struct axis {
    double low, high;
    double unit; /* what a label's 1 stands for */
    const char *title;
    /* If set, a value's place is in proportion to `warp` of it, which `unwarp` undoes. */
    double (*warp)(double value);
    double (*unwarp)(double place);
} axis;

/* A rate of 0 is unknown, and then time counts samples. */
axis time_axis(int64_t samples, double rate);
axis frequency_axis(double low, double high, double rate);

/* Its top is the first multiple of 5 dB that the peak does not pass. */
axis level_axis(double peak_power, double range, const char *title);

double decibels(double power);

/* From 0 at the low end to 1 at the high one. */
double axis_fraction(const axis *self, double value);

typedef enum side { SIDE_BOTTOM, SIDE_LEFT, SIDE_COLOUR_BAR } side;

void draw_axis(const figure *picture, side where, const axis *self, bool with_grid);

#endif
