/* Host arrays of reals in either precision. */
#ifndef GYRE_MATH_REALS_H
#define GYRE_MATH_REALS_H

#include "gyre.h"

static inline double gy_read_real(gyre_precision precision, const void *reals, int64_t index) {
    return precision == GYRE_F32 ? ((const float *)reals)[index] : ((const double *)reals)[index];
}

static inline void gy_write_real(gyre_precision precision, void *reals, int64_t index,
                                 double value) {
    if (precision == GYRE_F32) {
        ((float *)reals)[index] = (float)value;
    } else {
        ((double *)reals)[index] = value;
    }
}

#endif
