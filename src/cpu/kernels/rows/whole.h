/* Whole rows of a power of two, as Stockham's passes that decimate in time.
 *
 * The row is n / LANES split vectors. The first passes each exchange the bits of the output index
 * that they have made with bits of the input index that were lanes, one shuffle a vector for each
 * bit, so the transposition that a single transform needs is spread between the arithmetic. After
 * that the lanes are the output's lowest bits. Every address is a constant, and the radices are
 * small enough that nothing spills.
 *
 * An inverse transform is a forward one with the parts exchanged at both ends. R2C and C2R are the
 * complex transform of their n pairs, with the halving's mirror step at the complex end.
 *
 * The table holds the scale in an element; for each pass after the first, each k and each leg from
 * 1 on, an element of twiddles, the last pass's times the scale; and the mirror step's factors plus
 * 1/2. The includer sets KIND and IS_INVERSE. */
#include "cpu/isa/exchange.h"
#include "cpu/kernels/rows/rows.h"
#include "cpu/kernels/split_math.h"

enum { MOST_LEGS = 8 };

/* NOLINTNEXTLINE(misc-redundant-expression): KIND is one of these in some includers. */
enum { TO_BINS = KIND == GYRE_R2C, FROM_BINS = KIND == GYRE_C2R };

typedef struct operands {
    const char *in, *twiddles, *mirrors;
    char *out;
    ptrdiff_t in_leg, out_leg;
    const char *in_mirrors;
    index_vec keeps; /* C2R clears the imaginary parts of its two real bins */
    vec scale;
    bool is_first, is_last, has_held_twiddles, exchanges;
    split held_twiddles[MOST_LEGS], held[MOST_LEGS];
} operands;

INLINE split directed(split z) {
    return IS_INVERSE ? (split){z.im, z.re} : z;
}

/* With c = conj b, this is c + t (a - c). */
INLINE split mirror_step(split a, split b, split t) {
    const split d = {a.re - b.re, a.im + b.im};
    return (split){b.re + t.re * d.re - t.im * d.im, t.re * d.im - b.im + t.im * d.re};
}

#define REVERSED_EVEN(i) UNZIP_EVEN(REVERSED(i))
#define REVERSED_ODD(i) UNZIP_ODD(REVERSED(i))

INLINE split unzip_reversed(vec low, vec high) {
    if (CHUNKS == 2) {
        const split z = unzip(low, high);
        return (split){SHUFFLE(z.re, z.re, REVERSED), SHUFFLE(z.im, z.im, REVERSED)};
    }
    return (split){SHUFFLE(low, high, REVERSED_EVEN), SHUFFLE(low, high, REVERSED_ODD)};
}

INLINE split load_bins(const operands *p, int leg) {
    split a = load_interleaved(p->in + leg * p->in_leg);
    const vec low = load_vec(p->in_mirrors - leg * p->in_leg);
    const vec high = load_vec(p->in_mirrors - leg * p->in_leg + VECTOR);
    split b = unzip_reversed(low, high);
    if (leg == 0) {
        a.im = (vec)((index_vec)a.im & p->keeps);
        b.im = (vec)((index_vec)b.im & p->keeps);
    }
    return mirror_step(a, b, load_split(p->mirrors + leg * p->in_leg));
}

INLINE cvec load(const operands *p, int leg) {
    if (p->is_first) {
        return directed(FROM_BINS ? load_bins(p, leg) : load_interleaved(p->in + leg * p->in_leg));
    }
    const split z = load_split(p->in + leg * p->in_leg);
    if (leg == 0) {
        return p->is_last ? (split){z.re * p->scale, z.im * p->scale} : z;
    }
    return multiply(z, p->has_held_twiddles ? p->held_twiddles[leg]
                                            : load_split(p->twiddles + (leg - 1) * ELEMENT));
}

INLINE void store(operands *p, int leg, cvec z) {
    if (p->exchanges) {
        p->held[leg] = z;
    } else if (p->is_last && !TO_BINS) {
        store_interleaved(p->out + leg * p->out_leg, directed(z));
    } else {
        store_split(p->out + leg * p->out_leg, z);
    }
}

#include "butterflies.h"

typedef struct pass {
    const char *in, *twiddles, *mirrors;
    char *out;
    const char *ahead; /* half of a later row, to be fetched; or NULL */
    vec scale;
} pass;

