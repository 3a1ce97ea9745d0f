/* Chooses a sweep's radices, and how many lines and threads a group has. */
#include "gpu/plan/shape.h"

#include <math.h>

#include "math/factor.h"
#include "plan/algorithm.h"

enum {
    USUAL_THREADS = 256,
    MOST_THREADS = 512, /* leaves each thread 128 registers */
    THREAD_BYTES = 256, /* of numbers that a thread can hold across a barrier without spilling */
    SECTOR_BYTES = 32,  /* the least that memory delivers */
    WARP_BYTES = 128,   /* what a warp gets at once, from memory or from all banks */
    LARGEST_COMPOSITE = 16,
    MATRIX_COMPOSITE = 62 /* fills two tiles of outputs */
};

static int largest_prime(const gy_batch *b) {
    if (b->algorithm == GYRE_ALGORITHM_MATRIX) {
        return GY_MAX_MATRIX_RADIX;
    }
    return b->emitter->tables.host->precision == GYRE_F32 ? 19 : 13;
}

bool gy_gpu_has_passes(const gy_batch *b, int64_t n) {
    return gy_largest_prime_factor(n) <= largest_prime(b);
}

/* Each pass costs an exchange through shared memory, so: the fewest passes, then the most even
 * ones. Returns that cost, with radices up to `limit` in falling order. */
static double best_radices(const gy_batch *b, int n, int limit, int *radices, int room) {
    const int composite =
        b->algorithm == GYRE_ALGORITHM_MATRIX ? MATRIX_COMPOSITE : LARGEST_COMPOSITE;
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
        const double cost = 1000 + radix + best_radices(b, n / radix, radix, rest, room - 1);
        if (cost < best) {
            best = cost;
            radices[0] = radix;
            for (int i = 0; (radices[i + 1] = rest[i]) != 0; i++) {
            }
        }
    }
    return best;
}

static void add_passes(const gy_batch *b, int n, gy_gpu_shape *shape) {
    int radices[GY_GPU_MAX_PASSES];
    const int limit = largest_prime(b) > LARGEST_COMPOSITE ? largest_prime(b) : LARGEST_COMPOSITE;
    best_radices(b, n, limit, radices, GY_GPU_MAX_PASSES / 2);
    for (const int *radix = radices; *radix; radix++) {
        shape->radices[shape->pass_count++] = *radix;
    }
}

static int divided_up(int a, int b) {
    return (a + b - 1) / b;
}

/* Sets the threads for `lines` lines, and says whether registers and shared memory suffice. */
static bool fits(const gy_batch *b, int lines, gy_gpu_shape *shape) {
    const int size = (int)b->emitter->tables.host->complex_size;
    const int numbers = lines * shape->length;
    const gy_gpu_limits *limits = &b->emitter->limits;
    const int most = limits->max_threads < MOST_THREADS ? limits->max_threads : MOST_THREADS;
    int per_thread = 8;
    for (int i = 0; i < shape->pass_count && !shape->has_matrices; i++) {
        per_thread = shape->radices[i] > per_thread ? shape->radices[i] : per_thread;
    }
    const int threads = divided_up(numbers, per_thread * GY_WARP) * GY_WARP;
    shape->lines = lines;
    shape->threads = threads < most ? threads : most / GY_WARP * GY_WARP;
    shape->pitch = (shape->length + (shape->length - 1) / shape->bank) | 1;
    shape->shared_bytes = lines * shape->pitch * size;
    if (shape->has_matrices) {
        shape->shared_bytes *= 2; /* matrices cannot work in place */
    }
    for (int i = 0; i < shape->pass_count && !shape->has_matrices; i++) {
        const int radix = shape->radices[i];
        const int rounds = divided_up(numbers / radix, shape->threads);
        if (rounds > 1 && rounds * radix * size > THREAD_BYTES) {
            return false;
        }
    }
    return shape->shared_bytes <= limits->shared_bytes;
}

bool gy_gpu_find_shape(const gy_batch *b, int64_t rows, int64_t n, bool across,
                       gy_gpu_shape *shape) {
    const int size = (int)b->emitter->tables.host->complex_size;
    const int shared_bytes = b->emitter->limits.shared_bytes;
    if (n > shared_bytes / size / rows || !gy_gpu_has_passes(b, rows * n)) {
        return false;
    }
    *shape = (gy_gpu_shape){.length = (int)(rows * n),
                            .rows = (int)rows,
                            .bank = WARP_BYTES / size,
                            .has_matrices = b->algorithm == GYRE_ALGORITHM_MATRIX && rows * n > 1};
    add_passes(b, (int)n, shape);
    shape->row_passes = shape->pass_count;
    add_passes(b, (int)rows, shape);

    /* Small groups let several share a multiprocessor, so that one computes while another waits. */
    const int numbers = USUAL_THREADS * (shape->length < 8 ? shape->length : 8);
    const int least = across ? SECTOR_BYTES / size : 1;
    int lines = across ? WARP_BYTES / size : 1;
    while (2 * lines * shape->length <= numbers) {
        lines *= 2;
    }
    for (; lines >= least; lines /= 2) {
        const bool leaves_room = 2 * lines * shape->length * size <= shared_bytes;
        if ((leaves_room || lines <= 2 * least) && fits(b, lines, shape)) {
            return true;
        }
    }
    return false;
}
