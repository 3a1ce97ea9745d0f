/* Loops over lists of ops, and their division among threads. */
#include "cpu/loop.h"

#include <stdatomic.h>

/* A body with more scratch than this holds whole transforms, which threads must not each have. Such
 * a body has long loops of its own. */
enum { PRIVATE_SCRATCH = 5 << 20 };

static int64_t scratch_start(const gy_loop_args *loop, int64_t thread) {
    return loop->scratch_offset +
           (thread && loop->scratch_size ? thread * (loop->scratch_size + GY_SCRATCH_GAP) : 0);
}

static void run_range(const gy_op *op, const gy_frame *outer, int64_t first, int64_t end,
                      int thread) {
    const gy_loop_args *loop = &op->loop;
    char *src = gy_at(outer, op->src);
    char *src_imag = gy_at(outer, op->src_imag);
    char *dst = gy_at(outer, op->dst);
    char *dst_imag = gy_at(outer, op->dst_imag);
    gy_frame frame;
    frame.base[GY_SCRATCH] = outer->base[GY_SCRATCH] + scratch_start(loop, thread);
    for (int64_t i = first; i < end; i++) {
        frame.base[GY_SRC] = src + i * loop->src_step;
        frame.base[GY_SRC_IMAG] = src_imag + i * loop->src_step;
        frame.base[GY_DST] = dst + i * loop->dst_step;
        frame.base[GY_DST_IMAG] = dst_imag + i * loop->dst_step;
        frame.index = i;
        gy_run_ops(i + 1 < loop->count ? loop->body : loop->last, &frame);
    }
}

typedef struct divided_loop {
    const gy_op *op;
    const gy_frame *frame;
    int64_t piece;
    _Atomic int64_t next;
} divided_loop;

static void take_pieces(void *argument, int32_t thread) {
    divided_loop *divided = argument;
    const int64_t count = divided->op->loop.count;
    for (;;) {
        const int64_t first =
            atomic_fetch_add_explicit(&divided->next, divided->piece, memory_order_relaxed);
        if (first >= count) {
            return;
        }
        const int64_t end = first + divided->piece;
        run_range(divided->op, divided->frame, first, end < count ? end : count, thread);
    }
}

void gy_run_loop(const gy_op *op, const gy_frame *frame) {
    const gy_loop_args *loop = &op->loop;
    if (loop->threads == 1) {
        run_range(op, frame, 0, loop->count, 0);
        return;
    }
    const int64_t piece = loop->count / ((int64_t)loop->threads * GY_PIECES_PER_THREAD);
    divided_loop divided = {op, frame, piece ? piece : 1, 0};
    gy_threads_run(loop->team, take_pieces, &divided, loop->threads);
}

void gy_run_rows(const gy_op *op, const gy_frame *frame) {
    op->rows.kernel(&op->rows, gy_at(frame, op->src), gy_at(frame, op->dst),
                    gy_at(frame, op->dst_imag));
}

double gy_list_cycles(const gy_op *ops) {
    double cycles = 0;
    for (; ops->run; ops++) {
        cycles += ops->cycles;
    }
    return cycles;
}

static bool may_divide(const gy_op *op) {
    return op->run == gy_run_loop && !op->loop.ordered;
}

/* The cycles of a loop at its best division, which uses `*own` threads itself. */
static double divided_cycles(const gy_op *op, int threads, int *own) {
    const gy_loop_args *loop = &op->loop;
    const double body = gy_list_cycles(loop->body);
    double inside = 0;
    for (const gy_op *inner = loop->body; inner->run; inner++) {
        inside += may_divide(inner) ? divided_cycles(inner, threads, own) : inner->cycles;
    }
    int64_t useful = (int64_t)(op->cycles / GY_CYCLES_PER_THREAD);
    useful = useful < loop->count ? useful : loop->count;
    *own = (int)(useful < threads ? useful : threads);
    if (*own > 1 && (loop->scratch_size <= PRIVATE_SCRATCH || inside > 0.9 * body)) {
        const int64_t rounds = (loop->count + *own - 1) / *own;
        const double across = (double)rounds * body + GY_CYCLES_PER_THREAD / 4.0;
        if (across <= (double)loop->count * inside) {
            return across;
        }
    }
    *own = 1;
    return (double)loop->count * inside;
}

int gy_divide_loops(gy_op *ops, int threads, const gy_team *team) {
    int most = 1;
    for (; ops->run; ops++) {
        if (may_divide(ops)) {
            int used = 1;
            divided_cycles(ops, threads, &used);
            ops->loop.threads = used;
            ops->loop.team = team;
            used = used > 1 ? used : gy_divide_loops(ops->loop.body, threads, team);
            most = used > most ? used : most;
        }
    }
    return most;
}

ptrdiff_t gy_settle_scratch(gy_tables *tables, gy_op *ops, ptrdiff_t own) {
    for (; ops->run; ops++) {
        if (ops->run == gy_run_loop) {
            gy_loop_args *loop = &ops->loop;
            loop->scratch_size = gy_settle_scratch(tables, loop->body, loop->scratch_size);
            if (loop->last != loop->body) {
                loop->scratch_size = gy_settle_scratch(tables, loop->last, loop->scratch_size);
            }
            const ptrdiff_t end = gy_checked_size(tables, scratch_start(loop, loop->threads - 1) +
                                                              loop->scratch_size);
            own = end > own ? end : own;
        }
    }
    return own;
}
