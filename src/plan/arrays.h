/* The arrays of a call. Every back end hands all that are listed here to its kernels. */
#ifndef GYRE_PLAN_ARRAYS_H
#define GYRE_PLAN_ARRAYS_H

#include "gyre.h"

enum { GY_IN, GY_IN_IMAG, GY_OUT, GY_OUT_IMAG, GY_ARRAY_COUNT };

/* Runs a whole call on two plain addresses, with no more ado. It may have no use for `work`. */
typedef gyre_status (*gy_entry)(const void *arguments, const char *in, char *out, char *work);

#endif
