/* Converts by arithmetic on values, where the library works on bits. */
#include "storage.h"

#include <math.h>

#include "support/random.h"

enum { SIGN = 0x8000, MAGNITUDE = 0x7FFF };

static int fraction_bits(gyre_storage storage) {
    return storage == GYRE_STORAGE_F16 ? 10 : 7;
}

static int exponent_bias(gyre_storage storage) {
    return storage == GYRE_STORAGE_F16 ? 15 : 127;
}

/* The exponent field of a finite value, but 1 for a subnormal, whose steps are the same. */
static int exponent_field(long double value, gyre_storage storage) {
    int field = value == 0 ? 0 : ilogbl(value) + exponent_bias(storage);
    return field > 1 ? field : 1;
}

static double step_at(int field, gyre_storage storage) {
    return ldexp(1, field - exponent_bias(storage) - fraction_bits(storage));
}

double short_float_limit(gyre_storage storage) {
    return ldexp(2, exponent_bias(storage));
}

double short_float_value(uint16_t code, gyre_storage storage) {
    int bits = fraction_bits(storage);
    int field = (code & MAGNITUDE) >> bits, fraction = code & ((1 << bits) - 1);
    double value =
        field ? ((1 << bits) + fraction) * step_at(field, storage) : fraction * step_at(1, storage);
    if (field == MAGNITUDE >> bits)
        value = fraction ? NAN : INFINITY;
    return code & SIGN ? -value : value;
}

double round_to_short_float(long double value, gyre_storage storage) {
    if (!isfinite(value))
        return (double)value;
    double step = step_at(exponent_field(value, storage), storage);
    double rounded = (double)(rintl(value / step) * step);
    return fabs(rounded) < short_float_limit(storage) ? rounded : copysign(INFINITY, rounded);
}

static uint16_t short_float_code(double value, gyre_storage storage) {
    int bits = fraction_bits(storage), code = MAGNITUDE >> bits << bits | (isnan(value) != 0);
    if (isfinite(value)) {
        int field = exponent_field(value, storage);
        code = ((field - 1) << bits) + (int)(fabs(value) / step_at(field, storage));
    }
    return (uint16_t)(signbit(value) ? code | SIGN : code);
}

size_t number_size(format f) {
    static const size_t sizes[] = {
        [GYRE_STORAGE_I8] = 1,  [GYRE_STORAGE_U8] = 1,  [GYRE_STORAGE_I16] = 2,
        [GYRE_STORAGE_I32] = 4, [GYRE_STORAGE_F16] = 2, [GYRE_STORAGE_BF16] = 2};
    return f.storage ? sizes[f.storage] : real_size(f.precision);
}

/* Only what an output can be. */
double load_number(const char *at, format f) {
    if (f.storage == GYRE_STORAGE_NATIVE)
        return load_real(at, f.precision);
    uint16_t code;
    memcpy(&code, at, sizeof code);
    return short_float_value(code, f.storage);
}

void store_number(char *at, format f, double value) {
    if (f.storage == GYRE_STORAGE_NATIVE) {
        store_real(at, f.precision, value);
        return;
    }
    uint32_t code =
        is_integer(f.storage) ? (uint32_t)(int32_t)value : short_float_code(value, f.storage);
    if (number_size(f) == 1)
        *at = (char)code;
    else if (number_size(f) == 2)
        memcpy(at, &(uint16_t){(uint16_t)code}, 2);
    else
        memcpy(at, &code, 4);
}

double random_number(uint64_t bits, format f) {
    double value = 2 * to_unit(bits) - 1;
    if (is_integer(f.storage))
        return floor(ldexp(value + (f.storage == GYRE_STORAGE_U8), 8 * (int)number_size(f) - 1));
    if (is_short_float(f.storage))
        return round_to_short_float(value, f.storage);
    return f.precision == GYRE_F32 ? (float)value : value;
}
