/* Chooses a kernel's radices, and how many lines and threads a group has. */
#include <math.h>

#include "core/factor.h"
#include "gpu/kernel.h"

enum {
    USUAL_THREADS = 256,
    MOST_THREADS = 512,  /* leaves each thread 128 registers */
    THREAD_BYTES = 256,  /* of numbers that a thread can hold across a barrier without spilling */
    SECTOR_BYTES = 32,   /* the least that memory delivers */
    SEGMENT_BYTES = 128, /* what a warp gets at once */
    LARGEST_COMPOSITE = 16,
    MATRIX_COMPOSITE = 62 /* fills two tiles of outputs */
};

static int largest_prime(const gy_gpu_builder *g) {
    if (g->algorithm == GYRE_ALGORITHM_MATRIX) {
        return GY_MAX_MATRIX_RADIX;
    }
    return g->host.precision == GYRE_F32 ? 19 : 13;
}

bool gy_has_passes(const gy_gpu_builder *g, int64_t n) {
    return gy_largest_prime_factor(n) <= largest_prime(g);
}

/* Each pass costs an exchange through shared memory, so: the fewest passes, then the most even
 * ones. Returns that cost, with radices up to `limit` in falling order. */
static double best_radices(const gy_gpu_builder *g, int n, int limit, int *radices, int room) {
    const int composite =
        g->algorithm == GYRE_ALGORITHM_MATRIX ? MATRIX_COMPOSITE : LARGEST_COMPOSITE;
    double best = n == 1 ? 0 : INFINITY;
    radices[0] = 0;
    for (int radix = n < limit ? n : limit; radix > 1 && room > 1; radix--) {
        if (n % radix || (radix > composite && !gy_is_prime(radix))) {
            continue;
        }
        /* No split into this many smaller radices can win. */
        if (1000 * log(n) / log(radix) - 1 > best) {
            break;
        }
        int rest[GY_GPU_MAX_PASSES];
        const double cost = 1000 + radix + best_radices(g, n / radix, radix, rest, room - 1);
        if (cost < best) {
            best = cost;
            radices[0] = radix;
            for (int i = 0; (radices[i + 1] = rest[i]) != 0; i++) {
            }
        }
    }
    return best;
}

static void add_passes(const gy_gpu_builder *g, int n, gy_shape *shape) {
    int radices[GY_GPU_MAX_PASSES];
    const int limit = largest_prime(g) > LARGEST_COMPOSITE ? largest_prime(g) : LARGEST_COMPOSITE;
    best_radices(g, n, limit, radices, GY_GPU_MAX_PASSES / 2);
    for (const int *radix = radices; *radix; radix++) {
        shape->passes[shape->pass_count++] = (gy_gpu_pass){*radix, shape->has_matrices, 0, 0};
    }
}

static int divided_up(int a, int b) {
    return (a + b - 1) / b;
}

/* Sets the threads for `lines` lines, and says whether registers and shared memory suffice. */
static bool fits(const gy_gpu_builder *g, int lines, gy_shape *shape) {
    const int size = (int)g->host.complex_size;
    const int numbers = lines * shape->length;
    const int most = g->limits.max_threads < MOST_THREADS ? g->limits.max_threads : MOST_THREADS;
    int per_thread = 8;
    for (int i = 0; i < shape->pass_count && !shape->has_matrices; i++) {
        per_thread = shape->passes[i].radix > per_thread ? shape->passes[i].radix : per_thread;
    }
    const int threads = divided_up(numbers, per_thread * GY_WARP) * GY_WARP;
    shape->lines = lines;
    shape->threads = threads < most ? threads : most / GY_WARP * GY_WARP;
    shape->pitch = (shape->length + (shape->length - 1) / gy_bank_numbers(g)) | 1;
    shape->shared_bytes = lines * shape->pitch * size;
    if (shape->has_matrices) {
        shape->shared_bytes *= 2; /* a product cannot work in place */
    }
    for (int i = 0; i < shape->pass_count && !shape->has_matrices; i++) {
        const int radix = shape->passes[i].radix;
        const int rounds = divided_up(numbers / radix, shape->threads);
        if (rounds > 1 && rounds * radix * size > THREAD_BYTES) {
            return false;
        }
    }
    return shape->shared_bytes <= g->limits.shared_bytes;
}

bool gy_find_shape(const gy_gpu_builder *g, int64_t rows, int64_t n, bool across, gy_shape *shape) {
    const int size = (int)g->host.complex_size;
    if (n > g->limits.shared_bytes / size / rows || !gy_has_passes(g, rows * n)) {
        return false;
    }
    *shape = (gy_shape){.length = (int)(rows * n),
                        .rows = (int)rows,
                        .has_matrices = g->algorithm == GYRE_ALGORITHM_MATRIX && rows * n > 1};
    add_passes(g, (int)n, shape);
    shape->row_passes = shape->pass_count;
    add_passes(g, (int)rows, shape);

    /* Small groups let several share a multiprocessor, so that one computes while another waits. */
    const int numbers = USUAL_THREADS * (shape->length < 8 ? shape->length : 8);
    const int least = across ? SECTOR_BYTES / size : 1;
    int lines = across ? SEGMENT_BYTES / size : 1;
    while (2 * lines * shape->length <= numbers) {
        lines *= 2;
    }
    for (; lines >= least; lines /= 2) {
        const bool leaves_room = 2 * lines * shape->length * size <= g->limits.shared_bytes;
        if ((leaves_room || lines <= 2 * least) && fits(g, lines, shape)) {
            return true;
        }
    }
    return false;
}
