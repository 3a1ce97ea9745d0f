/* Sums of rows, of bins, of taps and of products. */
#include "cpu/kernels/blocks/block.h"

/* ---- Overlap-add ---- */

INLINE void add_step(char *to, const char *from, const char *factors, bool has_factors,
                     bool is_complex, int64_t i, int count) {
    elements x = load_elements(from, is_complex, i, count);
    if (has_factors) {
        x = times_reals(x, is_complex, load_some(factors + i * REAL, count));
    }
    const elements sum = load_elements(to, is_complex, i, count);
    store_elements(to, (elements){sum.low + x.low, sum.high + x.high}, is_complex, i, count);
}

INLINE void add_rows(gy_block to, gy_block from, gy_block factors, gy_size size, bool has_factors,
                     bool is_complex) {
    for (int64_t r = 0; r < size.rows; r++) {
        ALONG_ROW(size.count, add_step, row_of(to, r), row_of(from, r), row_of(factors, r),
                  has_factors, is_complex);
    }
}

static void add(gy_block to, gy_block from, gy_size size) {
    add_rows(to, from, from, size, false, false);
}

static void add_real_product(gy_block to, gy_block from, gy_block factors, gy_size size) {
    add_rows(to, from, factors, size, true, false);
}

static void add_complex_product(gy_block to, gy_block from, gy_block factors, gy_size size) {
    add_rows(to, from, factors, size, true, true);
}

/* ---- Long sums ---- */

INLINE void accumulate_step(char *sum, char *excess, gy_block terms, int64_t rows, bool squares,
                            int64_t i, int count) {
    elements all = load_elements(terms.at, squares, i, count);
    if (squares) {
        all = (elements){all.low * all.low, all.high * all.high};
    }
    for (int64_t r = 1; r < rows; r++) {
        const elements x = load_elements(row_of(terms, r), squares, i, count);
        all.low += squares ? x.low * x.low : x.low;
        all.high += x.high * x.high;
    }
    vec total = load_some(sum + i * REAL, count);
    const vec term = squares ? add_parts(all) : all.low;
    if (excess) {
        vec error = load_some(excess + i * REAL, count);
        add_compensated(&total, &error, term);
        store_some(excess + i * REAL, error, count);
    } else {
        total += term;
    }
    store_some(sum + i * REAL, total, count);
}

INLINE void accumulate(char *sum, char *excess, gy_block terms, gy_size size, bool squares) {
    for (int64_t r = 0; r < size.rows; r += GY_PLAIN_TERMS) {
        const int64_t rows = size.rows - r < GY_PLAIN_TERMS ? size.rows - r : GY_PLAIN_TERMS;
        const gy_block some = from_row(terms, r);
        ALONG_ROW(size.count, accumulate_step, sum, excess, some, rows, squares);
    }
}

static void accumulate_reals(char *sum, char *excess, gy_block terms, gy_size size) {
    accumulate(sum, excess, terms, size, false);
}

static void accumulate_powers(char *sum, char *excess, gy_block terms, gy_size size) {
    accumulate(sum, excess, terms, size, true);
}

/* ---- Bands ---- */

/* Lane i of the result is the sum of the lanes of v[i]. */
INLINE vec sums_of_lanes(vec v[LANES]) {
    UNROLLED for (int left = LANES / 2; left > 0; left /= 2) {
        UNROLLED for (int i = 0; i < left; i++) {
            const vec a = v[2 * i];
            const vec b = v[2 * i + 1];
            v[i] = left >= CHUNKS ? SHUFFLE(a, b, UNZIP_EVEN) + SHUFFLE(a, b, UNZIP_ODD)
                                  : SHUFFLE(a, b, EVEN_CHUNKS) + SHUFFLE(a, b, ODD_CHUNKS);
        }
    }
    return v[0];
}

INLINE vec band_run(const char *row, const gy_band_group *group, int64_t first, int64_t end) {
    const vec *weights = (const vec *)group->weights + first * LANES;
    vec sums[LANES];
    row += first * VECTOR;
    UNROLLED for (int band = 0; band < LANES; band++) {
        sums[band] = weights[band] * load_vec(row + group->offsets[band]);
    }
    for (int64_t v = first + 1; v < end; v++) {
        weights += LANES;
        row += VECTOR;
        UNROLLED for (int band = 0; band < LANES; band++) {
            sums[band] += weights[band] * load_vec(row + group->offsets[band]);
        }
    }
    return sums_of_lanes(sums);
}

INLINE vec wide_bands(const char *row, const gy_band_group *group) {
    enum { RUN = 32 };
    vec sum = {0};
    vec excess = {0};
    for (int64_t v = 0; v < group->count; v += RUN) {
        const vec run = band_run(row, group, v, v + RUN < group->count ? v + RUN : group->count);
        if (v == 0) {
            sum = run;
        } else {
            add_compensated(&sum, &excess, run);
        }
    }
    return sum;
}

/* Several rows share each load of weights. */
INLINE void narrow_bands(gy_block to, gy_block from, const gy_band_group *group, int rows,
                         int count) {
    const int chains = rows > 2 ? 2 : GY_BAND_BINS;
    const vec *weights = group->weights;
    vec sums[4][GY_BAND_BINS];
    UNROLLED for (int r = 0; r < rows; r++) {
        clear(sums[r], chains);
    }
    from.at += group->offsets[0];
    for (int64_t bin = 0; bin < group->count; bin += GY_BAND_BINS) {
        UNROLLED for (int j = 0; j < GY_BAND_BINS; j++) {
            UNROLLED for (int r = 0; r < rows; r++) {
                sums[r][j % chains] += weights[bin + j] * ((const real *)row_of(from, r))[bin + j];
            }
        }
    }
    UNROLLED for (int r = 0; r < rows; r++) {
        const vec two = sums[r][0] + sums[r][1];
        store_some(row_of(to, r), chains == 2 ? two : two + (sums[r][2] + sums[r][3]), count);
    }
}

