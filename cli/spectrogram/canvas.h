/* An RGB picture in memory, and what can be drawn on it. y grows downwards. */
#ifndef GYRE_CLI_CANVAS_H
#define GYRE_CLI_CANVAS_H

#include <stddef.h>
#include <stdint.h>

typedef struct colour {
    uint8_t red, green, blue;
} colour;

typedef struct canvas {
    int width, height;
    colour *pixels; /* row by row */
} canvas;

static inline colour *canvas_pixel(const canvas *picture, int x, int y) {
    return &picture->pixels[(size_t)y * (size_t)picture->width + (size_t)x];
}

/* From 0 to 1: black through purple and orange to pale yellow, rising evenly in lightness. */
colour heat_colour(double position);

typedef enum text_placement {
    TEXT_STARTS_AT,
    TEXT_CENTRED,
    TEXT_ENDS_AT,
    TEXT_CENTRED_UPWARDS
} text_placement;

/* Darkens a light background with one line of text, whose middle is at the height of (x, y). Only
 * the characters of numbers and of the figure's titles have shapes. */
void draw_text(const canvas *picture, double x, double y, text_placement placement,
               const char *text);

#endif
