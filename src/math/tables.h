/* The making of one plan's tables: their memory, their precision, and what is already known. */
#ifndef GYRE_MATH_TABLES_H
#define GYRE_MATH_TABLES_H

#include <setjmp.h>

#include "base/arena.h"
#include "base/shared.h"
#include "math/reals.h"
#include "math/roots.h"

/* Transforms n interleaved numbers in host memory forward, in place, times `scale`. */
typedef gyre_status (*gy_host_transform)(gyre_precision precision, void *data, int64_t n,
                                         double scale);

enum { GY_MEMO_BUCKETS = 256 };

/* The shared tables that a plan uses. The list lies in its kept memory. */
typedef struct gy_shared_tables {
    struct gy_use *list;
    size_t bytes;
} gy_shared_tables;

typedef struct gy_tables {
    gyre_precision precision;
    ptrdiff_t real_size, complex_size;
    gy_host_transform host_transform;
    gy_arena kept, temporary;
    gy_shared_tables shared;
    struct gy_memo_entry *memo[GY_MEMO_BUCKETS];
    gyre_status status;
    jmp_buf escape; /* so that no planning function needs a failure path */
} gy_tables;

/* Calls `plan`. On success, the memory that it kept is the caller's to free. */
gyre_status gy_make_tables(gyre_precision precision, gy_host_transform host_transform,
                           void (*plan)(gy_tables *tables, void *argument), void *argument,
                           gy_arena *kept);

/* These end gy_make_tables: with a failure that is recorded, and for want of `bytes` more. */
_Noreturn void gy_abandon(gy_tables *tables, gyre_status status);
_Noreturn void gy_lack_memory(gy_tables *tables, size_t bytes);

/* Narrows the size of a table or of scratch, or ends gy_make_tables if it is past GY_MAX_BYTES. The
 * second rounds it up to GY_ALIGNMENT. */
ptrdiff_t gy_checked_size(gy_tables *tables, uint64_t bytes);
ptrdiff_t gy_aligned_size(gy_tables *tables, uint64_t bytes);

void *gy_keep(gy_tables *tables, uint64_t bytes); /* lives as long as the plan */
void *gy_temporary(gy_tables *tables, uint64_t bytes);

/* A slot for a result, NULL at first. */
void **gy_memo(gy_tables *tables, gy_key key);

/* Finds or makes a table that depends on the key and the precision alone, and that live plans
 * therefore share. Returns whether the caller must fill it. */
bool gy_new_table(gy_tables *tables, gy_key key, int64_t bytes, void **table);

/* For a plan that has kept its tables' `shared`, before it frees its memory. */
void gy_release_tables(gy_shared_tables shared);

const gy_roots *gy_roots_of(gy_tables *tables, int64_t order);

/* The numbers scale w^(first + step j) for j < count, with w = exp(sign 2 pi i / order). The step
 * is not negative, and all powers are below the order. */
typedef struct gy_root_run {
    const gy_roots *roots;
    int64_t first, step, count;
    int sign;
    double scale;
} gy_root_run;

/* Writes their real parts `pitch` apart from `index` on, and each imaginary part `gap` later. */
void gy_set_roots(const gy_tables *tables, void *table, int64_t index, int64_t pitch, int64_t gap,
                  const gy_root_run *run);

/* g^j modulo a prime p, for a generator g and j < p - 1. Temporary. */
const uint32_t *gy_generator_powers(gy_tables *tables, int64_t p);

static inline void gy_set_real(const gy_tables *tables, void *table, int64_t index, double value) {
    gy_write_real(tables->precision, table, index, value);
}

static inline void gy_set_complex(const gy_tables *tables, void *table, int64_t index,
                                  gy_complex z) {
    gy_set_real(tables, table, 2 * index, z.re);
    gy_set_real(tables, table, 2 * index + 1, z.im);
}

#endif