static void bands(gy_block to, gy_block from, const gy_band_group *groups, gy_size size) {
    for (int64_t first = 0; first < size.count; first += LANES, groups++, to.at += VECTOR) {
        const int count = (int)(size.count - first < LANES ? size.count - first : LANES);
        int64_t r = 0;
        for (; groups->is_narrow && r + 4 <= size.rows; r += 4) {
            narrow_bands(from_row(to, r), from_row(from, r), groups, 4, count);
        }
        for (; groups->is_narrow && r + 2 <= size.rows; r += 2) {
            narrow_bands(from_row(to, r), from_row(from, r), groups, 2, count);
        }
        for (; groups->is_narrow && r < size.rows; r++) {
            narrow_bands(from_row(to, r), from_row(from, r), groups, 1, count);
        }
        for (; r < size.rows; r++) {
            store_some(row_of(to, r), wide_bands(row_of(from, r), groups), count);
        }
    }
}

/* ---- Filters ---- */

/* Several vectors at once hide the latency of a sum. `count` is the reals in each. */
INLINE void filter_vectors(char *to, const char *from, const gy_taps *taps, bool is_complex,
                           int vectors, int count) {
    vec sums[8];
    clear(sums, vectors << is_complex);
    const real *values = taps->values;
    for (int64_t t = 0; t < taps->count; t++, values += 1 + is_complex) {
        const char *at = from + taps->offsets[t];
        const vec re = splat(values[0]);
        const vec im = splat(values[is_complex]);
        UNROLLED for (int v = 0; v < vectors; v++) {
            const vec x = load_some(at + v * VECTOR, count);
            sums[v] += re * x;
            if (is_complex) {
                sums[vectors + v] += im * x;
            }
        }
    }
    UNROLLED for (int v = 0; v < vectors; v++) {
        store_some(to + v * VECTOR, is_complex ? plus_i_times(sums[v], sums[vectors + v]) : sums[v],
                   count);
    }
}

/* Takes `vectors` at a time from real `i` on, and returns the first that is left. */
INLINE int64_t filter_runs(char *to, const char *from, const gy_taps *taps, bool is_complex,
                           int64_t i, int64_t reals, int vectors) {
    for (; i + vectors * LANES <= reals; i += vectors * LANES) {
        filter_vectors(to + i * REAL, from + i * REAL, taps, is_complex, vectors, LANES);
    }
    return i;
}

INLINE void filter(gy_block to, gy_block from, const gy_taps *taps, gy_size size, bool is_complex) {
    const int64_t reals = size.count << is_complex;
    for (int64_t r = 0; r < size.rows; r++) {
        int64_t i = 0;
        i = filter_runs(row_of(to, r), row_of(from, r), taps, is_complex, i, reals,
                        is_complex ? 4 : 8);
        i = filter_runs(row_of(to, r), row_of(from, r), taps, is_complex, i, reals,
                        is_complex ? 2 : 4);
        i = filter_runs(row_of(to, r), row_of(from, r), taps, is_complex, i, reals, 1);
        if (i < reals) {
            filter_vectors(row_of(to, r) + i * REAL, row_of(from, r) + i * REAL, taps, is_complex,
                           1, (int)(reals & (LANES - 1)));
        }
    }
}

static void filter_reals(gy_block to, gy_block from, const gy_taps *taps, gy_size size) {
    filter(to, from, taps, size, false);
}

static void filter_pairs(gy_block to, gy_block from, const gy_taps *taps, gy_size size) {
    filter(to, from, taps, size, true);
}

/* ---- Products of spectra ---- */

INLINE void sum_product_vectors(char *to, gy_block a, gy_block b, int64_t rows, bool adds,
                                ptrdiff_t at, int vectors, int count) {
    vec by_real[4];
    vec by_imaginary[4];
    clear(by_imaginary, vectors);
    UNROLLED for (int v = 0; v < vectors; v++) {
        by_real[v] = adds ? load_some(to + at + v * VECTOR, count) : (vec){0};
    }
    for (int64_t r = 0; r < rows; r++) {
        UNROLLED for (int v = 0; v < vectors; v++) {
            const vec x = load_some(row_of(a, r) + at + v * VECTOR, count);
            const vec y = load_some(row_of(b, r) + at + v * VECTOR, count);
            by_real[v] += x * SHUFFLE(y, y, REAL_PARTS);
            by_imaginary[v] += x * SHUFFLE(y, y, IMAGINARY_PARTS);
        }
    }
    UNROLLED for (int v = 0; v < vectors; v++) {
        store_some(to + at + v * VECTOR, plus_i_times(by_real[v], by_imaginary[v]), count);
    }
}

static void sum_products(char *to, gy_block a, gy_block b, gy_size size, bool adds) {
    const ptrdiff_t bytes = size.count * COMPLEX;
    ptrdiff_t at = 0;
    for (; at + 4 * VECTOR <= bytes; at += 4 * VECTOR) {
        sum_product_vectors(to, a, b, size.rows, adds, at, 4, LANES);
    }
    for (; at < bytes; at += VECTOR) {
        sum_product_vectors(to, a, b, size.rows, adds, at, 1,
                            bytes - at < VECTOR ? (int)((bytes - at) / REAL) : LANES);
    }
}

const gy_sum_kernels NAME(sums) = {.add = add,
                                   .add_product = {add_real_product, add_complex_product},
                                   .accumulate = {accumulate_reals, accumulate_powers},
                                   .bands = bands,
                                   .filter = {filter_reals, filter_pairs},
                                   .sum_products = sum_products};
