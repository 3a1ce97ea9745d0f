/* The names and types of the precision being compiled, and FFTW's functions as the only exports. */
#ifndef GYRE_FFTW_PRECISION_H
#define GYRE_FFTW_PRECISION_H

#include <gyre.h>
#include <stdbool.h>
#include <stdio.h>

#pragma GCC visibility push(default)
#include "fftw3.h"
#pragma GCC visibility pop

#include "private_names.h"

#ifdef GYRE_FFTW_SINGLE
#define X(name) fftwf_##name
#define PRECISION GYRE_F32
#define PRECISION_NAME "f32"
#define SYSTEM_WISDOM "/etc/fftw/wisdomf"
#define FOREIGN_TAG " fftwf_wisdom"
typedef float real;
#else
#define X(name) fftw_##name
#define PRECISION GYRE_F64
#define PRECISION_NAME "f64"
#define SYSTEM_WISDOM "/etc/fftw/wisdom"
#define FOREIGN_TAG " fftw_wisdom"
typedef double real;
#endif

typedef X(complex) pair;
typedef X(plan) api_plan;
typedef X(r2r_kind) api_kind;

#endif
