/* Numbers as each gyre_storage keeps them, by the formats' definitions. */
#ifndef CONFORMANCE_STORAGE_H
#define CONFORMANCE_STORAGE_H

#include "buffer.h"

typedef struct format {
    gyre_precision precision;
    gyre_storage storage;
} format;

static inline bool is_short_float(gyre_storage storage) {
    return storage == GYRE_STORAGE_F16 || storage == GYRE_STORAGE_BF16;
}

static inline bool is_integer(gyre_storage storage) {
    return storage != GYRE_STORAGE_NATIVE && !is_short_float(storage);
}

size_t number_size(format f);
double load_number(const char *at, format f);
void store_number(char *at, format f, double value); /* which the format holds exactly */

/* Turns random bits into a number of the format: any integer, or else one from -1 to 1. */
double random_number(uint64_t bits, format f);

/* These three are for f16 and bf16. Rounding is to nearest, with ties to even. */
double short_float_value(uint16_t code, gyre_storage storage);
double round_to_short_float(long double value, gyre_storage storage);
double short_float_limit(gyre_storage storage); /* the power of two where infinity stands */

#endif
