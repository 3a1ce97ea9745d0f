/* Fills each table once, as the kernels that read it are printed. */
#include "gpu/emit/tables.h"

#include <stdlib.h>
#include <string.h>

#include "gpu/emit/sweep.h"

enum { TABLE_ALIGNMENT = 128 };

typedef struct table {
    int64_t offset, count;
    void *fresh; /* if it is new; to be filled at once, since the next one may move it */
} table;

/* A table of `count` complex numbers, unless the memo has one at least as long. */
static table find_table(gy_gpu_tables *tables, void **memo, int64_t count) {
    const table *known = *memo;
    if (known && known->count >= count) {
        return *known;
    }
    const size_t start = tables->bytes;
    const size_t bytes = (size_t)(count * tables->host->complex_size);
    tables->bytes += (bytes + TABLE_ALIGNMENT - 1) / TABLE_ALIGNMENT * TABLE_ALIGNMENT;
    if (tables->bytes > tables->capacity) {
        tables->capacity = tables->bytes + start;
        void *larger = realloc(tables->data, tables->capacity);
        if (!larger) {
            gy_lack_memory(tables->host, tables->bytes);
        }
        tables->data = larger;
    }
    table t = {.offset = (int64_t)start / tables->host->real_size, .count = count};
    *memo = memcpy(gy_temporary(tables->host, sizeof t), &t, sizeof t);
    t.fresh = memset((char *)tables->data + start, 0, tables->bytes - start);
    return t;
}

void gy_gpu_start_tables(gy_gpu_tables *tables, gy_tables *host) {
    *tables = (gy_gpu_tables){.host = host};
    find_table(tables, &(void *){NULL}, 1);
}

int64_t gy_gpu_new_table(gy_gpu_tables *tables, int64_t bytes, void **table_data) {
    const table t = find_table(tables, &(void *){NULL}, bytes / tables->host->complex_size + 1);
    *table_data = t.fresh;
    return t.offset;
}

int64_t gy_gpu_copied_table(gy_gpu_tables *tables, const void *reals, int64_t count) {
    void *copy = NULL;
    const int64_t offset = gy_gpu_new_table(tables, count * tables->host->real_size, &copy);
    memcpy(copy, reals, (size_t)(count * tables->host->real_size));
    return offset;
}

/* w^(p k) for each leg k from 1 on, and each p. */
int64_t gy_gpu_twiddle_table(gy_gpu_tables *tables, int64_t length, int radix) {
    static char kind;
    const gy_key key = {.kind = &kind, .numbers = {length, radix}};
    const table t = find_table(tables, gy_memo(tables->host, key), length);
    const gy_roots *roots = gy_roots_of(tables->host, length);
    const int64_t count = length / radix;
    for (int64_t k = 1; t.fresh && k < radix; k++) {
        for (int64_t p = 0; p < count; p++) {
            gy_set_complex(tables->host, t.fresh, (k - 1) * count + p, gy_root(roots, p * k, -1));
        }
    }
    return t.offset;
}

/* Cosines and sines as the A fragments of the tile primitive: for each tile, register and lane. */
int64_t gy_gpu_matrix_table(gy_gpu_tables *tables, int radix) {
    static char kind;
    const gy_key key = {.kind = &kind, .numbers = {radix}};
    const int64_t size = radix / 2 + 1;
    const int64_t down = (size + GY_TILE_ROWS - 1) / GY_TILE_ROWS;
    const int64_t along = (size + GY_TILE_DEPTH - 1) / GY_TILE_DEPTH;
    const table t = find_table(tables, gy_memo(tables->host, key), down * along * 4 * GY_WARP);
    const gy_roots *roots = gy_roots_of(tables->host, radix);
    for (int64_t i = 0; t.fresh && i < t.count; i++) {
        const int64_t lane = i % GY_WARP;
        const int64_t part = i / GY_WARP % 4;
        const int64_t tile = i / GY_WARP / 4;
        const int64_t k = tile / along * GY_TILE_ROWS + lane / 4 + part % 2 * 8;
        const int64_t j = tile % along * GY_TILE_DEPTH + lane % 4 + part / 2 * 4;
        if (k < size && j < size) {
            gy_set_complex(tables->host, t.fresh, i, gy_root(roots, j * k % radix, 1));
        }
    }
    return t.offset;
}

int64_t gy_gpu_factor_table(gy_gpu_tables *tables, const gy_factors *factors, int64_t count) {
    static char kind;
    const table t =
        find_table(tables, gy_memo(tables->host, gy_factors_key(&kind, factors, 0)), count);
    gy_factor_cursor at = gy_first_factor(tables->host, factors, false);
    for (int64_t i = 0; t.fresh && i < count; i++) {
        gy_set_complex(tables->host, t.fresh, i, gy_next_factor(&at));
    }
    return t.offset;
}

int64_t gy_gpu_power_table(gy_gpu_tables *tables, int64_t prime) {
    static char kind;
    const gy_key key = {.kind = &kind, .numbers = {prime}};
    const table t = find_table(tables, gy_memo(tables->host, key), prime / 2);
    if (t.fresh) {
        memcpy(t.fresh, gy_generator_powers(tables->host, prime),
               (size_t)(prime - 1) * sizeof(uint32_t));
    }
    return t.offset;
}

int64_t gy_gpu_spectrum_table(gy_gpu_tables *tables, const gy_step *step) {
    static char kind;
    const gy_key key = gy_spectrum_key(&kind, step, 1);
    const table t = find_table(tables, gy_memo(tables->host, key), step->transform.n);
    if (t.fresh) {
        gy_fill_spectrum(tables->host, step, t.fresh, 1);
    }
    return t.offset;
}
