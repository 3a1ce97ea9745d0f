/* All tables of a plan, in one block of memory. */
#ifndef GYRE_GPU_EMIT_TABLES_H
#define GYRE_GPU_EMIT_TABLES_H

#include "plan/step.h"

/* The tile primitive multiplies 16 by 8 with 8 by 8. */
enum { GY_TILE_ROWS = 16, GY_TILE_DEPTH = 8 };

typedef struct gy_gpu_tables {
    gy_tables *host;
    void *data; /* from malloc */
    size_t bytes, capacity;
} gy_gpu_tables;

/* Leaves them with a few bytes, since no device has an empty buffer. */
void gy_gpu_start_tables(gy_gpu_tables *tables, gy_tables *host);

/* These return offsets in reals. The first gives zeros, to be filled before the next table is made.
 */
int64_t gy_gpu_new_table(gy_gpu_tables *tables, int64_t bytes, void **table_data);
int64_t gy_gpu_copied_table(gy_gpu_tables *tables, const void *reals, int64_t count);
int64_t gy_gpu_twiddle_table(gy_gpu_tables *tables, int64_t length, int radix);
int64_t gy_gpu_matrix_table(gy_gpu_tables *tables, int radix);
int64_t gy_gpu_factor_table(gy_gpu_tables *tables, const gy_factors *factors, int64_t count);
int64_t gy_gpu_power_table(gy_gpu_tables *tables, int64_t prime); /* of 32-bit integers */
int64_t gy_gpu_spectrum_table(gy_gpu_tables *tables, const gy_step *step);

#endif