/* Butterfly j of those with twiddles k. `done` is the product of the radices before. */
INLINE void run_butterfly(const pass *s, operands *p, int vectors, int radix, int done, ptrdiff_t j,
                          ptrdiff_t k) {
    const int in_lanes = done < LANES ? LANES / done : 1; /* values of the input's index */
    const int exchanged = in_lanes < radix ? in_lanes : radix;
    const ptrdiff_t ks = done < LANES ? 1 : done / LANES;
    p->in = s->in + (j * ks + k) * ELEMENT;
    p->out = s->out + (j * ks * radix + k) * ELEMENT;
    p->mirrors = s->mirrors + j * ELEMENT;
    p->in_mirrors = s->in + (vectors - 1 - j) * ELEMENT + COMPLEX;
    p->in_leg = vectors / radix * ELEMENT;
    p->out_leg = ks * ELEMENT;
    p->exchanges = exchanged > 1;
    if (radix == 2) {
        butterfly_2(p);
    } else if (radix == 4) {
        butterfly_4(p);
    } else {
        butterfly_8(p);
    }
    if (exchanged > 1) {
        exchange_lane_bits(p->held, radix, __builtin_ctz((unsigned)done),
                           __builtin_ctz((unsigned)exchanged));
        UNROLLED for (int leg = 0; leg < radix; leg++) {
            const int place = digit_from_lanes(leg % exchanged, exchanged) * (radix / exchanged) +
                              leg / exchanged;
            store_split(p->out + place * ELEMENT, p->held[leg]);
        }
    }
    p->keeps = ~(index_vec){0};
}

#define IS_LATER_LANE(i) (-((i) > 0))

INLINE void open_twiddles(const pass *s, operands *p, int radix, ptrdiff_t k) {
    p->twiddles = s->twiddles + k * (radix - 1) * ELEMENT;
    UNROLLED for (int leg = 1; leg < radix; leg++) {
        if (p->has_held_twiddles) {
            p->held_twiddles[leg] = load_split(p->twiddles + (leg - 1) * ELEMENT);
        }
    }
}

#define ROLLED _Pragma("GCC unroll 1")

INLINE void run_pass(const pass *s, int vectors, int radix, int done) {
    const ptrdiff_t ks = done < LANES ? 1 : done / LANES;
    const ptrdiff_t js = vectors / radix / ks;
    operands p;
    p.is_first = done == 1;
    p.is_last = done * radix == vectors * LANES;
    p.has_held_twiddles = !p.is_first && js > 1 && 4 * radix <= REGISTERS;
    p.scale = s->scale;
    p.keeps = (index_vec){EACH_LANE(IS_LATER_LANE)};
    if (vectors <= GY_MOST_UNROLLED) {
        UNROLLED for (ptrdiff_t k = 0; k < ks; k++) {
            open_twiddles(s, &p, radix, k);
            UNROLLED for (ptrdiff_t j = 0; j < js; j++) {
                run_butterfly(s, &p, vectors, radix, done, j, k);
            }
        }
        return;
    }
    const char *ahead = s->ahead;
    ROLLED for (ptrdiff_t k = 0; k < ks; k++) {
        open_twiddles(s, &p, radix, k);
        ROLLED for (ptrdiff_t j = 0; j < js; j++) {
            if (__builtin_expect(ahead != NULL, 0)) {
                prefetch_bytes(ahead, radix * VECTOR);
                ahead += radix * VECTOR;
            }
            run_butterfly(s, &p, vectors, radix, done, j, k);
        }
    }
}

#define MIRROR_LANE(i) LANE_OF_TRANSFORM((LANES - TRANSFORM_IN_LANE(i)) % LANES)
#define FIRST_OF_SECOND(i) ((i) ? (i) : LANES)
#define MIRROR_OF_BOTH(i) FIRST_OF_SECOND(MIRROR_LANE(i))

/* Number 0 of `high`, then those of `low` from its last down. */
INLINE vec mirror_image(vec low, vec high) {
    const vec both = SHUFFLE(low, high, FIRST_OF_SECOND);
    return CHUNKS == 4 ? SHUFFLE(low, high, MIRROR_OF_BOTH) : SHUFFLE(both, both, MIRROR_LANE);
}

INLINE void store_bins_at(const char *numbers, const char *mirrors, char *out, int vectors,
                          ptrdiff_t i, split *high) {
    const split low = load_split(numbers + (vectors - 1 - i) * ELEMENT);
    const split b = {mirror_image(low.re, high->re), mirror_image(low.im, high->im)};
    store_interleaved(out + i * ELEMENT, mirror_step(load_split(numbers + i * ELEMENT), b,
                                                     load_split(mirrors + i * ELEMENT)));
    *high = low;
}

