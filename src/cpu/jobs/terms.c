/* Plans a problem's transforms into packed terms, and writes their sums. */
#include "cpu/jobs/terms.h"

#include "cpu/jobs/mover.h"

void gy_count_terms(gy_job_builder *b, const gy_staged *problem, int64_t piece, gy_terms *terms) {
    *terms = (gy_terms){.kernels = b->kernels,
                        .sums = 1,
                        .pieces = 1,
                        .piece_points = (double)piece * gy_point_count(problem),
                        .rank = problem->rank,
                        .format = problem->sides[GY_OUTPUT].format,
                        .real_bytes = b->tables->real_size,
                        .finish = problem->finish};
    for (int d = 0; d < problem->rank; d++) {
        terms->counts[d] = terms->extents[d] = gy_stored_count(problem, d);
        terms->strides[d] = problem->axes[d].sides[GY_OUTPUT].strides.array;
    }
    for (int i = 0; i < problem->loop_rank; i++) {
        const gy_staged_loop *loop = &problem->loops[i];
        if (loop->is_summed) {
            terms->pieces *= gy_divide_up(loop->count, i == problem->loop_rank - 1 ? piece : 1);
            terms->extents[loop->axis] += (loop->count - 1) * loop->hop;
        } else {
            terms->free_loops++;
            terms->sums *= loop->count;
        }
    }
    ptrdiff_t bytes = terms->real_bytes << terms->format.is_complex;
    for (int d = problem->rank - 1; d >= 0; d--) {
        terms->packed[d] = bytes;
        bytes = gy_checked_size(b->tables, bytes * terms->extents[d]);
    }
}

void gy_plan_terms(gy_job_builder *b, gy_staged *problem, int64_t piece, int threads,
                   gy_terms *terms) {
    const size_t bytes = (size_t)gy_pack_output(problem, terms->counts[terms->rank - 1]);
    terms->pitch = (ptrdiff_t)(bytes < GY_ALIGNMENT ? bytes : gy_aligned(bytes));
    const int last = problem->loop_rank - 1;
    problem->loops[last].strides[GY_OUTPUT].array = terms->pitch;
    gy_plan_nest(b, problem, piece, threads, &terms->nest);
    terms->nest.loops[last].strides[GY_OUTPUT].array = 0;
    gy_runner room = {.scratch = 0};
    gy_reserve(b, &room, (double)piece * (double)terms->pitch);
    terms->nest_scratch = gy_reserve(b, &room, (double)terms->nest.scratch);
    terms->scratch = room.scratch;
}

/* Applies `length` weights, from `weights` on, that are for the sums from `start` on. */
static void weigh(const gy_terms *terms, char *slabs, gy_range present, int64_t start,
                  int64_t length, int64_t weights) {
    const int64_t first = gy_most(start, present.number);
    const int64_t count = gy_least(start + length, present.number + present.count) - first;
    if (count > 0) {
        const gy_block sums = {slabs + (first - present.number) * terms->packed[0], 0};
        char *factors =
            (char *)terms->finish.weights + (weights + first - start) * terms->real_bytes;
        terms->kernels->products->multiply[terms->format.is_complex][false][false](
            sums, sums, (gy_block){factors, 0}, (gy_size){1, count});
    }
}

static void write_axis(const gy_terms *terms, int d, int64_t count, gy_place out, char *sums) {
    if (d == terms->rank - 1) {
        const gy_strided array = gy_strided_at(out, terms->strides[d], 0);
        terms->kernels->storage->write(&array, (gy_block){sums, 0}, (gy_size){1, count},
                                       &terms->format);
        return;
    }
    for (int64_t i = 0; i < count; i++) {
        write_axis(terms, d + 1, terms->extents[d + 1],
                   gy_moved(out, (gy_strides){terms->strides[d], 0}, i),
                   sums + i * terms->packed[d]);
    }
}

void gy_write_sums(const gy_terms *terms, gy_place out, char *slabs, int64_t first, int64_t count) {
    const gy_finish *finish = &terms->finish;
    const gy_range present = {.number = first, .count = count};
    weigh(terms, slabs, present, 0, finish->head, 0);
    weigh(terms, slabs, present, finish->tail_first, finish->tail, finish->head);
    const int64_t start = gy_most(first, finish->skip);
    const int64_t end = gy_least(first + count, finish->skip + finish->length);
    if (start < end) {
        write_axis(terms, 0, end - start,
                   gy_moved(out, (gy_strides){terms->strides[0], 0}, start - finish->skip),
                   slabs + (start - first) * terms->packed[0]);
    }
}
