/* FFTW's real-to-real kinds as Gyre's. */
#ifndef GYRE_FFTW_R2R_KINDS_H
#define GYRE_FFTW_R2R_KINDS_H

#include "precision.h"

/* By FFTW's kind: Gyre's, and the square of the factor that it comes to at a length of 1. */
static const struct {
    gyre_r2r_kind kind;
    int energy_of_one;
} R2R_KINDS[] = {[FFTW_R2HC] = {GYRE_TO_HALFCOMPLEX, 1}, [FFTW_HC2R] = {GYRE_FROM_HALFCOMPLEX, 1},
                 [FFTW_DHT] = {GYRE_HARTLEY, 1},         [FFTW_REDFT00] = {GYRE_DCT1, 0},
                 [FFTW_REDFT01] = {GYRE_DCT3, 1},        [FFTW_REDFT10] = {GYRE_DCT2, 4},
                 [FFTW_REDFT11] = {GYRE_DCT4, 2},        [FFTW_RODFT00] = {GYRE_DST1, 4},
                 [FFTW_RODFT01] = {GYRE_DST3, 1},        [FFTW_RODFT10] = {GYRE_DST2, 4},
                 [FFTW_RODFT11] = {GYRE_DST4, 2}};

#endif
