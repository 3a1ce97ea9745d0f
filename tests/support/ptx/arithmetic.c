/* The instructions that work on each lane's registers alone. A new one is a line in a list. */
#include <tgmath.h>

#include "machine.h"

/* Name, kinds of type, result. The operands are a, b and c, widened from the type `t`, or B, C and
 * D as their rows hold them, for those that have a type of their own. */
#define BIT_INSTRUCTIONS(X)                                                                        \
    X(mov, "pbusf", a)                                                                             \
    X(selp, "busf", C & 1 ? a : b)                                                                 \
    X(add, "us", a + b)                                                                            \
    X(sub, "us", a - b)                                                                            \
    X(neg, "s", -a)                                                                                \
    X(abs, "s", is_less(a, 0, t) ? -a : a)                                                         \
    X(min, "us", is_less(a, b, t) ? a : b)                                                         \
    X(max, "us", is_less(a, b, t) ? b : a)                                                         \
    X(mul_lo, "us", (a * b))                                                                       \
    X(mul_hi, "us", high_product(a, b, t))                                                         \
    X(mul_wide, "us", (a * b))                                                                     \
    X(mad_lo, "us", (a * b) + c)                                                                   \
    X(mad_hi, "us", high_product(a, b, t) + c)                                                     \
    X(mad_wide, "us", (a * b) + C)                                                                 \
    X(div, "us", quotient(a, b, t))                                                                \
    X(rem, "us", a - quotient(a, b, t) * b)                                                        \
    X(and, "pb", (a & b))                                                                          \
    X(or, "pb", a | b)                                                                             \
    X(xor, "pb", a ^ b)                                                                            \
    X(not, "pb", ~a)                                                                               \
    X(shl, "b", (uint32_t)B < 64 ? a << (uint32_t)B : 0)                                           \
    X(shr, "bus", shifted_right(a, (uint32_t)B, t))                                                \
    X(shf_l_wrap, "b", (b << 32 | a) << c % 32 >> 32)                                              \
    X(shf_r_wrap, "b", (b << 32 | a) >> c % 32)                                                    \
    X(shf_l_clamp, "b", (b << 32 | a) << (c < 32 ? c : 32) >> 32)                                  \
    X(shf_r_clamp, "b", (b << 32 | a) >> (c < 32 ? c : 32))                                        \
    X(bfe, "us", extracted(a, B & 255, C & 255, t))                                                \
    X(bfi, "b", inserted(a, b, C & 255, D & 255))                                                  \
    X(prmt, "b", permuted(b << 32 | a, c))                                                         \
    X(dp2a_lo, "u", (a & 65535) * (b & 255) + (a >> 16) * (b >> 8 & 255) + c)                      \
    X(popc, "b", __builtin_popcountll(a))                                                          \
    X(clz, "b", a ? __builtin_clzll(a) + t.bits - 64 : t.bits)                                     \
    X(setp_eq, "bus", a == b)                                                                      \
    X(setp_ne, "bus", a != b)                                                                      \
    X(setp_lt, "us", is_less(a, b, t))                                                             \
    X(setp_le, "us", !is_less(b, a, t))                                                            \
    X(setp_gt, "us", is_less(b, a, t))                                                             \
    X(setp_ge, "us", !is_less(a, b, t))                                                            \
    X(setp_lo, "u", a < b)                                                                         \
    X(setp_ls, "u", a <= b)                                                                        \
    X(setp_hi, "u", a > b)                                                                         \
    X(setp_hs, "u", a >= b)                                                                        \
    X(cvt_rna_tf32, "f", isnan(f32_of(a)) ? INT32_MAX : (a + 0x1000) & ~UINT64_C(0x1FFF))

/* Name and result, for f32 and f64. A result of type int is a predicate. Where the name states no
 * rounding, ptxas may fuse a product into a sum; here each is rounded by itself. */
#define FLOAT_INSTRUCTIONS(X)                                                                      \
    X(add, a + b)                                                                                  \
    X(add_rn, a + b)                                                                               \
    X(sub, a - b)                                                                                  \
    X(sub_rn, a - b)                                                                               \
    X(mul, (a * b))                                                                                \
    X(mul_rn, (a * b))                                                                             \
    X(fma_rn, fma(a, b, c))                                                                        \
    X(div_rn, a / b)                                                                               \
    X(rcp_rn, 1 / a)                                                                               \
    X(sqrt_rn, sqrt(a))                                                                            \
    X(neg, -a)                                                                                     \
    X(abs, fabs(a))                                                                                \
    X(copysign, copysign(b, a))                                                                    \
    X(min, isnan(b) || a < b || (a == b && signbit(a)) ? a : b)                                    \
    X(max, isnan(b) || a > b || (a == b && signbit(b)) ? a : b)                                    \
    X(setp_eq, a == b)                                                                             \
    X(setp_ne, a<b || a> b)                                                                        \
    X(setp_lt, a < b)                                                                              \
    X(setp_le, a <= b)                                                                             \
    X(setp_gt, a > b)                                                                              \
    X(setp_ge, a >= b)                                                                             \
    X(setp_equ, !(a < b || a > b))                                                                 \
    X(setp_neu, a != b)                                                                            \
    X(setp_ltu, !(a >= b))                                                                         \
    X(setp_leu, !(a > b))                                                                          \
    X(setp_gtu, !(a <= b))                                                                         \
    X(setp_geu, !(a < b))                                                                          \
    X(setp_num, !isnan(a) && !isnan(b))                                                            \
    X(setp_nan, isnan(a) || isnan(b))

static bool is_less(uint64_t a, uint64_t b, type t) {
    return t.kind == 's' ? (int64_t)a < (int64_t)b : a < b;
}

