/* Between blocks and arrays of any strides and storage. */
#include "cpu/isa/lanes.h"
#include "cpu/kernels/blocks/block.h"

enum { STAGED_NUMBERS = 512 }; /* that are gathered before they are converted */

/* ---- Moving bits ---- */

INLINE void copy_step(char *to, const char *from, int64_t i, int count) {
    store_some(to + i * REAL, load_some(from + i * REAL, count), count);
}

INLINE void move_each(char *to, ptrdiff_t to_stride, const char *from, ptrdiff_t from_stride,
                      int64_t count, size_t bytes) {
    _Pragma("GCC unroll 4") for (int64_t i = 0; i < count; i++) {
        memcpy(to + i * to_stride, from + i * from_stride, bytes);
    }
}

static void move(char *to, ptrdiff_t to_stride, const char *from, ptrdiff_t from_stride,
                 int64_t count, ptrdiff_t bytes) {
    /* A pair of stored numbers may have the size of a real without its alignment. */
    const bool is_real = bytes == REAL && ((uintptr_t)to | (uintptr_t)from) % REAL == 0;
    /* One channel of two goes by vectors that end before the last element. */
    for (; is_real && to_stride == REAL && from_stride == COMPLEX && count > LANES;
         count -= LANES, to += VECTOR, from += ELEMENT) {
        store_vec(to, load_in_order(from).re);
    }
    UNROLLED for (int size = 1; size <= 16; size *= 2) {
        if (bytes == size) {
            move_each(to, to_stride, from, from_stride, count, (size_t)size);
        }
    }
}

/* Between `count` elements of a row, from `first` on, and packed stored numbers. */
static void exchange(char *packed, const gy_strided *array, int64_t row, int64_t first,
                     int64_t count, const gy_format *format, bool reads) {
    const ptrdiff_t offset = row * array->pitch + first * array->stride;
    const ptrdiff_t element = (ptrdiff_t)format->number_bytes << format->is_complex;
    const ptrdiff_t unit = gy_unit_bytes(format);
    for (int part = 0; part <= format->is_split; part++, packed += unit) {
        char *at = (part ? array->im : array->re) + offset;
        if (reads) {
            move(packed, element, at, array->stride, count, unit);
        } else {
            move(at, array->stride, packed, element, count, unit);
        }
    }
}

/* ---- Conversions ---- */

typedef float singles __attribute__((vector_size(4 * LANES)));
typedef uint32_t unsigned_words __attribute__((vector_size(4 * LANES)));

/* By integers, and one subtraction of normal numbers, so that no flush-to-zero mode loses one. */
INLINE singles from_f16(words half) {
    enum { EXPONENT = 0x1f << 23, REBIAS = (127 - 15) << 23, ONE = 1 << 23 };
    const words shifted = (half & 0x7fff) << 13;
    const words is_small = (shifted & EXPONENT) == 0;
    const words is_special = (shifted & EXPONENT) == EXPONENT;
    const singles size = (singles)(shifted + REBIAS + (is_special & REBIAS) + (is_small & ONE)) -
                         (singles)(is_small & (REBIAS + ONE));
    return (singles)((unsigned_words)size | (unsigned_words)(half & 0x8000) << 16);
}

INLINE vec load_stored(const char *from, gyre_storage storage, int bytes) {
    if (storage == GYRE_STORAGE_NATIVE) {
        return load_vec(from);
    }
    const words stored =
        load_words(from, bytes, storage == GYRE_STORAGE_I8 || storage == GYRE_STORAGE_I16);
    if (storage == GYRE_STORAGE_F16) {
        return __builtin_convertvector(from_f16(stored), vec);
    }
    if (storage == GYRE_STORAGE_BF16) {
        return __builtin_convertvector((singles)((unsigned_words)stored << 16), vec);
    }
    return __builtin_convertvector(stored, vec);
}

/* The last vector overlaps the one before. */
INLINE void convert_from(char *to, const char *from, int64_t count, real bias, gyre_storage storage,
                         int bytes) {
    if (count < LANES) {
        char few[GY_VECTOR_BYTES] = {0};
        memcpy(few, from, (size_t)(count * bytes));
        store_first(to, load_stored(few, storage, bytes) + bias, (int)count);
        return;
    }
    const int64_t last = count - LANES;
    TWICE for (int64_t i = 0; i < last; i += LANES) {
        store_vec(to + i * REAL, load_stored(from + i * bytes, storage, bytes) + bias);
    }
    store_vec(to + last * REAL, load_stored(from + last * bytes, storage, bytes) + bias);
}

static void convert_input(char *to, const char *from, int64_t count, const gy_format *format) {
    /* Adding -0 changes no number, not even a zero's sign. */
    const real bias = (real)(format->bias == 0 ? -0.0 : format->bias);
#define CASE(storage, bytes)                                                                       \
    case storage:                                                                                  \
        convert_from(to, from, count, bias, storage, bytes);                                       \
        break;
    switch (format->storage) {
        CASE(GYRE_STORAGE_NATIVE, GY_BITS / 8)
        CASE(GYRE_STORAGE_I8, 1)
        CASE(GYRE_STORAGE_U8, 1)
        CASE(GYRE_STORAGE_I16, 2)
        CASE(GYRE_STORAGE_I32, 4)
        CASE(GYRE_STORAGE_F16, 2)
        CASE(GYRE_STORAGE_BF16, 2)
    }
}

/* The same for one channel of 16-bit stereo, as most recordings are. Returns how many it took. */
static int64_t convert_channel(char *to, const char *from, int64_t count, real bias) {
    int64_t i = 0;
    for (; __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ && i + LANES < count; i += LANES) {
        const words first = (words)((unsigned_words)load_words(from + 4 * i, 4, true) << 16) >> 16;
        store_vec(to + i * REAL, __builtin_convertvector(first, vec) + bias);
    }
    return i;
}

