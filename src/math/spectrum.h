/* The spectra that convolutions multiply by. */
#ifndef GYRE_MATH_SPECTRUM_H
#define GYRE_MATH_SPECTRUM_H

#include "math/tables.h"

/* Transforms a table of n complex numbers forward, in place, times scale/n. */
void gy_compute_spectrum(gy_tables *tables, void *table, int64_t n, double scale);

#endif
