/* Draws smooth text from a small font of lines and arcs, so that no font file is needed. */
#include <ctype.h>
#include <math.h>
#include <stdbool.h>

#include "canvas.h"

/* Font units have y upwards from the baseline: capitals are 10 high, and small letters 7. */
static const double pixels_per_unit = 1.3, half_height = 5, letter_gap = 2.4, space_width = 2.5;
static const double digit_width = 5.5; /* the same for all, so that numbers line up */
static const double pen_radius = 0.75; /* in pixels */
enum { INK = 32, ARC_STEP_DEGREES = 10 };

static const struct line {
    char character;
    double x0, y0, x1, y1;
} lines[] = {
    {'1', 1, 8, 3.2, 10},    {'1', 3.2, 10, 3.2, 0},  {'2', 4.8, 5.9, 0, 0},
    {'2', 0, 0, 5.5, 0},     {'4', 4.2, 0, 4.2, 10},  {'4', 4.2, 10, 0, 3},
    {'4', 0, 3, 5.5, 3},     {'5', 5, 10, 0.9, 10},   {'5', 0.9, 10, 0.5, 5.4},
    {'7', 0, 10, 5.5, 10},   {'7', 5.5, 10, 1.8, 0},  {'-', 0, 4.6, 4, 4.6},
    {'B', 0, 0, 0, 10},      {'B', 0, 10, 3, 10},     {'B', 0, 5.4, 3.2, 5.4},
    {'B', 0, 0, 3.2, 0},     {'F', 0, 0, 0, 10},      {'F', 0, 10, 5.2, 10},
    {'F', 0, 5.4, 4.4, 5.4}, {'H', 0, 0, 0, 10},      {'H', 6.2, 0, 6.2, 10},
    {'H', 0, 5.4, 6.2, 5.4}, {'L', 0, 10, 0, 0},      {'L', 0, 0, 5, 0},
    {'T', 0, 10, 6.4, 10},   {'T', 3.2, 10, 3.2, 0},  {'d', 5.2, 10, 5.2, 0},
    {'e', 0, 3.7, 5.4, 3.7}, {'h', 0, 0, 0, 10},      {'h', 4.8, 4.6, 4.8, 0},
    {'i', 0, 0, 0, 7},       {'i', 0, 9.4, 0, 10},    {'k', 0, 0, 0, 10},
    {'k', 4.3, 7, 0, 2.8},   {'k', 1.5, 4.2, 4.7, 0}, {'l', 0, 0, 0, 10},
    {'m', 0, 0, 0, 7},       {'m', 4.2, 0, 4.2, 4.8}, {'m', 8.4, 0, 8.4, 4.8},
    {'n', 0, 0, 0, 7},       {'n', 4.8, 4.6, 4.8, 0}, {'q', 5.2, 7, 5.2, -3},
    {'r', 0, 0, 0, 7},       {'u', 0, 7, 0, 2.4},     {'u', 4.8, 7, 4.8, 0},
    {'v', 0, 7, 2.6, 0},     {'v', 2.6, 0, 5.2, 7},   {'y', 0, 7, 2.6, 0},
    {'y', 5.2, 7, 1.5, -3},  {'y', 1.5, -3, 0.3, -3}, {'z', 0.2, 7, 4.8, 7},
    {'z', 4.8, 7, 0, 0},     {'z', 0, 0, 4.8, 0},
};

/* Parts of ellipses, anticlockwise between two angles in degrees. */
static const struct arc {
    char character;
    double x, y, x_radius, y_radius;
    int from, to;
} arcs[] = {
    {'0', 2.75, 5, 2.75, 5, 0, 360},      {'2', 2.7, 7.4, 2.6, 2.6, -40, 160},
    {'3', 2.6, 7.7, 2.5, 2.3, -100, 150}, {'3', 2.6, 2.7, 2.9, 2.7, -150, 100},
    {'5', 2.5, 3.1, 3, 3.1, -140, 130},   {'6', 2.75, 3.1, 2.75, 3.1, 0, 360},
    {'6', 3.6, 4, 3.6, 6, 70, 190},       {'8', 2.75, 7.7, 2.4, 2.3, 0, 360},
    {'8', 2.75, 2.7, 2.75, 2.7, 0, 360},  {'9', 2.75, 6.9, 2.75, 3.1, 0, 360},
    {'9', 1.9, 6, 3.6, 6, -110, 10},      {'.', 0.3, 0.3, 0.3, 0.3, 0, 360},
    {'(', 5, 4, 5, 8, 130, 230},          {')', -3, 4, 5, 8, -50, 50},
    {'B', 3, 7.7, 2.4, 2.3, -90, 90},     {'B', 3.2, 2.7, 2.7, 2.7, -90, 90},
    {'S', 2.9, 7.6, 2.7, 2.4, 30, 270},   {'S', 2.9, 2.6, 2.9, 2.6, -160, 90},
    {'c', 2.8, 3.5, 2.8, 3.5, 50, 310},   {'d', 2.6, 3.5, 2.6, 3.5, 0, 360},
    {'e', 2.7, 3.5, 2.7, 3.5, 0, 320},    {'h', 2.4, 4.6, 2.4, 2.4, 0, 180},
    {'m', 2.1, 4.8, 2.1, 2.2, 0, 180},    {'m', 6.3, 4.8, 2.1, 2.2, 0, 180},
    {'n', 2.4, 4.6, 2.4, 2.4, 0, 180},    {'q', 2.6, 3.5, 2.6, 3.5, 0, 360},
    {'r', 2.8, 4.2, 2.8, 2.8, 80, 180},   {'s', 2.3, 5.3, 2.1, 1.7, 30, 270},
    {'s', 2.3, 1.8, 2.3, 1.8, -160, 90},  {'u', 2.4, 2.4, 2.4, 2.4, 180, 360},
};

