/* Samples without a header, in this machine's byte order. A function that fails has reported why.
 */
#ifndef GYRE_CLI_RAW_H
#define GYRE_CLI_RAW_H

#include "npy.h"

enum { BLOCK_NUMBERS = 1 << 14 }; /* the most that one read converts */

typedef struct raw_format {
    int bytes;            /* of a number */
    gyre_storage storage; /* native: a float or a double */
    double full_scale;
} raw_format;

bool parse_raw_format(const char *text, const raw_format **format);

typedef struct raw_reader {
    const raw_format *format;
    gyre_plan conversion;
    int32_t stored[BLOCK_NUMBERS];
    double converted[BLOCK_NUMBERS];
} raw_reader;

/* The reader starts as zeros. Call raw_close afterwards, even on failure. */
bool raw_open(raw_reader *reader, const raw_format *format, bool is_iq, const char *name);
void raw_close(raw_reader *reader);

/* Integers are scaled so that their full scale is 1. */
bool raw_read(raw_reader *reader, FILE *file, const char *name, double *numbers, int64_t count);

#endif
