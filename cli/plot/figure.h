/* A picture with a plot in it, and the marks that all plots use. Places are in pixels, and y grows
 * downwards. A function that returns false has reported why. */
#ifndef GYRE_CLI_FIGURE_H
#define GYRE_CLI_FIGURE_H

#include <cairo.h>
#include <stdint.h>

#include "files.h"

enum { INK = 0x202020 };

extern const file_format png_format;

typedef struct box {
    int x, y, width, height;
} box;

typedef struct figure {
    const char *name;
    int width, height;
    double scale; /* of text, lines and margins, which grow with a large picture */
    int line;     /* the width of a thin one */
    box plot, colour_bar;
    cairo_t *pen;
} figure;

/* Starts a white picture. Call figure_destroy afterwards. Cairo keeps any failure until the picture
 * is written. */
figure figure_create(const char *path, int width, int height, bool has_colour_bar);
bool figure_write(figure *self);
void figure_destroy(figure *self);

/* A length that suits the default picture, for this one. */
int scaled(const figure *self, double pixels);

void set_colour(const figure *self, uint32_t rgb);
void fill_box(const figure *self, box area, uint32_t rgb);
void draw_frame(const figure *self, box area); /* just outside the area */

typedef enum text_placement {
    TEXT_STARTS_AT,
    TEXT_CENTRED,
    TEXT_ENDS_AT,
    TEXT_CENTRED_UPWARDS
} text_placement;

/* One line of UTF-8, the middle of whose digits is at the height of (x, y). */
void draw_text(const figure *self, double x, double y, text_placement placement, const char *text);

#endif
