/* Small services for the whole benchmark: memory, the clock, random numbers and medians. */
#include "support.h"

#include <err.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>

#include "base/threads.h"

void require(gyre_status status) {
    if (status != GYRE_OK)
        errx(EXIT_FAILURE, "%s", gyre_last_error());
}

void *resize_array(void *array, size_t count, size_t element_bytes) {
    errno = ENOMEM;
    void *resized = count <= SIZE_MAX / element_bytes
                        ? realloc(array, (count ? count : 1) * element_bytes)
                        : NULL;
    if (!resized)
        err(EXIT_FAILURE, "cannot allocate %zu elements of %zu bytes", count, element_bytes);
    return resized;
}

double seconds_now(void) {
    return 1e-9 * (double)gy_nanoseconds();
}

/* Knuth's 64-bit congruential generator, so that a seed means the same on every system. */
double random_fraction(uint64_t *state) {
    *state = *state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (double)(int64_t)(*state >> 11) * 0x1p-53;
}

int64_t random_size(uint64_t *state, int64_t low, int64_t high) {
    double span = (double)(high + 1) / (double)low;
    int64_t size = (int64_t)((double)low * pow(span, random_fraction(state)));
    return size < high ? size : high;
}

static int ascending(const void *left, const void *right) {
    double a = *(const double *)left;
    double b = *(const double *)right;
    return (a > b) - (a < b);
}

double median(double *values, size_t count) {
    qsort(values, count, sizeof *values, ascending);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

int64_t largest_prime_factor(int64_t n) {
    for (int64_t factor = 2; factor * factor <= n; factor++)
        while (n > factor && n % factor == 0)
            n /= factor;
    return n;
}

int64_t read_count(const char **text, int64_t limit) {
    char *end = NULL;
    long long count = strtoll(*text, &end, 10);
    *text = end;
    return count >= 1 && count <= limit ? count : 0;
}
