/* Draws powers as colours, beside a bar that gives their levels. */
#include <math.h>

#include "colour.h"
#include "plots.h"

enum { PALETTE_SIZE = 256 };

static int palette_index(double position) {
    return (int)lround(fmin(fmax(position, 0), 1) * (PALETTE_SIZE - 1));
}

void draw_heat_map(const figure *picture, const double *power, const axis *across, const axis *up,
                   const axis *level) {
    cairo_surface_t *surface = cairo_get_target(picture->pen);
    cairo_surface_flush(surface);
    uint32_t *pixels = (uint32_t *)cairo_image_surface_get_data(surface);
    if (!pixels)
        return;
    size_t stride = (size_t)cairo_image_surface_get_stride(surface) / sizeof *pixels;
    uint32_t palette[PALETTE_SIZE];
    for (int i = 0; i < PALETTE_SIZE; i++)
        palette[i] = heat_colour(i / (PALETTE_SIZE - 1.0));

    box plot = picture->plot, bar = picture->colour_bar;
    for (int row = 0; row < plot.height; row++) {
        uint32_t *line = pixels + (size_t)(plot.y + plot.height - 1 - row) * stride;
        for (int column = 0; column < plot.width; column++) {
            double value = decibels(power[(size_t)column * plot.height + row]);
            line[plot.x + column] = palette[palette_index(axis_fraction(level, value))];
        }
        for (int column = 0; column < bar.width; column++)
            line[bar.x + column] = palette[palette_index(row / (plot.height - 1.0))];
    }
    cairo_surface_mark_dirty(surface);

    draw_frame(picture, plot);
    draw_frame(picture, bar);
    draw_axis(picture, SIDE_BOTTOM, across, false);
    draw_axis(picture, SIDE_LEFT, up, false);
    draw_axis(picture, SIDE_COLOUR_BAR, level, false);
}
