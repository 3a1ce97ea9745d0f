/* Takes interleaved channels apart into rows, and puts them together again, by shuffles.
 *
 * A block is one vector of each channel. Factors of two are unzipped. With an odd number of
 * channels, the elements of one all lie in different lanes, so blends collect them and one
 * permutation sorts them. `count` elements of each channel fill at least a vector, and the stride
 * of the rows' side is their pitch. */
#include "cpu/isa/vector.h"

/* `width` is the reals in an element. */
#define ELEMENT_OF(i) ((i) / width)
#define LANE_OF(element, i) ((element)*width + (i) % width)
#define LANES_FROM(source) ((index_vec){EACH_LANE(source)})

#define UNZIPPED(i) LANE_OF(2 * ELEMENT_OF(i) + half, i)
#define ZIPPED(i) LANE_OF(ELEMENT_OF(i) / 2 + half * size / 2 + ELEMENT_OF(i) % 2 * size, i)
/* Whether a lane of vector v belongs to channel c. */
#define BLENDED(i) ((v * size + ELEMENT_OF(i)) % channels == c ? (i) + LANES : (i))
#define SORTED(i) LANE_OF((ELEMENT_OF(i) * channels + c) % size, i)
/* An odd number is its own inverse modulo 8, and its cube is modulo 16. */
#define UNSORTED(i)                                                                                \
    LANE_OF((ELEMENT_OF(i) + GY_MAX_CHANNELS * size - c) * channels * channels * channels % size, i)

INLINE void exchange_odd(vec *block, int channels, int width, bool separates) {
    const int size = LANES / width;
    vec results[GY_MAX_CHANNELS];
    UNROLLED for (int c = 0; c < channels && !separates; c++) {
        block[c] = shuffle(block[c], block[c], LANES_FROM(UNSORTED));
    }
    UNROLLED for (int i = 0; i < channels; i++) {
        results[i] = block[0];
        UNROLLED for (int j = 1; j < channels; j++) {
            const int c = separates ? i : j;
            const int v = separates ? j : i;
            results[i] = shuffle(results[i], block[j], LANES_FROM(BLENDED));
        }
    }
    UNROLLED for (int c = 0; c < channels; c++) {
        block[c] = separates ? shuffle(results[c], results[c], LANES_FROM(SORTED)) : results[c];
    }
}

/* Between neighbouring vectors, and the two halves of the block. */
INLINE void exchange_even(vec *block, int channels, int width, bool separates) {
    const int size = LANES / width;
    vec results[GY_MAX_CHANNELS];
    UNROLLED for (int i = 0; i < channels; i++) {
        const int half = i % 2;
        const int pair = i / 2;
        if (separates) {
            results[pair + half * channels / 2] =
                shuffle(block[i - half], block[i - half + 1], LANES_FROM(UNZIPPED));
        } else if (size == 1) {
            results[i] = block[pair + half * channels / 2];
        } else {
            results[i] = shuffle(block[pair], block[pair + channels / 2], LANES_FROM(ZIPPED));
        }
    }
    UNROLLED for (int i = 0; i < channels; i++) {
        block[i] = results[i];
    }
}

INLINE void exchange_block(char *mixed, char *rows, ptrdiff_t pitch, int channels, int width,
                           bool separates) {
    const int twos = channels & -channels;
    const int odd = channels / twos;
    vec block[GY_MAX_CHANNELS];
    /* Unzipping leaves channel c + twos d as number d of group c. */
    UNROLLED for (int i = 0; i < channels; i++) {
        block[i] =
            load_vec(separates ? mixed + i * VECTOR : rows + (i / odd + i % odd * twos) * pitch);
    }
    UNROLLED for (int factor = 2; factor <= twos && separates; factor *= 2) {
        exchange_even(block, channels, width, true);
    }
    UNROLLED for (int group = 0; group < channels && odd > 1; group += odd) {
        exchange_odd(block + group, odd, width, separates);
    }
    UNROLLED for (int factor = 2; factor <= twos && !separates; factor *= 2) {
        exchange_even(block, channels, width, false);
    }
    UNROLLED for (int i = 0; i < channels; i++) {
        store_vec(separates ? rows + (i / odd + i % odd * twos) * pitch : mixed + i * VECTOR,
                  block[i]);
    }
}

/* The last block overlaps the one before. */
INLINE void exchange(const gy_op *op, const gy_frame *frame, int channels, int width,
                     bool separates) {
    const gy_line_args *args = &op->line;
    char *mixed = gy_at(frame, separates ? op->src : op->dst);
    char *rows = gy_at(frame, separates ? op->dst : op->src);
    const ptrdiff_t pitch = separates ? args->dst_strides[0] : args->src_strides[0];
    const ptrdiff_t all = args->count * width * REAL;
    for (ptrdiff_t next = 0; next < all; next += VECTOR) {
        const ptrdiff_t at = next < all - VECTOR ? next : all - VECTOR;
        exchange_block(mixed + at * channels, rows + at, pitch, channels, width, separates);
    }
}

#define DEFINE_EXCHANGE(name, separates, width, channels)                                          \
    static void name##_##width##_##channels(const gy_op *op, const gy_frame *frame) {              \
        exchange(op, frame, channels, width, separates);                                           \
    }
#define LIST_EXCHANGE(name, separates, width, channels)                                            \
    .name[(width)-1][channels] = name##_##width##_##channels,
#define EACH_COUNT(X, ...)                                                                         \
    X(__VA_ARGS__, 2)                                                                              \
    X(__VA_ARGS__, 3)                                                                              \
    X(__VA_ARGS__, 4) X(__VA_ARGS__, 5) X(__VA_ARGS__, 6) X(__VA_ARGS__, 7) X(__VA_ARGS__, 8)
#define EXCHANGES(X)                                                                               \
    EACH_COUNT(X, separate, true, 1)                                                               \
    EACH_COUNT(X, separate, true, 2)                                                               \
    EACH_COUNT(X, interleave, false, 1) EACH_COUNT(X, interleave, false, 2)

EXCHANGES(DEFINE_EXCHANGE)
const gy_channel_kernels NAME(channels) = {EXCHANGES(LIST_EXCHANGE)};
