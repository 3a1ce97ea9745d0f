/* The long-double DFT: the plain sum for short lengths, else radix 2 or a chirp convolution.
 * The `reference` group holds the latter two to the plain sum. */
#include "reference.h"

#include <math.h>

#include "support/memory.h"

enum { LONGEST_PLAIN_SUM = 32 };

static wide exact_root(int64_t k, int64_t n) {
    const long double two_pi = 6.283185307179586476925286766559005768L;
    long double angle = two_pi * (long double)(2 * k > n ? k - n : k) / (long double)n;
    return (wide){cosl(angle), -sinl(angle)};
}

roots roots_create(int64_t n) {
    roots table = {.n = n};
    while (INT64_C(1) << (2 * table.fine_bits) < n)
        table.fine_bits++;
    int64_t size = INT64_C(1) << table.fine_bits;
    table.coarse = allocate_zeros(size, sizeof(wide));
    table.fine = allocate_zeros(size, sizeof(wide));
    for (int64_t k = 0; k < size; k++) {
        table.coarse[k] = exact_root(k * size % n, n);
        table.fine[k] = exact_root(k, n);
    }
    return table;
}

void roots_destroy(roots *table) {
    free(table->coarse);
    free(table->fine);
    *table = (roots){0};
}

wide reference_bin(const roots *table, const wide *x, int64_t count, int64_t k) {
    wide sum = {0, 0};
    for (int64_t j = 0; j < count; j++)
        sum = wide_add(sum, wide_multiply(x[j], root(table, j * k)));
    return sum;
}

/* exp(-2 pi i k/n) for k < n/2 and a power of two n. Kept for the whole run. */
static const wide *twiddles(int64_t n) {
    static wide *by_log2[64];
    wide **kept = &by_log2[__builtin_ctzll((uint64_t)n)];
    if (!*kept) {
        roots table = roots_create(n);
        *kept = allocate_zeros(n / 2, sizeof(wide));
        for (int64_t k = 0; k < n / 2; k++)
            (*kept)[k] = root(&table, k);
        roots_destroy(&table);
    }
    return *kept;
}

/* The forward transform of a power of two, with its bins in bit-reversed order. */
static void to_reversed(wide *x, int64_t n) {
    const wide *w = twiddles(n);
    int64_t half = n / 2;
    for (int64_t k = 0; k < half; k++) {
        wide a = x[k], b = x[k + half];
        x[k] = wide_add(a, b);
        x[k + half] = wide_multiply(wide_subtract(a, b), w[k]);
    }
    if (half > 1) {
        to_reversed(x, half);
        to_reversed(x + half, half);
    }
}

/* Undoes to_reversed, but for a factor of n. */
static void from_reversed(wide *x, int64_t n) {
    const wide *w = twiddles(n);
    int64_t half = n / 2;
    if (half > 1) {
        from_reversed(x, half);
        from_reversed(x + half, half);
    }
    for (int64_t k = 0; k < half; k++) {
        wide a = x[k], b = wide_multiply(x[k + half], wide_conjugate(w[k]));
        x[k] = wide_add(a, b);
        x[k + half] = wide_subtract(a, b);
    }
}

/* What all the lines of one axis share. */
typedef struct axis {
    int64_t n, stride;
    int64_t padded; /* the length of `work` and `filter` */
    wide *work;
    wide *factors; /* the roots for a plain sum, the chirp for a convolution */
    wide *filter;
} axis;

static void line_by_sum(const axis *a, wide *x) {
    for (int64_t k = 0; k < a->n; k++) {
        wide sum = {0, 0};
        for (int64_t j = 0; j < a->n; j++)
            sum = wide_add(sum, wide_multiply(x[j * a->stride], a->factors[j * k % a->n]));
        a->work[k] = sum;
    }
    for (int64_t k = 0; k < a->n; k++)
        x[k * a->stride] = a->work[k];
}

static void line_by_radix2(const axis *a, wide *x) {
    for (int64_t j = 0; j < a->n; j++)
        a->work[j] = x[j * a->stride];
    to_reversed(a->work, a->n);
    for (int64_t k = 0; k < a->n; k++) {
        int64_t reversed = 0;
        for (int64_t bit = 1; bit < a->n; bit *= 2)
            reversed = 2 * reversed + ((k & bit) != 0);
        x[k * a->stride] = a->work[reversed];
    }
}

/* With c[j] = exp(-pi i j^2/n), X[k] = c[k] * the sum of x[j] c[j] conj(c[k - j]). */
static void line_by_chirp(const axis *a, wide *x) {
    for (int64_t j = 0; j < a->padded; j++)
        a->work[j] = j < a->n ? wide_multiply(x[j * a->stride], a->factors[j]) : (wide){0, 0};
    to_reversed(a->work, a->padded);
    for (int64_t k = 0; k < a->padded; k++)
        a->work[k] = wide_multiply(a->work[k], a->filter[k]);
    from_reversed(a->work, a->padded);
    for (int64_t k = 0; k < a->n; k++)
        x[k * a->stride] = wide_multiply(a->work[k], a->factors[k]);
}

static void prepare_chirp(axis *a) {
    for (a->padded = 2; a->padded < 2 * a->n - 1;)
        a->padded *= 2;
    a->filter = allocate_zeros(a->padded, sizeof(wide));
    roots table = roots_create(2 * a->n);
    long double scale = 1.0L / (long double)a->padded;
    for (int64_t j = 0; j < a->n; j++) {
        wide c = a->factors[j] = root(&table, j * j);
        a->filter[j] = a->filter[j ? a->padded - j : 0] = (wide){scale * c.re, -scale * c.im};
    }
    roots_destroy(&table);
    to_reversed(a->filter, a->padded);
}

void reference_transform(wide *data, int64_t outer, int64_t n, int64_t inner) {
    if (n <= 1)
        return;
    axis a = {.n = n, .stride = inner, .padded = n, .factors = allocate_zeros(n, sizeof(wide))};
    void (*transform_line)(const axis *, wide *) = line_by_radix2;
    bool power_of_two = (n & (n - 1)) == 0;
    if (!power_of_two && n <= LONGEST_PLAIN_SUM) {
        transform_line = line_by_sum;
        for (int64_t k = 0; k < n; k++)
            a.factors[k] = exact_root(k, n);
    } else if (!power_of_two) {
        transform_line = line_by_chirp;
        prepare_chirp(&a);
    }
    a.work = allocate_zeros(a.padded, sizeof(wide));
    for (int64_t o = 0; o < outer; o++)
        for (int64_t i = 0; i < inner; i++)
            transform_line(&a, data + o * n * inner + i);
    free(a.work);
    free(a.factors);
    free(a.filter);
}
