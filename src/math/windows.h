/* Windows and mel bands. The arguments are those of gyre.h, checked. */
#ifndef GYRE_MATH_WINDOWS_H
#define GYRE_MATH_WINDOWS_H

#include <stdbool.h>

#include "gyre.h"

void gy_fill_window(void *values, gyre_precision precision, int64_t n, gyre_window window,
                    bool symmetric);

void gy_fill_mel_bands(void *weights, gyre_precision precision, int64_t count, int64_t n,
                       double sample_rate, double low, double high, gyre_mel_scale scale);

#endif
