/* Draws powers as a line over a grid. */
#include <math.h>

#include "plots.h"
#include "shape.h"

enum { CURVE = 0x1f5fa8 };

static const double line_width = 1.5;

static double to_x(box plot, const axis *across, double place) {
    return plot.x + plot.width * axis_fraction(across, place);
}

/* A level far below the plot, as of silence, is taken to be a little below it. */
static double to_y(box plot, const axis *level, double power) {
    return plot.y + plot.height * (1 - fmin(fmax(axis_fraction(level, decibels(power)), -1), 2));
}

void draw_curve(const figure *picture, const double *places, const double *power, int64_t count,
                const axis *across, const axis *level) {
    cairo_t *pen = picture->pen;
    box plot = picture->plot;
    draw_axis(picture, SIDE_BOTTOM, across, true);
    draw_axis(picture, SIDE_LEFT, level, true);
    cairo_save(pen);
    cairo_rectangle(pen, plot.x, plot.y, plot.width, plot.height);
    cairo_clip(pen);
    /* Of the points in one column of pixels, the strongest and the weakest show all there is. */
    for (int64_t first = 0, next = 0; first < count; first = next) {
        double column = floor(to_x(plot, across, places[first]));
        int64_t strongest = first, weakest = first;
        for (; next < count && floor(to_x(plot, across, places[next])) == column; next++) {
            strongest = power[next] > power[strongest] ? next : strongest;
            weakest = power[next] < power[weakest] ? next : weakest;
        }
        int64_t left = smaller(strongest, weakest), right = larger(strongest, weakest);
        cairo_line_to(pen, to_x(plot, across, places[left]), to_y(plot, level, power[left]));
        cairo_line_to(pen, to_x(plot, across, places[right]), to_y(plot, level, power[right]));
    }
    set_colour(picture, CURVE);
    cairo_set_line_width(pen, line_width * picture->scale);
    cairo_set_line_join(pen, CAIRO_LINE_JOIN_ROUND);
    cairo_stroke(pen);
    cairo_restore(pen);
    draw_frame(picture, plot);
}
