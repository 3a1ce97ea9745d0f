/* Suggests even boxes. */
#include "arguments.h"
#include "communicator.h"
#include "fold.h"

/* The processes in turn take the same number of lines, until there are none left. */
static box block_of_lines(const problem *p, box whole, int64_t line) {
    const int64_t lines = whole.count[LAST_AXIS] / line;
    box block = whole;
    block.count[LAST_AXIS] = (lines + p->processes - 1) / p->processes * line;
    block.start[LAST_AXIS] =
        p->process < lines ? p->process * block.count[LAST_AXIS] : lines * line;
    return box_intersection(&block, &whole);
}

static gyre_status suggest(const problem *p, side which, unsigned divided, gyre_mpi_box *result) {
    const int rank = rank_of(p);
    if (divided == 0 || divided >> rank) {
        return FAIL(GYRE_ERROR_INVALID_ARGUMENT,
                    "%s_divided is %u, but must have some of its %d lowest bits set, and no other",
                    which == INPUT ? "in" : "out", divided, rank);
    }
    const box whole = whole_array(p, side_is_real(p->kind, which));
    const grid g = even_grid(&whole, divided << p->first_axis, p->processes);
    const int64_t line = suggested_line(p, which);
    const box own = rank == 1 ? block_of_lines(p, whole, line) : box_in_grid(whole, g, p->process);
    *result = (gyre_mpi_box){.batch_stride = 0};
    for (int d = 0; d < rank; d++) {
        result->start[d] = own.start[p->first_axis + d];
        result->count[d] = own.count[p->first_axis + d];
    }
    return GYRE_OK;
}

gyre_status gyre_mpi_suggest_boxes_for(gyre_mpi_problem *problem, int32_t process,
                                       int32_t processes, unsigned in_divided,
                                       unsigned out_divided) {
    struct problem p = {.process = process, .processes = processes};
    TRY(problem_read_shape(&p, problem));
    if (process < 0 || process >= processes) {
        return FAIL(GYRE_ERROR_INVALID_ARGUMENT, "process is %d, but there are %d processes",
                    process, processes);
    }
    gyre_mpi_box in;
    TRY(suggest(&p, INPUT, in_divided, &in));
    TRY(suggest(&p, OUTPUT, out_divided, &problem->out));
    problem->in = in;
    return GYRE_OK;
}

gyre_status gyre_mpi_suggest_boxes(gyre_mpi_problem *problem, MPI_Comm comm, unsigned in_divided,
                                   unsigned out_divided) {
    int process = 0;
    int processes = 0;
    TRY(locate_process(comm, &process, &processes));
    return gyre_mpi_suggest_boxes_for(problem, process, processes, in_divided, out_divided);
}
