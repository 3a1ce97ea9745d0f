/* Overlaps memory traffic with arithmetic. */
#include "cpu/stages/prefetch.h"

#include <math.h>

enum {
    /* More at once would only wait for the core's miss buffers. */
    MOST_PER_ITERATION = 24,
    /* The processor streams longer runs by itself, and they would crowd out the current round. */
    LONGEST_REGION = GY_L2_BYTES / 12
};

typedef struct region {
    gy_ref at;
    int64_t lines;
} region;

typedef struct regions {
    int count;
    region list[4];
} regions;

/* Only rows that follow each other closely. */
static void add_rows(const gy_builder *b, regions *all, gy_view view, bool is_real, int64_t length,
                     int64_t rows, ptrdiff_t pitch) {
    const bool interleaved = !is_real && gy_is_interleaved(b, view.at);
    const ptrdiff_t size = interleaved ? b->complex_size : b->real_size;
    const ptrdiff_t bytes = (rows - 1) * pitch + length * size;
    if (view.stride != size || bytes > LONGEST_REGION ||
        (rows > 1 && (pitch <= 0 || pitch > 2 * length * size))) {
        return;
    }
    for (int part = 0; part < (is_real || interleaved ? 1 : 2); part++) {
        /* The current round has the first line already if the region starts inside it. */
        const gy_ref start = gy_ref_plus(part ? view.at.im : view.at.re, rows * pitch);
        all->list[all->count++] = (region){gy_ref_plus(start, GY_CACHE_LINE - 1),
                                           (bytes + GY_CACHE_LINE - 1) / GY_CACHE_LINE};
    }
}

void gy_prefetch_next_round(gy_builder *b, int first_op, const gy_line *line, gy_batch round) {
    regions all = {0};
    add_rows(b, &all, line->src, gy_reads_reals(line), line->in_length, round.count, round.src);
    if (!line->aliased) {
        add_rows(b, &all, line->dst, gy_writes_reals(line), gy_output_count(line), round.count,
                 round.dst);
    }
    double cycles = 0;
    int64_t lines = 0;
    for (int i = first_op; i < b->op_count; i++) {
        cycles += b->ops[i].iterations ? b->ops[i].cycles : 0;
    }
    for (int r = 0; r < all.count; r++) {
        lines += all.list[r].lines;
    }
    region *next = all.list;
    for (int i = first_op; i < b->op_count && next < all.list + all.count; i++) {
        gy_op *op = &b->ops[i];
        if (!op->iterations) {
            continue;
        }
        /* An op serves one region, so it takes the rest of one that it would almost finish. */
        const double fair = (double)lines * op->cycles / fmax(cycles, 1);
        const double portion = (double)next->lines < 1.5 * fair ? (double)next->lines : fair;
        op->ahead = next->at;
        op->lines_ahead = (int)fmin(ceil(portion / op->iterations - 0.05), MOST_PER_ITERATION);
        const int64_t taken = (int64_t)op->lines_ahead * op->iterations;
        cycles -= op->cycles;
        if (20 * taken > 19 * next->lines) {
            lines -= next++->lines;
        } else {
            lines -= taken;
            *next = (region){gy_ref_plus(next->at, taken * GY_CACHE_LINE), next->lines - taken};
        }
    }
}

void gy_run_fetching(const gy_op *ops, const gy_frame *frame, const uintptr_t wanted[2],
                     ptrdiff_t bytes) {
    int idle = 0;
    for (const gy_op *op = ops; op->run; op++) {
        idle += op->iterations && !op->lines_ahead;
    }
    const int lines = bytes <= LONGEST_REGION ? (int)(bytes / GY_CACHE_LINE) : 0;
    const int shares = idle > 1 ? idle / 2 : 1; /* of each of the two */
    int fetched[] = {0, 0};
    for (int turn = 0; ops->run; ops++) {
        if (!ops->iterations || ops->lines_ahead || !lines) {
            ops->run(ops, frame);
            continue;
        }
        const int i = turn++ % 2;
        const int rate = (lines / shares + ops->iterations - 1) / ops->iterations;
        gy_op op = *ops;
        op.ahead = (gy_ref){(ptrdiff_t)(wanted[i] - (uintptr_t)frame->base[GY_SRC]) +
                                (ptrdiff_t)fetched[i] * GY_CACHE_LINE,
                            GY_SRC};
        op.lines_ahead = fetched[i] >= lines         ? 0
                         : rate < MOST_PER_ITERATION ? rate
                                                     : MOST_PER_ITERATION;
        fetched[i] += op.lines_ahead * op.iterations;
        op.run(&op, frame);
    }
}
