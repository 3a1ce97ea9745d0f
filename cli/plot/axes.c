/* Chooses an axis's unit and its round numbers, and draws them. */
#include "axes.h"

#include <float.h>
#include <math.h>
#include <stdio.h>

enum {
    TICK_LENGTH = 5,
    LABEL_GAP = 11,      /* from a frame to the near edge of its numbers */
    LABEL_DROP = 18,     /* and to the middle of those below it */
    TITLE_INSET = 20,    /* from the picture's edge to the middle of a title */
    TICK_SPACING_X = 60, /* at least */
    TICK_SPACING_Y = 25,
    MOST_STEPS = 14, /* along an even axis, however long */
    LEVEL_ROUNDING_DB = 5,
    GRID = 0xe2e2e2
};

static const double slack = 1e-6; /* keeps a tick that lies exactly at an end */

typedef struct unit {
    double from, size; /* it serves axes that reach `from`; the last of a list has 0 */
    const char *title;
} unit;

static axis in_units(double low, double high, const unit *units) {
    while (high < units->from)
        units++;
    return (axis){.low = low, .high = high, .unit = units->size, .title = units->title};
}

axis time_axis(int64_t samples, double rate) {
    static const unit seconds[] = {{5 * 3600, 3600, "Time (h)"},
                                   {5 * 60, 60, "Time (min)"},
                                   {1, 1, "Time (s)"},
                                   {1e-3, 1e-3, "Time (ms)"},
                                   {0, 1e-6, "Time (µs)"}};
    static const unit counts[] = {{1e6, 1e6, "Time (million samples)"},
                                  {1e4, 1e3, "Time (thousand samples)"},
                                  {0, 1, "Time (samples)"}};
    return rate > 0 ? in_units(0, (double)samples / rate, seconds)
                    : in_units(0, (double)samples, counts);
}

axis frequency_axis(double low, double high, double rate) {
    static const unit hertz[] = {{2e9, 1e9, "Frequency (GHz)"},
                                 {1e6, 1e6, "Frequency (MHz)"},
                                 {2001, 1e3, "Frequency (kHz)"},
                                 {0.01, 1, "Frequency (Hz)"},
                                 {0, 1e-3, "Frequency (mHz)"}};
    static const unit cycles[] = {{0, 1, "Cycles per sample"}};
    return in_units(low, high, rate > 0 ? hertz : cycles);
}

double decibels(double power) {
    return 10 * log10(power);
}

axis level_axis(double peak_power, double range, const char *title) {
    double peak = peak_power > 0 ? decibels(fmin(peak_power, DBL_MAX)) : 0;
    double top = LEVEL_ROUNDING_DB * ceil(peak / LEVEL_ROUNDING_DB - slack);
    return (axis){.low = top - range, .high = top, .unit = 1, .title = title};
}

double axis_fraction(const axis *self, double value) {
    if (!self->warp)
        return (value - self->low) / (self->high - self->low);
    double low = self->warp(self->low);
    return (self->warp(value) - low) / (self->warp(self->high) - low);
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

typedef struct ruler {
    const figure *picture;
    const axis *axis;
    side where;
    bool with_grid;
    box area;
} ruler;

/* `number` is in the axis's unit. */
static void draw_tick(const ruler *self, double number, int decimals) {
    const figure *picture = self->picture;
    char label[64];
    snprintf(label, sizeof label, "%s%.*f", number < 0 ? "−" : "", decimals, fabs(number));
    box area = self->area;
    int line = picture->line, length = scaled(picture, TICK_LENGTH),
        gap = scaled(picture, LABEL_GAP);
    int right = area.x + area.width, bottom = area.y + area.height;
    double fraction = axis_fraction(self->axis, number * self->axis->unit);
    int x = area.x - line + (int)lround(fraction * (area.width + line));
    int y = bottom - (int)lround(fraction * (area.height + line));
    if (self->where == SIDE_BOTTOM) {
        if (self->with_grid)
            fill_box(picture, (box){x, area.y, line, area.height}, GRID);
        fill_box(picture, (box){x, bottom + line, line, length}, INK);
        draw_text(picture, x, bottom + scaled(picture, LABEL_DROP), TEXT_CENTRED, label);
    } else if (self->where == SIDE_LEFT) {
        if (self->with_grid)
            fill_box(picture, (box){area.x, y, area.width, line}, GRID);
        fill_box(picture, (box){area.x - line - length, y, length, line}, INK);
        draw_text(picture, area.x - gap, y, TEXT_ENDS_AT, label);
    } else {
        fill_box(picture, (box){right + line, y, length, line}, INK);
        draw_text(picture, right + gap, y, TEXT_STARTS_AT, label);
    }
}

static int decimals_of(double step) {
    return (int)fmax(0, ceil(-log10(step) - 0.1));
}

static void draw_even_ticks(const ruler *self, double most_steps) {
    double low = self->axis->low / self->axis->unit, high = self->axis->high / self->axis->unit;
    double step = round_step((high - low) / fmin(most_steps, MOST_STEPS));
    for (int tick = (int)ceil(low / step - slack); tick <= (int)floor(high / step + slack); tick++)
        draw_tick(self, tick * step, decimals_of(step));
}

/* Each tick is the first round number that is far enough from the one before. */
static void draw_warped_ticks(const ruler *self, double most_steps) {
    const axis *scale = self->axis;
    double spacing = (scale->warp(scale->high) - scale->warp(scale->low)) / most_steps;
    double value = scale->low, step = 1;
    while (value <= scale->high * (1 + slack)) {
        double number = value / scale->unit;
        draw_tick(self, number, number == round(number) ? 0 : decimals_of(step / scale->unit));
        double nearest = scale->unwarp(scale->warp(value) + spacing);
        step = round_step(nearest - value);
        value = step * ceil(nearest / step - slack);
    }
}

void draw_axis(const figure *picture, side where, const axis *self, bool with_grid) {
    box area = where == SIDE_COLOUR_BAR ? picture->colour_bar : picture->plot;
    ruler marks = {
        .picture = picture, .axis = self, .where = where, .with_grid = with_grid, .area = area};
    double most_steps = where == SIDE_BOTTOM
                            ? (double)area.width / scaled(picture, TICK_SPACING_X)
                            : (double)area.height / scaled(picture, TICK_SPACING_Y);
    if (self->warp)
        draw_warped_ticks(&marks, most_steps);
    else
        draw_even_ticks(&marks, most_steps);
    int inset = scaled(picture, TITLE_INSET);
    if (where == SIDE_BOTTOM)
        draw_text(picture, area.x + area.width / 2.0, picture->height - inset, TEXT_CENTRED,
                  self->title);
    else
        draw_text(picture, where == SIDE_LEFT ? inset : picture->width - inset,
                  area.y + area.height / 2.0, TEXT_CENTRED_UPWARDS, self->title);
}
