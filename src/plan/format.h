/* How the elements of an array are stored. */
#ifndef GYRE_PLAN_FORMAT_H
#define GYRE_PLAN_FORMAT_H

#include "plan/problem.h"

typedef struct gy_format {
    gyre_storage storage;
    int number_bytes;
    bool is_complex, is_split;
    double bias;
} gy_format;

static inline gy_format gy_format_of(gyre_precision precision, gyre_storage storage,
                                     bool is_complex, gyre_layout layout) {
    static const int bytes[] = {
        [GYRE_STORAGE_I8] = 1,  [GYRE_STORAGE_U8] = 1,  [GYRE_STORAGE_I16] = 2,
        [GYRE_STORAGE_I32] = 4, [GYRE_STORAGE_F16] = 2, [GYRE_STORAGE_BF16] = 2};
    return (gy_format){.storage = storage,
                       .number_bytes = storage ? bytes[storage] : (int)gy_real_bytes(precision),
                       .is_complex = is_complex,
                       .is_split = is_complex && layout == GYRE_SPLIT};
}

static inline gy_format gy_native_format(gyre_precision precision, bool is_complex) {
    return gy_format_of(precision, GYRE_STORAGE_NATIVE, is_complex, GYRE_INTERLEAVED);
}

/* What a stride of 1 is. */
static inline ptrdiff_t gy_unit_bytes(const gy_format *format) {
    return (ptrdiff_t)format->number_bytes * (format->is_complex && !format->is_split ? 2 : 1);
}

/* Whether a transform can use the numbers as they are. */
static inline bool gy_is_native(const gy_format *format) {
    return format->storage == GYRE_STORAGE_NATIVE && !format->is_split && format->bias == 0;
}

#endif
