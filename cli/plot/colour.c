/* The colour map: a path through Oklab, Björn Ottosson's perceptual colour space, along which
 * lightness is linear. Equal steps in decibels then look equal, in greyscale too. */
#include "colour.h"

#include <math.h>
#include <stdbool.h>

/* Returns whether the colour is within sRGB. The coefficients define Oklab. */
static bool oklab_to_linear_rgb(double lightness, double a, double b, double rgb[3]) {
    double l = pow(lightness + 0.3963377774 * a + 0.2158037573 * b, 3);
    double m = pow(lightness - 0.1055613458 * a - 0.0638541728 * b, 3);
    double s = pow(lightness - 0.0894841775 * a - 1.2914855480 * b, 3);
    rgb[0] = 4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s;
    rgb[1] = -1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s;
    rgb[2] = -0.0041960863 * l - 0.7034186147 * m + 1.7076147010 * s;
    return fmin(rgb[0], fmin(rgb[1], rgb[2])) >= 0 && fmax(rgb[0], fmax(rgb[1], rgb[2])) <= 1;
}

static uint32_t encode_srgb(double linear) {
    double encoded = linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055;
    return (uint32_t)lround(255 * encoded);
}

uint32_t heat_colour(double position) {
    double lightness = 0.10 + 0.87 * position;
    double hue = (275 + 195 * pow(position, 1.35)) * M_PI / 180;
    double chroma = 0.04 + 0.145 * sin(M_PI * 0.88 * position);
    double rgb[3];
    while (!oklab_to_linear_rgb(lightness, chroma * cos(hue), chroma * sin(hue), rgb))
        chroma *= 0.99;
    return encode_srgb(rgb[0]) << 16 | encode_srgb(rgb[1]) << 8 | encode_srgb(rgb[2]);
}