static uint64_t high_product(uint64_t a, uint64_t b, type t) {
    const __uint128_t product =
        t.kind == 's' ? (__uint128_t)((__int128_t)(int64_t)a * (int64_t)b) : (__uint128_t)a * b;
    return (uint64_t)(product >> t.bits);
}

/* A GPU does not trap: dividing by zero gives some value. */
static uint64_t quotient(uint64_t a, uint64_t b, type t) {
    if (b == 0) {
        return UINT64_MAX;
    }
    if (t.kind != 's') {
        return a / b;
    }
    return b == UINT64_MAX ? -a : (uint64_t)((int64_t)a / (int64_t)b);
}

static uint64_t shifted_right(uint64_t a, uint64_t count, type t) {
    const uint64_t fill = is_less(a, 0, t) ? UINT64_MAX : 0;
    return count < 64 ? ((a ^ fill) >> count) ^ fill : fill;
}

static uint64_t extracted(uint64_t a, uint64_t first, uint64_t count, type t) {
    const type field = {.kind = t.kind, .bits = count < 64 ? (int)count : 64};
    return count ? widened(shifted_right(a, first, t), field) : 0;
}

static uint64_t inserted(uint64_t field, uint64_t into, uint64_t first, uint64_t count) {
    const uint64_t ones = count < 64 ? (UINT64_C(1) << count) - 1 : UINT64_MAX;
    return first < 64 ? (into & ~(ones << first)) | (field & ones) << first : into;
}

/* Each of four hexadecimal digits picks a byte, and its top bit asks for that byte's sign. */
static uint64_t permuted(uint64_t bytes, uint64_t digits) {
    uint64_t result = 0;
    for (int i = 0; i < 4; i++, digits >>= 4) {
        const uint64_t byte = bytes >> (digits & 7) * 8 & 255;
        result |= (digits & 8 ? (byte >> 7) * 255 : byte) << 8 * i;
    }
    return result;
}

static uint64_t bits_of_predicate(int value) {
    return value != 0;
}

#define UNUSED __attribute__((unused))
#define BITS_OF(value)                                                                             \
    _Generic((value), float : bits_of_f32, double : bits_of_f64, int : bits_of_predicate)(value)

#define DEFINE_OPERATION(function, declarations, result)                                           \
    static void function(warp *w, const instruction *in, uint32_t lanes) {                         \
        UNUSED const type t = in->type;                                                            \
        uint64_t *results = operand(w, in, 0);                                                     \
        const uint64_t *rows[] = {operand(w, in, 1), operand(w, in, 2), operand(w, in, 3),         \
                                  operand(w, in, 4)};                                              \
        FOR_EACH_LANE(lanes) {                                                                     \
            UNUSED const uint64_t A = rows[0][lane], B = rows[1][lane], C = rows[2][lane],         \
                                  D = rows[3][lane];                                               \
            UNUSED const declarations; /* NOLINT(bugprone-macro-parentheses) */                    \
            results[lane] = (uint64_t)(result);                                                    \
        }                                                                                          \
    }

#define AS_BITS uint64_t a = widened(A, t), b = widened(B, t), c = widened(C, t)
#define AS_F32 float a = f32_of(A), b = f32_of(B), c = f32_of(C)
#define AS_F64 double a = f64_of(A), b = f64_of(B), c = f64_of(C)
#define DEFINE_ON_BITS(name, kinds, result) DEFINE_OPERATION(name##_bits, AS_BITS, result)
#define DEFINE_ON_FLOATS(name, result)                                                             \
    DEFINE_OPERATION(name##_f32, AS_F32, BITS_OF(result))                                          \
    DEFINE_OPERATION(name##_f64, AS_F64, BITS_OF(result))

BIT_INSTRUCTIONS(DEFINE_ON_BITS)
FLOAT_INSTRUCTIONS(DEFINE_ON_FLOATS)

/* mov d, {a, b} */
static void pack(warp *w, const instruction *in, uint32_t lanes) {
    const type part = {.kind = 'b', .bits = in->type.bits / (in->operand_count - 1)};
    FOR_EACH_LANE(lanes) {
        uint64_t whole = 0;
        for (int i = 1; i < in->operand_count; i++) {
            whole |= widened(operand(w, in, i)[lane], part) << (i - 1) * part.bits;
        }
        operand(w, in, 0)[lane] = whole;
    }
}

/* mov {d, e}, a */
static void unpack(warp *w, const instruction *in, uint32_t lanes) {
    FOR_EACH_LANE(lanes) {
        const uint64_t whole = operand(w, in, in->result_count)[lane];
        for (int i = 0; i < in->result_count; i++) {
            operand(w, in, i)[lane] = whole >> i * in->type.bits / in->result_count;
        }
    }
}

#define LIST_ON_BITS(name, kinds, result) {#name, kinds, 0, name##_bits},
#define LIST_ON_FLOATS(name, result) {#name, "f", 32, name##_f32}, {#name, "f", 64, name##_f64},

bool decode_arithmetic(const char *name, instruction *in) {
    static const struct {
        const char *name, *kinds;
        int bits; /* or 0 for any */
        operation *execute;
    } known[] = {BIT_INSTRUCTIONS(LIST_ON_BITS) FLOAT_INSTRUCTIONS(LIST_ON_FLOATS)};
    if (strcmp(name, "mov") == 0 && in->type.kind == 'b' && in->operand_count > 2) {
        in->execute = in->result_count > 1 ? unpack : pack;
        return true;
    }
    for (int i = 0; i < COUNT(known) && in->type.bits && in->result_count == 1; i++) {
        if (strcmp(name, known[i].name) == 0 && strchr(known[i].kinds, in->type.kind) &&
            (!known[i].bits || known[i].bits == in->type.bits)) {
            in->execute = known[i].execute;
            return true;
        }
    }
    return false;
}
