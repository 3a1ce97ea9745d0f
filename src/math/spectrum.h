/* The spectra that convolutions multiply by. */
#ifndef GYRE_MATH_SPECTRUM_H
#define GYRE_MATH_SPECTRUM_H

#include "math/tables.h"

/* Up to here a convolution's few roundings are near the error bound of a smooth length, so its
 * spectrum must not add to them, and is summed in higher precision. */
enum { GY_EXACT_SPECTRUM_LENGTH = 24 };

/* Transforms a table of n complex numbers forward, in place, times scale/n. */
void gy_compute_spectrum(gy_tables *tables, void *table, int64_t n, double scale);

#endif
