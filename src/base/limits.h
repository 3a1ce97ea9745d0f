/* The sizes past which planning refuses. Where addresses have 32 bits they are below gyre.h's, so
 * that no offset overflows a ptrdiff_t, even one that is a whole array past the end. */
#ifndef GYRE_BASE_LIMITS_H
#define GYRE_BASE_LIMITS_H

#include "gyre.h"

#if PTRDIFF_MAX > INT32_MAX
#define GY_MAX_SPAN INT64_MAX           /* from an array's lowest byte to its highest */
#define GY_MAX_BYTES (INT64_C(1) << 52) /* of a table or of scratch; exact as a double */
#define GY_MAX_ELEMENTS GYRE_MAX_ELEMENTS
#define GY_MAX_LENGTH GYRE_MAX_LENGTH
#else
#define GY_MAX_SPAN (INT64_C(1) << 30)
#define GY_MAX_BYTES GY_MAX_SPAN
#define GY_MAX_ELEMENTS (GY_MAX_SPAN / 16) /* so that a packed copy fits, as complex doubles */
#define GY_MAX_LENGTH GY_MAX_ELEMENTS
#endif

#endif
