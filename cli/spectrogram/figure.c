/* Lays out and draws the spectrogram, its axes and its colour bar. */
#include "figure.h"

#include <math.h>
#include <stdio.h>

enum {
    PALETTE_SIZE = 256,
    BAR_GAP = 22,
    BAR_WIDTH = 18,
    TICK_LENGTH = 5,
    LABEL_GAP = 11,      /* from a frame to the near edge of its numbers */
    TITLE_INSET = 20,    /* from the picture's edge to the middle of a title */
    TICK_SPACING_X = 80, /* at least */
    TICK_SPACING_Y = 40,
    LEVEL_ROUNDING_DB = 5 /* the bar's top is a multiple of this */
};

typedef struct box {
    int x, y, width, height;
} box;

typedef enum side { SIDE_BOTTOM, SIDE_LEFT, SIDE_RIGHT } side;

static const colour ink = {32, 32, 32};

static void fill(const canvas *picture, box area, colour paint) {
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++)
            *canvas_pixel(picture, x, y) = paint;
}

static void draw_frame(const canvas *picture, box area) {
    fill(picture, (box){area.x - 1, area.y - 1, area.width + 2, area.height + 2}, ink);
}

/* The smallest of 1, 2 and 5 times a power of ten that is at least `least`. */
static double round_step(double least) {
    double decade = pow(10, floor(log10(least)));
    if (least <= decade)
        return decade;
    if (least <= 2 * decade)
        return 2 * decade;
    return least <= 5 * decade ? 5 * decade : 10 * decade;
}

static void draw_tick(const canvas *picture, box area, side where, double fraction,
                      const char *label) {
    int right = area.x + area.width, bottom = area.y + area.height;
    int x = area.x - 1 + (int)lround(fraction * (area.width + 1));
    int y = bottom - (int)lround(fraction * (area.height + 1));
    if (where == SIDE_BOTTOM) {
        fill(picture, (box){x, bottom + 1, 1, TICK_LENGTH}, ink);
        draw_text(picture, x, bottom + LABEL_GAP + 7, TEXT_CENTRED, label);
    } else if (where == SIDE_LEFT) {
        fill(picture, (box){area.x - 1 - TICK_LENGTH, y, TICK_LENGTH, 1}, ink);
        draw_text(picture, area.x - 1 - LABEL_GAP, y, TEXT_ENDS_AT, label);
    } else {
        fill(picture, (box){right + 1, y, TICK_LENGTH, 1}, ink);
        draw_text(picture, right + LABEL_GAP, y, TEXT_STARTS_AT, label);
    }
}

static void draw_axis(const canvas *picture, box area, side where, double low, double high,
                      const char *title) {
    double most_ticks = where == SIDE_BOTTOM ? (double)area.width / TICK_SPACING_X
                                             : (double)area.height / TICK_SPACING_Y;
    double step = round_step((high - low) / most_ticks);
    int decimals = (int)fmax(0, ceil(-log10(step) - 0.1));
    const double slack = 1e-6; /* keeps a tick that lies exactly at an end */
    for (int tick = (int)ceil(low / step - slack); tick <= (int)floor(high / step + slack);
         tick++) {
        char label[32];
        snprintf(label, sizeof label, "%.*f", decimals, tick * step);
        draw_tick(picture, area, where, (tick * step - low) / (high - low), label);
    }
    if (where == SIDE_BOTTOM)
        draw_text(picture, area.x + area.width / 2.0, picture->height - TITLE_INSET, TEXT_CENTRED,
                  title);
    else
        draw_text(picture, where == SIDE_LEFT ? TITLE_INSET : picture->width - TITLE_INSET,
                  area.y + area.height / 2.0, TEXT_CENTRED_UPWARDS, title);
}

static void draw_time_axis(const canvas *picture, box plot, double seconds) {
    static const struct {
        double from, unit; /* both in seconds */
        const char *title;
    } scales[] = {{5 * 3600, 3600, "Time (h)"},
                  {5 * 60, 60, "Time (min)"},
                  {1, 1, "Time (s)"},
                  {0, 1e-3, "Time (ms)"}};
    size_t i = 0;
    while (seconds < scales[i].from)
        i++;
    draw_axis(picture, plot, SIDE_BOTTOM, 0, seconds / scales[i].unit, scales[i].title);
}

static double top_level(const power_map *map) {
    double peak = 0;
    for (size_t i = 0; i < (size_t)map->columns * (size_t)map->rows; i++)
        peak = fmax(peak, map->power[i]);
    return peak > 0 ? LEVEL_ROUNDING_DB * ceil(10 * log10(peak) / LEVEL_ROUNDING_DB) : 0;
}

static int palette_index(double position) {
    return (int)lround(fmin(fmax(position, 0), 1) * (PALETTE_SIZE - 1));
}

void draw_figure(const canvas *picture, const power_map *map, double range) {
    colour palette[PALETTE_SIZE];
    for (int i = 0; i < PALETTE_SIZE; i++)
        palette[i] = heat_colour(i / (PALETTE_SIZE - 1.0));
    box plot = {MARGIN_LEFT, MARGIN_TOP, map->columns, map->rows};
    box bar = {plot.x + plot.width + BAR_GAP, plot.y, BAR_WIDTH, plot.height};
    fill(picture, (box){0, 0, picture->width, picture->height}, (colour){255, 255, 255});
    draw_frame(picture, plot);
    draw_frame(picture, bar);

    double top = top_level(map), bottom = top - range;
    for (int row = 0; row < map->rows; row++) {
        int y = plot.y + plot.height - 1 - row;
        for (int column = 0; column < map->columns; column++) {
            double level = 10 * log10(map->power[(size_t)column * map->rows + row]);
            *canvas_pixel(picture, plot.x + column, y) =
                palette[palette_index((level - bottom) / range)];
        }
        fill(picture, (box){bar.x, y, bar.width, 1},
             palette[palette_index(row / (map->rows - 1.0))]);
    }

    draw_time_axis(picture, plot, map->seconds);
    if (map->max_frequency > 2000)
        draw_axis(picture, plot, SIDE_LEFT, 0, map->max_frequency / 1000, "Frequency (kHz)");
    else
        draw_axis(picture, plot, SIDE_LEFT, 0, map->max_frequency, "Frequency (Hz)");
    draw_axis(picture, bar, SIDE_RIGHT, bottom, top, "Level (dBFS)");
}
