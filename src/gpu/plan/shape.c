/* Chooses a sweep's radices, and how many lines and threads a group has. */
#include "gpu/plan/shape.h"

#include <math.h>

#include "gpu/emit/stages.h"
#include "math/factor.h"
#include "math/integers.h"
#include "plan/algorithm.h"

enum {
    USUAL_THREADS = 256,
    MOST_THREADS = 512, /* leaves each thread 128 registers */
    PARTITIONS = 4,     /* of a multiprocessor, each with its own warps */
    PARTITION_REGISTERS = 16384,
    MOST_REGISTERS = 255, /* of a thread */
    REGISTER_BYTES = 4,
    SPARE_REGISTERS = 64,       /* beside the numbers that a thread holds, so that nothing spills */
    SECTOR_BYTES = 32,          /* the least that memory delivers */
    WARP_BYTES = 128,           /* what a warp gets at once, from memory or from all banks */
    GROUP_RESERVE_BYTES = 1024, /* of shared memory, which the hardware keeps for each group */
    SHARING_LINES = 4, /* of a convolution, whose threads then read each table once for all */
    SHARING_BYTES = 64 << 10,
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
    int count = 0;
    while (radices[count]) {
        count++;
    }
    /* The largest comes last, where no twiddles take further registers. */
    for (int i = 1; i <= count; i++) {
        shape->radices[shape->pass_count++] = radices[i % count];
    }
}

/* The most that a thread holds across a barrier. */
static int held_bytes(const gy_gpu_shape *shape, int threads, int size) {
    int most = 0;
    for (int i = 0; i < shape->pass_count && !shape->has_matrices; i++) {
        const int radix = shape->radices[i];
        const int rounds = (int)gy_divide_up(shape->lines * shape->length / radix, threads);
        most = (int)gy_most(most, rounds * radix * size);
    }
    return most;
}

/* Whether a thread has the registers for its numbers, and `spare` more. */
static bool has_registers(const gy_gpu_shape *shape, int threads, int resident, int size,
                          int spare) {
    const int warps = (int)gy_divide_up(threads / GY_WARP * resident, PARTITIONS);
    const int registers =
        (int)gy_least(PARTITION_REGISTERS / GY_WARP / warps / 8 * 8, MOST_REGISTERS);
    return held_bytes(shape, threads, size) / REGISTER_BYTES + spare <= registers;
}

/* A large group shares its multiprocessor with a second only if each has half of the registers. */
static void make_room_for_two(const gy_batch *b, bool across, int spare, gy_gpu_shape *shape) {
    const int size = (int)b->emitter->tables.host->complex_size;
    const gy_nest *nest = &b->nest;
    const bool is_lean =
        !across && size == sizeof(float[2]) && nest->depth == 1 && !nest->steps->name &&
        !gy_convolves(nest) && !gy_has_stage_links(nest, GY_INPUT) &&
        !gy_has_stage_links(nest, GY_OUTPUT) && gy_largest_prime_factor(shape->length) <= 7;
    for (int threads = shape->threads; threads >= USUAL_THREADS / 2; threads -= GY_WARP) {
        if (has_registers(shape, threads, 2, size, is_lean ? spare / 2 : spare)) {
            shape->threads = threads;
            shape->resident = 2;
            return;
        }
    }
}

/* Sets the threads for `lines` lines, and says whether registers and shared memory suffice. */
static bool fits(const gy_batch *b, int lines, bool across, gy_gpu_shape *shape) {
    const int size = (int)b->emitter->tables.host->complex_size;
    const gy_gpu_limits *limits = &b->emitter->limits;
    int per_thread = 8;
    for (int i = 0; i < shape->pass_count && !shape->has_matrices; i++) {
        per_thread = (int)gy_most(per_thread, shape->radices[i]);
    }
    const int64_t warps = gy_divide_up(lines * shape->length, per_thread * GY_WARP);
    shape->lines = lines;
    shape->threads =
        GY_WARP * (int)gy_least(warps, gy_least(limits->max_threads, MOST_THREADS) / GY_WARP);
    shape->resident = MOST_THREADS / shape->threads;
    const int64_t extra_bytes = gy_extra_numbers(&b->nest, lines) * size;
    const int least_bytes = lines * gy_usual_layout(shape->length, size).pitch * size
                            << shape->has_matrices;
    const int64_t half = (limits->shared_bytes - GROUP_RESERVE_BYTES) / 2;
    const bool leaves_half = least_bytes + extra_bytes <= half;
    const bool is_held =
        has_registers(shape, shape->threads, shape->resident, size, SPARE_REGISTERS);
    /* The turns of a collection keep their addresses in registers. */
    const int spare = SPARE_REGISTERS * (b->nest.collection.values ? 3 : 2) / 2;
    while (shape->resident > 2 &&
           !has_registers(shape, shape->threads, shape->resident, size, spare)) {
        shape->resident--;
    }
    if (leaves_half && shape->threads > USUAL_THREADS) {
        make_room_for_two(b, across, spare, shape);
    }
    /* Gaps may take a quarter more. */
    shape->tile_bytes = (int)gy_least(least_bytes + least_bytes / 4,
                                      (leaves_half ? half : limits->shared_bytes) - extra_bytes);
    return least_bytes <= shape->tile_bytes && is_held;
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
                            .has_matrices = b->algorithm == GYRE_ALGORITHM_MATRIX && rows * n > 1};
    add_passes(b, (int)n, shape);
    shape->row_passes = shape->pass_count;
    add_passes(b, (int)rows, shape);

    /* Small groups let several share a multiprocessor, so that one computes while another waits. */
    const int sharing = gy_convolves(&b->nest)      ? SHARING_LINES
                        : b->nest.collection.values ? 1
                                                    : b->nest.depth;
    const int64_t numbers = gy_most(USUAL_THREADS * gy_least(shape->length, 8),
                                    gy_least(sharing * shape->length, SHARING_BYTES / size));
    const int least = across ? SECTOR_BYTES / size : 1;
    int lines = across ? WARP_BYTES / size : 1;
    while (2 * lines * shape->length <= numbers) {
        lines *= 2;
    }
    for (; lines >= least; lines /= 2) {
        const bool leaves_room = 2 * lines * shape->length * size <= shared_bytes;
        if ((leaves_room || lines <= 2 * least) && fits(b, lines, across, shape)) {
            return true;
        }
    }
    return false;
}
