/* Fills the one buffer that holds all of a GPU plan's tables. Every table is for the forward
 * direction. */
#include <stdlib.h>
#include <string.h>

#include "cpu/spectrum.h"
#include "gpu/kernel.h"

enum { TABLE_ALIGNMENT = 128 };

/* A table that is new is to be filled at once, since the next one may move it. */
static void *find_table(gy_gpu_builder *g, gy_key key, int64_t reals, int64_t *offset) {
    void **known = gy_memo(&g->host, key);
    if (*known) {
        *offset = *(int64_t *)*known;
        return NULL;
    }
    gy_gpu_plan *plan = g->plan;
    const size_t start = plan->table_bytes;
    const size_t bytes = (size_t)(reals * g->host.real_size);
    const size_t end = start + (bytes + TABLE_ALIGNMENT - 1) / TABLE_ALIGNMENT * TABLE_ALIGNMENT;
    if (end > g->table_capacity) {
        void *larger = realloc(plan->tables, end + start);
        if (!larger) {
            longjmp(g->host.out_of_memory, 1);
        }
        plan->tables = larger;
        g->table_capacity = end + start;
    }
    plan->table_bytes = end;
    *offset = (int64_t)start / g->host.real_size;
    *known = memcpy(gy_temporary(&g->host, sizeof *offset), offset, sizeof *offset);
    return memset((char *)plan->tables + start, 0, end - start);
}

/* w^(p k) for each leg k from 1 on, and each p. */
static int64_t twiddle_table(gy_gpu_builder *g, int64_t length, int radix) {
    static char kind;
    const int64_t count = length / radix;
    int64_t offset = 0;
    void *table = find_table(g, (gy_key){&kind, NULL, {length, radix}, 0}, 2 * length, &offset);
    const gy_roots *roots = table ? gy_roots_of(&g->host, length) : NULL;
    for (int64_t k = 1; table && k < radix; k++) {
        for (int64_t p = 0; p < count; p++) {
            gy_set_complex(&g->host, table, (k - 1) * count + p, gy_root(roots, p * k, -1));
        }
    }
    return offset;
}

/* Cosines and sines as the A fragments of the tile primitive: for each tile, register and lane. */
static int64_t matrix_table(gy_gpu_builder *g, int radix) {
    static char kind;
    const int64_t size = radix / 2 + 1;
    const int64_t down = (size + GY_TILE_ROWS - 1) / GY_TILE_ROWS;
    const int64_t along = (size + GY_TILE_DEPTH - 1) / GY_TILE_DEPTH;
    const int64_t count = down * along * 4 * GY_WARP;
    int64_t offset = 0;
    void *table = find_table(g, (gy_key){&kind, NULL, {radix}, 0}, 2 * count, &offset);
    const gy_roots *roots = table ? gy_roots_of(&g->host, radix) : NULL;
    for (int64_t i = 0; table && i < count; i++) {
        const int64_t lane = i % GY_WARP;
        const int64_t part = i / GY_WARP % 4;
        const int64_t tile = i / GY_WARP / 4;
        const int64_t k = tile / along * GY_TILE_ROWS + lane / 4 + part % 2 * 8;
        const int64_t j = tile % along * GY_TILE_DEPTH + lane % 4 + part / 2 * 4;
        if (k < size && j < size) {
            gy_set_complex(&g->host, table, i, gy_root(roots, j * k % radix, 1));
        }
    }
    return offset;
}

void gy_add_pass_tables(gy_gpu_builder *g, gy_shape *shape) {
    int64_t length = shape->length / shape->rows;
    for (int i = 0; i < shape->pass_count; i++) {
        gy_gpu_pass *pass = &shape->passes[i];
        length = i == shape->row_passes ? shape->rows : length;
        pass->twiddles = length > pass->radix ? twiddle_table(g, length, pass->radix) : 0;
        pass->matrix = pass->is_matrix ? matrix_table(g, pass->radix) : 0;
        length /= pass->radix;
    }
}

static int64_t root_powers(gy_gpu_builder *g, int64_t order, gy_index_run powers, int64_t count) {
    static char kind;
    int64_t offset = 0;
    const gy_key key = {&kind, NULL, {order, powers.first, powers.step, count}, 0};
    void *table = find_table(g, key, 2 * count, &offset);
    const gy_roots *roots = table ? gy_roots_of(&g->host, order) : NULL;
    for (int64_t i = 0; table && i < count; i++) {
        gy_set_complex(&g->host, table, i, gy_root(roots, powers.first + i * powers.step, -1));
    }
    return offset;
}

gy_root_tables gy_add_root_run(gy_gpu_builder *g, int64_t order, gy_index_run powers, int64_t count,
                               bool in_one) {
    const int width = 64 - __builtin_clzll((unsigned long long)count);
    const int bits = in_one ? 0 : width / 2;
    const gy_index_run coarse_powers = {powers.first, powers.step << bits};
    const int64_t coarse = root_powers(g, order, coarse_powers, ((count - 1) >> bits) + 1);
    const int64_t fine =
        bits ? root_powers(g, order, (gy_index_run){0, powers.step}, INT64_C(1) << bits) : 0;
    return (gy_root_tables){order, bits, coarse, fine};
}

gy_root_tables gy_add_root_tables(gy_gpu_builder *g, int64_t order, bool in_one) {
    return gy_add_root_run(g, order, (gy_index_run){0, 1}, order, in_one);
}

static int64_t chirp_table(gy_gpu_builder *g, int64_t n) {
    static char kind;
    int64_t offset = 0;
    void *table = find_table(g, (gy_key){&kind, NULL, {n}, 0}, 2 * n, &offset);
    gy_chirp chirp = gy_chirp_start(&g->host, n, 1);
    for (int64_t j = 0; table && j < n; j++) {
        gy_set_complex(&g->host, table, j, gy_chirp_next(&chirp));
    }
    return offset;
}

/* As 32-bit integers, in the place of reals. */
static int64_t power_table(gy_gpu_builder *g, int64_t p) {
    static char kind;
    int64_t offset = 0;
    void *table = find_table(g, (gy_key){&kind, NULL, {p}, 0}, p, &offset);
    if (table) {
        gy_generator_powers(p, table);
    }
    return offset;
}

int64_t gy_add_convolution_tables(gy_gpu_builder *g, gy_end ends[2], int64_t length,
                                  int64_t terms) {
    static char kind;
    const int64_t n = ends->n;
    const bool is_rader = ends->convolution == GY_BY_RADER;
    ends[0].convolution_table = ends[1].convolution_table =
        is_rader ? power_table(g, n) : chirp_table(g, n);
    int64_t offset = 0;
    void *table =
        find_table(g, (gy_key){&kind, NULL, {n, length, terms, is_rader}, 0}, 2 * length, &offset);
    if (table && is_rader) {
        const void *powers = (char *)g->plan->tables + ends->convolution_table * g->host.real_size;
        gy_rader_sequence(&g->host, table, length, n, powers, -1);
    } else if (table) {
        gy_bluestein_sequence(&g->host, table, length, n, terms, -1);
    }
    if (table) {
        gy_compute_spectrum(&g->host, table, length, 1);
    }
    return offset;
}