INLINE void store_bins(const char *numbers, const char *mirrors, char *out, int vectors) {
    split high = load_split(numbers);
    const real nyquist[2] = {high.re[0] - high.im[0], 0};
    if (vectors <= GY_MOST_UNROLLED) {
        UNROLLED for (ptrdiff_t i = 0; i < vectors; i++) {
            store_bins_at(numbers, mirrors, out, vectors, i, &high);
        }
    } else {
        _Pragma("GCC unroll 2") for (ptrdiff_t i = 0; i < vectors; i++) {
            store_bins_at(numbers, mirrors, out, vectors, i, &high);
        }
    }
    __builtin_memcpy(out + vectors * ELEMENT, nyquist, sizeof nyquist);
}

INLINE ptrdiff_t twiddle_bytes(int done, int radix) {
    return done > 1 && radix ? ELEMENT * (done < LANES ? 1 : done / LANES) * (radix - 1) : 0;
}

typedef struct row {
    const gy_rows_args *rows;
    const char *in;
    char *out, *rooms[2];
    pass next;
} row;

INLINE void open_row(row *r, split registers[2][GY_MOST_UNROLLED], char *work, int n,
                     ptrdiff_t twiddles) {
    const char *table = r->rows->table;
    r->next = (pass){.in = r->in,
                     .twiddles = table + ELEMENT,
                     .mirrors = table + ELEMENT + twiddles,
                     .scale = *(const vec *)table};
    if (n / LANES > GY_MOST_UNROLLED) {
        r->rooms[0] = work;
        r->rooms[1] = work + n * COMPLEX + GY_ROOM_GAP;
    } else {
        r->rooms[0] = (char *)registers[0];
        r->rooms[1] = (char *)registers[1];
        prefetch_row(r->rows, r->in, r->out, n * COMPLEX);
    }
}

/* The last pass can work in place. */
INLINE void run_next_pass(row *r, int n, int index, int radix, int done) {
    const char *later = index < 2 ? r->in + r->rows->src_ahead : r->out + r->rows->dst_ahead;
    r->next.ahead = index < 4 && r->rows->src_ahead ? later + index % 2 * n * REAL : NULL;
    r->next.out = done * radix < n ? r->rooms[index % 2] : TO_BINS ? r->rooms[0] : r->out;
    run_pass(&r->next, n / LANES, radix, done);
    r->next.twiddles += twiddle_bytes(done, radix);
    r->next.in = r->next.out;
}

/* A macro, so that the radices are constants before anything is inlined: that builds far faster. */
#define PASS(n, index, radix, done)                                                                \
    if ((radix) > 1) {                                                                             \
        run_next_pass(&r, n, index, radix, done);                                                  \
    }
#define TRANSFORM(n, b, c, d, e)                                                                   \
    split registers[2][GY_MOST_UNROLLED];                                                          \
    row r = {.rows = rows, .in = in, .out = out};                                                  \
    open_row(&r, registers, work, n,                                                               \
             twiddle_bytes(4, b) + twiddle_bytes(4 * (b), c) + twiddle_bytes(4 * (b) * (c), d) +   \
                 twiddle_bytes(4 * (b) * (c) * (d), e));                                           \
    PASS(n, 0, 4, 1)                                                                               \
    PASS(n, 1, b, 4)                                                                               \
    PASS(n, 2, c, 4 * (b))                                                                         \
    PASS(n, 3, d, 4 * (b) * (c))                                                                   \
    PASS(n, 4, e, 4 * (b) * (c) * (d))                                                             \
    if (TO_BINS) {                                                                                 \
        store_bins(r.next.in, r.next.mirrors, out, (n) / LANES);                                   \
    }

/* The radices after the first, which is 4. None is more than the vectors of a row. */
#define LATE (REGISTERS == 32 ? 8 : 4)
/* clang-format off */
#define SHAPES(X) \
    X(8, 2, 1, 1, 1) X(16, 4, 1, 1, 1) X(32, 2, 4, 1, 1) X(64, 4, 4, 1, 1) X(128, 4, 8, 1, 1) \
    X(256, 4, 4, 4, 1) X(512, 4, 4, 8, 1) X(1024, 4, LATE, LATE, 64 / LATE / LATE)
/* clang-format on */

#ifdef GY_IS_NARROW
#define MOST_VECTORS 4 /* longer rows fill wider vectors */
#else
#define MOST_VECTORS                                                                               \
    ((8 << 10) / (2 * GY_VECTOR_BYTES)) /* longer rows and their rooms overflow the first cache */
#endif

#define SERVES(n) ((n) >= 4 * LANES && (n) <= MOST_VECTORS * LANES)
#define DEFINE_WHOLE(n, b, c, d, e) DEFINE_ROWS(whole_##n, if (SERVES(n)){TRANSFORM(n, b, c, d, e)})
#define LIST_WHOLE(n, b, c, d, e) {n, SERVES(n) ? whole_##n : NULL, {4, b, c, d, e}},
SHAPES(DEFINE_WHOLE)
