/* Names the legacy Fortran routines. They take all arguments by address, and a result comes first.
 *
 * Their files are compiled twice: with the one underscore that most compilers append to a name, and
 * with GYRE_FFTW_TWO_UNDERSCORES for those that follow g77. */
#ifndef GYRE_FFTW_FORTRAN_LEGACY_H
#define GYRE_FFTW_FORTRAN_LEGACY_H

#include "../precision.h"

#ifdef GYRE_FFTW_SINGLE
#define LEGACY_NAME(name) sfftw_##name
#else
#define LEGACY_NAME(name) dfftw_##name
#endif

#ifdef GYRE_FFTW_TWO_UNDERSCORES
#define LEGACY(name) LEGACY_NAME(name##__)
#else
#define LEGACY(name) LEGACY_NAME(name##_)
#endif

#endif
