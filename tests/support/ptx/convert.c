/* cvt. A long double holds every value of every type, so there is one rounding, into the result. */
#include <float.h>
#include <math.h>

#include "machine.h"

_Static_assert(LDBL_MANT_DIG >= 64, "a long double must hold any 64-bit integer");

typedef struct float_format {
    int bits, fraction_bits, least_exponent;
    uint64_t infinity;
} float_format;

static bool is_integer(type t) {
    return t.kind == 's' || t.kind == 'u';
}

/* For a pair of halves, that of one. */
static float_format format_of(type t) {
    const int bits = t.kind == 'f' ? t.bits : 16;
    const int exponent_bits = t.kind == 'h' ? 5 : bits == 64 ? 11 : 8;
    const int fraction_bits = bits - 1 - exponent_bits;
    return (float_format){.bits = bits,
                          .fraction_bits = fraction_bits,
                          .least_exponent = 2 - (1 << (exponent_bits - 1)),
                          .infinity = ((UINT64_C(1) << exponent_bits) - 1) << fraction_bits};
}

static long double value_of(uint64_t bits, type t) {
    if (is_integer(t)) {
        bits = widened(bits, t);
        return t.kind == 's' ? (long double)(int64_t)bits : (long double)bits;
    }
    const float_format f = format_of(t);
    const uint64_t sign = UINT64_C(1) << (f.bits - 1);
    const uint64_t size = bits & (sign - 1);
    const uint64_t binades = size >> f.fraction_bits ? (size >> f.fraction_bits) - 1 : 0;
    long double value = ldexpl((long double)(size - (binades << f.fraction_bits)),
                               (int)binades + f.least_exponent - f.fraction_bits);
    if (size >= f.infinity) {
        value = size == f.infinity ? INFINITY : NAN;
    }
    return bits & sign ? -value : value;
}

static long double whole_number(long double value, rounding mode) {
    static long double (*const functions[])(long double) = {
        [TO_EVEN] = rintl, [TO_ZERO] = truncl, [DOWN] = floorl, [UP] = ceill};
    return functions[mode](value);
}

static uint64_t float_bits(long double value, float_format f, rounding mode) {
    const uint64_t sign_bit = UINT64_C(1) << (f.bits - 1);
    const uint64_t sign = signbit(value) ? sign_bit : 0;
    if (!isfinite(value)) {
        return isnan(value) ? sign_bit - 1 : sign | f.infinity;
    }
    const int exponent =
        value != 0 && ilogbl(value) > f.least_exponent ? ilogbl(value) : f.least_exponent;
    const long double digits = whole_number(ldexpl(value, f.fraction_bits - exponent), mode);
    /* The leading digit, and any carry out of it, add to the exponent's field. */
    const uint64_t size =
        ((uint64_t)(exponent - f.least_exponent) << f.fraction_bits) + (uint64_t)fabsl(digits);
    const bool may_overflow = mode == TO_EVEN || mode == (sign ? DOWN : UP);
    return sign | (size < f.infinity ? size : f.infinity - !may_overflow);
}

/* Saturates. A NaN gives 0, or where either type has 64 bits the top bit alone. */
static uint64_t integer_bits(long double value, const instruction *in) {
    const type t = in->type;
    if (isnan(value)) {
        return t.bits == 64 || in->source_type.bits == 64 ? UINT64_C(1) << (t.bits - 1) : 0;
    }
    const long double end = ldexpl(1, t.bits - (t.kind == 's'));
    value = fminl(fmaxl(value, t.kind == 's' ? -end : 0), end - 1);
    return value < 0 ? (uint64_t)(int64_t)value : (uint64_t)value;
}

static uint64_t converted(uint64_t bits, const instruction *in) {
    long double value = value_of(bits, in->source_type);
    value = in->rounds_to_integer ? whole_number(value, in->rounding) : value;
    if (is_integer(in->type)) {
        return widened(integer_bits(value, in), in->type);
    }
    value = in->saturates ? fminl(fmaxl(value, 0), 1) : value;
    return float_bits(value, format_of(in->type), in->rounding);
}

/* With two sources, the first goes to the upper half. */
static void convert(warp *w, const instruction *in, uint32_t lanes) {
    FOR_EACH_LANE(lanes) {
        uint64_t result = 0;
        for (int i = 1; i < in->operand_count; i++) {
            result = result << 16 | converted(operand(w, in, i)[lane], in);
        }
        operand(w, in, 0)[lane] = result;
    }
}

static void resize(warp *w, const instruction *in, uint32_t lanes) {
    const type from = in->source_type, to = in->type;
    const uint64_t *sources = operand(w, in, 1);
    uint64_t *results = operand(w, in, 0);
    FOR_EACH_LANE(lanes) {
        results[lane] = widened(widened(sources[lane], from), to);
    }
}

bool decode_conversion(const char *name, instruction *in) {
    static const char *const modes[][2] = {[TO_EVEN] = {"rn", "rni"},
                                           [TO_ZERO] = {"rz", "rzi"},
                                           [DOWN] = {"rm", "rmi"},
                                           [UP] = {"rp", "rpi"}};
    if (!take_part(&name, "cvt") || !in->type.bits) {
        return false;
    }
    for (rounding mode = TO_EVEN; mode <= UP; mode++) {
        for (int to_integer = 0; to_integer < 2; to_integer++) {
            if (take_part(&name, modes[mode][to_integer])) {
                in->rounding = mode;
                in->rounds_to_integer = to_integer;
            }
        }
    }
    in->saturates = take_part(&name, "sat");
    const bool keeps_bits = is_integer(in->type) && is_integer(in->source_type) && !in->saturates;
    in->execute = keeps_bits ? resize : convert;
    return !*name;
}
