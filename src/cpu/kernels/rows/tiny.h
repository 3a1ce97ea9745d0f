/* Rows that are one butterfly, with one number in a vector: y[k] = s sum_t x[t] w_r^(tk). The table
 * is a vector of s. The includer sets the direction, as for small.h. */
#include "cpu/kernels/interleaved_math.h"
#include "cpu/kernels/rows/rows.h"

typedef struct operands {
    const char *in;
    char *out;
    vec scale;
} operands;

/* A complex float moves as one double. */
typedef double loose_double __attribute__((aligned(GY_BITS / 8)));
typedef double doubles __attribute__((vector_size(GY_VECTOR_BYTES)));

INLINE cvec load(const operands *p, int leg) {
    const char *from = p->in + leg * COMPLEX;
    return GY_BITS == 64 ? load_vec(from) : (vec)(doubles){*(const loose_double *)from};
}

INLINE void store(const operands *p, int leg, cvec z) {
    if (GY_BITS == 64) {
        store_vec(p->out + leg * COMPLEX, z * p->scale);
    } else {
        *(loose_double *)(p->out + leg * COMPLEX) = ((doubles)(z * p->scale))[0];
    }
}

#include "butterflies.h"

#define DEFINE_TINY(radix, operations, products)                                                   \
    DEFINE_ROWS(tiny_##radix, butterfly_##radix(&(operands){in, out, *(const vec *)rows->table}))
#define LIST_TINY(radix, operations, products) {radix, CHUNKS == 1 ? tiny_##radix : NULL, {radix}},
GY_RADICES(DEFINE_TINY)