INLINE index_vec smaller(index_vec a, index_vec b) {
    return b + ((a - b) & (a < b));
}

/* To nearest, ties to even, in 16 bits of which `fraction` follow the point. In integers, so that
 * f64 is rounded once, and in no mode of the caller's. */
INLINE halfwords rounded(vec x, int fraction) {
    enum { OWN_FRACTION = GY_BITS == 32 ? 23 : 52, OWN_BIAS = GY_BITS == 32 ? 127 : 1023 };
    const index_vec all = {0};
    const int infinity = 0x7fff >> fraction << fraction;
    const int least_normal = OWN_BIAS - (1 << (14 - fraction)) + 2;
    const index_vec own_infinity = (index_vec)splat((real)INFINITY);
    const index_vec bits = (index_vec)x & ~(index_vec)splat((real)-0.0);
    const index_vec size = smaller(bits, own_infinity);
    const index_vec exponent = size >> OWN_FRACTION;
    const index_vec lowered = smaller(exponent - (exponent == 0), all + least_normal);
    const index_vec digits = size - ((lowered - 1) << OWN_FRACTION);
    const index_vec shift =
        smaller(least_normal - lowered, all + (fraction + 2)) + (OWN_FRACTION - fraction);
    const index_vec nearest =
        (digits + ((all + 1) << (shift - 1)) - 1 + (digits >> shift & 1)) >> shift;
    return __builtin_convertvector(smaller(nearest, all + infinity) |
                                       ((bits > own_infinity) & 1 << (fraction - 1)) |
                                       ((index_vec)x >> (GY_BITS - 16) & 0x8000),
                                   halfwords);
}

static void convert_output(char *to, const char *from, int64_t count, gyre_storage storage) {
    const int fraction = storage == GYRE_STORAGE_F16 ? 10 : 7;
    int64_t i = 0;
    for (; i + LANES <= count; i += LANES) {
        const halfwords stored = rounded(load_vec(from + i * REAL), fraction);
        memcpy(to + 2 * i, &stored, sizeof stored);
    }
    if (i < count) {
        const halfwords stored = rounded(load_first(from + i * REAL, (int)(count - i)), fraction);
        memcpy(to + 2 * i, &stored, (size_t)(2 * (count - i)));
    }
}

/* ---- Rows ---- */

enum { ROWS_AHEAD = 4, SHORT_ROW_BYTES = 2 << 10 };

INLINE void fetch_row(const char *row, ptrdiff_t bytes) {
    for (ptrdiff_t at = 0; at < bytes; at += GY_CACHE_LINE) {
        __builtin_prefetch(row + at, 0, 2);
    }
}

INLINE void transfer(gy_block block, const gy_strided *array, gy_size size, const gy_format *format,
                     bool reads) {
    const bool is_dense = !format->is_split && array->stride == gy_unit_bytes(format);
    const bool converts = format->storage != GYRE_STORAGE_NATIVE || format->bias != 0;
    const int64_t most = is_dense || !converts ? size.count : STAGED_NUMBERS >> format->is_complex;
    const bool is_stereo =
        reads && format->storage == GYRE_STORAGE_I16 && !format->is_complex && array->stride == 4;
    /* No prefetcher follows short rows that lie far apart. */
    const ptrdiff_t row_bytes = size.count * array->stride;
    const ptrdiff_t fetched = row_bytes <= SHORT_ROW_BYTES ? row_bytes : 0;
    _Alignas(GY_VECTOR_BYTES) char staged[STAGED_NUMBERS * GY_BITS / 8];
    for (int64_t r = 0; r < size.rows; r++) {
        const int64_t taken = is_stereo
                                  ? convert_channel(row_of(block, r), array->re + r * array->pitch,
                                                    size.count, (real)format->bias)
                                  : 0;
        for (int64_t first = taken; first < size.count; first += most) {
            const int64_t count = size.count - first < most ? size.count - first : most;
            const int64_t numbers = count << format->is_complex;
            char *native = row_of(block, r) + (first << format->is_complex) * REAL;
            char *stored = is_dense ? array->re + r * array->pitch : converts ? staged : native;
            if (reads && !is_dense) {
                exchange(stored, array, r, first, count, format, true);
            }
            if (converts && reads) {
                convert_input(native, stored, numbers, format);
            } else if (converts) {
                convert_output(stored, native, numbers, format->storage);
            } else if (is_dense) {
                fetch_row(stored + ROWS_AHEAD * array->pitch,
                          r + ROWS_AHEAD < size.rows ? fetched : 0);
                ALONG_ROW(numbers, copy_step, reads ? native : stored, reads ? stored : native);
            }
            if (!reads && !is_dense) {
                exchange(stored, array, r, first, count, format, false);
            }
        }
    }
}

static void read_rows(gy_block to, const gy_strided *from, gy_size size, const gy_format *format) {
    transfer(to, from, size, format, true);
}

static void write_rows(const gy_strided *to, gy_block from, gy_size size, const gy_format *format) {
    transfer(from, to, size, format, false);
}

INLINE void zero_step(char *to, vec zeros, int64_t i, int count) {
    store_some(to + i * REAL, zeros, count);
}

static void zero(gy_block to, gy_size reals) {
    for (int64_t r = 0; r < reals.rows; r++) {
        ALONG_ROW(reals.count, zero_step, row_of(to, r), (vec){0});
    }
}

const gy_storage_kernels NAME(storage) = {.read = read_rows, .write = write_rows, .zero = zero};
