/* Exchanges the bits that number some vectors with bits that number their lanes.
 *
 * Lanes start in the order of load_interleaved. Exchange s takes the highest of its bits that is
 * left out of the lanes, and brings bit s of another index in, so that after the last that index is
 * in the same order. Nearly all are shuffles with an immediate operand. */
#ifndef GYRE_CPU_ISA_EXCHANGE_H
#define GYRE_CPU_ISA_EXCHANGE_H

#include "cpu/kernels/split.h"

#define LOW_HALF_OF_EACH(i) ((i) % PAIRS + (i) / PAIRS * LANES)
#define HIGH_HALF_OF_EACH(i) (LOW_HALF_OF_EACH(i) + PAIRS)
#define EVEN_TO_CHUNKS(i) ((i) / 4 * 4 + (i) % 2 * 2 + (i) / 2 % 2 * LANES)
#define ODD_TO_CHUNKS(i) (EVEN_TO_CHUNKS(i) + 1)

#define EXCHANGE(low, high)                                                                        \
    (split) {                                                                                      \
        SHUFFLE(a, b, low), SHUFFLE(a, b, high)                                                    \
    }

INLINE split exchanged(vec a, vec b, int s) {
    if (GY_BITS == 64 && LANES == 8 && s == 0) {
        return EXCHANGE(EVEN_TO_CHUNKS, ODD_TO_CHUNKS);
    }
    if (s == 0 || (GY_BITS == 64 && s == 2)) {
        return EXCHANGE(ZIP_LOW, ZIP_HIGH);
    }
#if GY_BITS == 32
    if (2 << s == LANES) {
        return EXCHANGE(EVEN_PAIRS, ODD_PAIRS);
    }
#endif
    return s == 1 ? EXCHANGE(LOW_HALF_OF_EACH, HIGH_HALF_OF_EACH)
                  : EXCHANGE(EVEN_CHUNKS, ODD_CHUNKS);
}

/* Four doubles take their two bits in the other order, which needs no shuffle across chunks. */
static const bool IS_CROSSED = GY_BITS == 64 && LANES == 4;

/* Exchanges `first` to before `first + count`, for the lowest bits of the index into v. */
INLINE void exchange_lane_bits(split *v, int vectors, int first, int count) {
    UNROLLED for (int s = 0; s < count; s++) {
        const int bit = IS_CROSSED ? 2 >> s : 1 << s;
        UNROLLED for (int i = 0; i < vectors; i++) {
            if (!(i & bit)) {
                const split re = exchanged(v[i].re, v[i + bit].re, first + s);
                const split im = exchanged(v[i].im, v[i + bit].im, first + s);
                v[i] = (split){re.re, im.re};
                v[i + bit] = (split){re.im, im.im};
            }
        }
    }
}

/* The value of the bits that have left the lanes, in vector i of `count` (2 or 4). */
INLINE int digit_from_lanes(int i, int count) {
    return IS_CROSSED || count == 2 ? i : i / 2 + i % 2 * 2;
}

#endif
