/* Lays out a picture, draws on it with cairo, and writes it as a PNG. */
#include "figure.h"

#include <math.h>

#include "report.h"

enum {
    UNSCALED_WIDTH = 1600, /* a picture that is larger both ways has larger text */
    UNSCALED_HEIGHT = 800,
    FONT_SIZE = 15,
    MARGIN_LEFT = 90,
    MARGIN_RIGHT = 40,
    MARGIN_WITH_BAR = 130,
    MARGIN_TOP = 25,
    MARGIN_BOTTOM = 65,
    BAR_GAP = 22,
    BAR_WIDTH = 18,
    PAPER = 0xffffff
};

const file_format png_format = {
    .name = "a PNG picture", .extension = "png", .signature = "\x89PNG\r\n\x1a\n"};

int scaled(const figure *self, double pixels) {
    return (int)lround(pixels * self->scale);
}

static void lay_out(figure *self, bool has_colour_bar) {
    self->scale =
        fmax(1, fmin((double)self->width / UNSCALED_WIDTH, (double)self->height / UNSCALED_HEIGHT));
    self->line = scaled(self, 1);
    box *plot = &self->plot;
    plot->x = scaled(self, MARGIN_LEFT);
    plot->y = scaled(self, MARGIN_TOP);
    plot->width =
        self->width - plot->x - scaled(self, has_colour_bar ? MARGIN_WITH_BAR : MARGIN_RIGHT);
    plot->height = self->height - plot->y - scaled(self, MARGIN_BOTTOM);
    self->colour_bar = (box){.x = plot->x + plot->width + scaled(self, BAR_GAP),
                             .y = plot->y,
                             .width = scaled(self, BAR_WIDTH),
                             .height = plot->height};
}

figure figure_create(const char *path, int width, int height, bool has_colour_bar) {
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
    figure self = {.name = path, .width = width, .height = height, .pen = cairo_create(surface)};
    cairo_surface_destroy(surface);
    lay_out(&self, has_colour_bar);
    fill_box(&self, (box){.width = width, .height = height}, PAPER);

    /* The desktop's settings may ask for coloured fringes, which suit only its own screen. */
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_set_font_options(self.pen, options);
    cairo_font_options_destroy(options);
    cairo_select_font_face(self.pen, "sans-serif", CAIRO_FONT_SLANT_NORMAL,
                           CAIRO_FONT_WEIGHT_NORMAL);
    cairo_set_font_size(self.pen, scaled(&self, FONT_SIZE));
    return self;
}

void figure_destroy(figure *self) {
    cairo_destroy(self->pen);
}

/* A write error stays in the stream for write_output, which names its cause. */
static cairo_status_t write_bytes(void *file, const unsigned char *bytes, unsigned count) {
    fwrite(bytes, 1, count, file);
    return CAIRO_STATUS_SUCCESS;
}

static bool write_png(FILE *file, void *contents) {
    const figure *self = contents;
    cairo_status_t status = cairo_status(self->pen);
    if (status == CAIRO_STATUS_SUCCESS)
        status = cairo_surface_write_to_png_stream(cairo_get_target(self->pen), write_bytes, file);
    return status == CAIRO_STATUS_SUCCESS ||
           FAIL("%s: cannot draw it: %s", self->name, cairo_status_to_string(status));
}

bool figure_write(figure *self) {
    return write_output(self->name, &png_format, write_png, self);
}

void set_colour(const figure *self, uint32_t rgb) {
    cairo_set_source_rgb(self->pen, (rgb >> 16) / 255.0, (rgb >> 8 & 255) / 255.0,
                         (rgb & 255) / 255.0);
}

void fill_box(const figure *self, box area, uint32_t rgb) {
    set_colour(self, rgb);
    cairo_rectangle(self->pen, area.x, area.y, area.width, area.height);
    cairo_fill(self->pen);
}

void draw_frame(const figure *self, box area) {
    set_colour(self, INK);
    cairo_set_line_width(self->pen, self->line);
    cairo_rectangle(self->pen, area.x - self->line / 2.0, area.y - self->line / 2.0,
                    area.width + self->line, area.height + self->line);
    cairo_stroke(self->pen);
}

void draw_text(const figure *self, double x, double y, text_placement placement, const char *text) {
    cairo_t *pen = self->pen;
    cairo_text_extents_t whole, digit;
    cairo_text_extents(pen, text, &whole);
    cairo_text_extents(pen, "0", &digit);
    double before = placement == TEXT_STARTS_AT ? 0 : placement == TEXT_ENDS_AT ? 1 : 0.5;
    cairo_save(pen);
    set_colour(self, INK);
    cairo_translate(pen, round(x), round(y));
    if (placement == TEXT_CENTRED_UPWARDS)
        cairo_rotate(pen, -M_PI / 2);
    cairo_move_to(pen, round(-before * whole.x_advance), round(digit.height / 2));
    cairo_show_text(pen, text);
    cairo_new_path(pen);
    cairo_restore(pen);
}
