/* What all row kernels share: the loop over rows. */
#ifndef GYRE_CPU_KERNELS_ROWS_ROWS_H
#define GYRE_CPU_KERNELS_ROWS_ROWS_H

#include "cpu/isa/vector.h"
#include "cpu/row_kernels.h"
#include "radices.h"

/* `body` sees `rows`, `in`, `out` and `work`. */
#define DEFINE_ROWS(name, body)                                                                    \
    static __attribute__((unused)) gyre_status name(                                               \
        const void *arguments, const char *in, char *out, char *work __attribute__((unused))) {    \
        const gy_rows_args *rows = arguments;                                                      \
        for (int64_t left = rows->count;; in += rows->src_step, out += rows->dst_step) {           \
            body;                                                                                  \
            if (__builtin_expect(--left == 0, 1)) {                                                \
                return GYRE_OK;                                                                    \
            }                                                                                      \
        }                                                                                          \
    }

INLINE void prefetch_bytes(const char *from, ptrdiff_t bytes) {
    UNROLLED for (ptrdiff_t line = 0; line < bytes; line += GY_CACHE_LINE) {
        __builtin_prefetch(from + line, 0, 2);
    }
}

/* Of a later row. */
INLINE void prefetch_row(const gy_rows_args *rows, const char *in, const char *out,
                         ptrdiff_t bytes) {
    if (__builtin_expect(rows->src_ahead != 0, 0)) {
        prefetch_bytes(in + rows->src_ahead, bytes);
        prefetch_bytes(out + rows->dst_ahead, bytes);
    }
}

#endif