typedef struct pen {
    const canvas *picture; /* NULL only measures */
    double x, y;           /* the text's anchor, in pixels */
    bool upwards;
    double offset; /* of the character from the anchor, in font units */
    double extent; /* of the character so far, likewise */
} pen;

/* Each pixel is as dark as its distance from the segment allows, which smooths the edges. */
static void ink_segment(const canvas *picture, double x0, double y0, double x1, double y1) {
    double dx = x1 - x0, dy = y1 - y0, reach = pen_radius + 0.5;
    int left = (int)fmax(fmin(x0, x1) - reach, 0), top = (int)fmax(fmin(y0, y1) - reach, 0);
    int right = (int)fmin(fmax(x0, x1) + reach, picture->width - 1);
    int bottom = (int)fmin(fmax(y0, y1) + reach, picture->height - 1);
    for (int y = top; y <= bottom; y++) {
        for (int x = left; x <= right; x++) {
            double along = ((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy);
            along = fmin(fmax(along, 0), 1);
            double cover = reach - hypot(x - x0 - along * dx, y - y0 - along * dy);
            uint8_t grey = (uint8_t)lround(255 - (255 - INK) * fmin(fmax(cover, 0), 1));
            colour *pixel = canvas_pixel(picture, x, y);
            if (grey < pixel->red)
                *pixel = (colour){grey, grey, grey};
        }
    }
}

static void stroke(pen *self, double x0, double y0, double x1, double y1) {
    self->extent = fmax(self->extent, fmax(x0, x1));
    if (!self->picture)
        return;
    double along0 = (self->offset + x0) * pixels_per_unit;
    double along1 = (self->offset + x1) * pixels_per_unit;
    double down0 = (half_height - y0) * pixels_per_unit;
    double down1 = (half_height - y1) * pixels_per_unit;
    if (self->upwards)
        ink_segment(self->picture, self->x + down0, self->y - along0, self->x + down1,
                    self->y - along1);
    else
        ink_segment(self->picture, self->x + along0, self->y + down0, self->x + along1,
                    self->y + down1);
}

static void stroke_arc(pen *self, const struct arc *arc) {
    for (int degrees = arc->from; degrees < arc->to; degrees += ARC_STEP_DEGREES) {
        double from = degrees * M_PI / 180, to = (degrees + ARC_STEP_DEGREES) * M_PI / 180;
        stroke(self, arc->x + arc->x_radius * cos(from), arc->y + arc->y_radius * sin(from),
               arc->x + arc->x_radius * cos(to), arc->y + arc->y_radius * sin(to));
    }
}

static void write_characters(pen *self, const char *text) {
    for (; *text; text++) {
        self->extent = *text == ' ' ? space_width : 0;
        for (size_t i = 0; i < sizeof lines / sizeof *lines; i++)
            if (lines[i].character == *text)
                stroke(self, lines[i].x0, lines[i].y0, lines[i].x1, lines[i].y1);
        for (size_t i = 0; i < sizeof arcs / sizeof *arcs; i++)
            if (arcs[i].character == *text)
                stroke_arc(self, &arcs[i]);
        self->offset += (isdigit((unsigned char)*text) ? digit_width : self->extent) + letter_gap;
    }
}

void draw_text(const canvas *picture, double x, double y, text_placement placement,
               const char *text) {
    pen ruler = {0};
    write_characters(&ruler, text);
    double width = ruler.offset - letter_gap;
    pen writer = {picture, x, y, placement == TEXT_CENTRED_UPWARDS, 0, 0};
    if (placement != TEXT_STARTS_AT)
        writer.offset = placement == TEXT_ENDS_AT ? -width : -width / 2;
    write_characters(&writer, text);
}
