/* The arrays of a call. Every back end hands all that are listed here to its kernels. */
#ifndef GYRE_PLAN_ARRAYS_H
#define GYRE_PLAN_ARRAYS_H

enum { GY_IN, GY_IN_IMAG, GY_OUT, GY_OUT_IMAG, GY_ARRAY_COUNT };

#endif
