/* Aligned arrays. */
#include "base/memory.h"
#include "precision.h"

/* Programs compare fftw_alignment_of with 0 for arrays from malloc, so it keeps FFTW's modulus. */
enum { FFTW_ALIGNMENT_BYTES = 16 };

/* Not gyre_alloc: programs hand these arrays to free and realloc, which FFTW on Unix lets pass. */
static void *allocate(size_t count, size_t element_bytes) {
    size_t bytes = 0;
    return __builtin_mul_overflow(count, element_bytes, &bytes) ? NULL : gy_alloc_plain(bytes);
}

void *X(malloc)(size_t bytes) {
    return allocate(bytes, 1);
}

real *X(alloc_real)(size_t count) {
    return allocate(count, sizeof(real));
}

pair *X(alloc_complex)(size_t count) {
    return allocate(count, sizeof(pair));
}

void X(free)(void *memory) {
    gy_free(memory);
}

int X(alignment_of)(real *array) {
    return (int)((uintptr_t)array % FFTW_ALIGNMENT_BYTES);
}
