/* What the MPI tests share. */
#include "support.h"

#include <float.h>
#include <math.h>

int process_in(MPI_Comm comm) {
    int process = 0;
    MPI_Comm_rank(comm, &process);
    return process;
}

int size_of(MPI_Comm comm) {
    int processes = 0;
    MPI_Comm_size(comm, &processes);
    return processes;
}

void expect_at(MPI_Comm comm, gyre_status status, gyre_status expected, const char *words,
               const char *file, int line) {
    const char *reason = gyre_mpi_last_error();
    char text[2048];
    snprintf(text, sizeof text, "expected %s \"%s\", got %s \"%s\"", gyre_status_name(expected),
             words, gyre_status_name(status), reason);
    check_at(status == expected && strstr(reason, words), file, line, text);
    if (comm != MPI_COMM_NULL) {
        snprintf(text, sizeof text, "%s", reason);
        MPI_Bcast(text, sizeof text, MPI_CHAR, 0, comm);
        check_at(strcmp(text, reason) == 0, file, line, "the reason is not that of process 0");
    }
}

gyre_mpi_problem make_problem(gyre_kind kind, int64_t n0, int64_t n1, int64_t n2) {
    return (gyre_mpi_problem){.struct_size = sizeof(gyre_mpi_problem),
                              .kind = kind,
                              .rank = n2 ? 3 : 2,
                              .lengths = {n0, n1, n2},
                              .batch = 1};
}

int parts_of(const gyre_mpi_problem *problem, bool is_output) {
    return problem->kind == GYRE_R2R || problem->kind == (is_output ? GYRE_C2R : GYRE_R2C) ? 1 : 2;
}

gyre_mpi_box whole_box(const gyre_mpi_problem *problem, bool is_output) {
    gyre_mpi_box box = {.batch_stride = 0};
    memcpy(box.count, problem->lengths, sizeof box.count);
    if (parts_of(problem, !is_output) < parts_of(problem, is_output)) {
        box.count[problem->rank - 1] = box.count[problem->rank - 1] / 2 + 1;
    }
    return box;
}

int64_t volume_of(const gyre_mpi_problem *problem, const gyre_mpi_box *box) {
    int64_t volume = 1;
    for (int d = 0; d < problem->rank; d++) {
        volume *= box->count[d];
    }
    return volume;
}

size_t real_bytes(const gyre_mpi_problem *problem) {
    return problem->precision == GYRE_F64 ? sizeof(double) : sizeof(float);
}

size_t packed_bytes(const gyre_mpi_problem *problem, bool is_output) {
    const int64_t volume = volume_of(problem, is_output ? &problem->out : &problem->in);
    return (size_t)(problem->batch * volume * parts_of(problem, is_output)) * real_bytes(problem);
}

gyre_status run_on_zeros(gyre_mpi_plan plan, const gyre_mpi_problem *problem) {
    void *in = allocate_zeros((int64_t)packed_bytes(problem, false), 1);
    void *out = allocate_zeros((int64_t)packed_bytes(problem, true), 1);
    const gyre_status status = gyre_mpi_execute(plan, in, out);
    free(in);
    free(out);
    return status;
}

double signal_at(uint64_t seed, int64_t index) {
    return (float)(to_unit(mix(seed, (uint64_t)index)) - 0.5);
}

gyre_plan plan_reference(const gyre_mpi_problem *problem, const gyre_options *options) {
    gyre_problem whole = {.struct_size = sizeof whole,
                          .kind = problem->kind,
                          .precision = GYRE_F64,
                          .direction = problem->direction};
    const gyre_mpi_box in = whole_box(problem, false);
    const gyre_mpi_box out = whole_box(problem, true);
    gyre_dim dim = {problem->batch, volume_of(problem, &in), volume_of(problem, &out)};
    whole.loops[whole.loop_rank++] = dim;
    for (int d = 0; d < problem->rank; d++) {
        dim = (gyre_dim){problem->lengths[d], dim.in_stride / in.count[d],
                         dim.out_stride / out.count[d]};
        if (!(problem->skipped_dims >> d & 1)) {
            whole.r2r_kinds[whole.rank] = problem->r2r_kinds[d];
            whole.dims[whole.rank++] = dim;
        } else if (dim.n > 1 && whole.loops[0].n == 1) {
            whole.loops[0] = dim;
        } else if (dim.n > 1) {
            whole.loops[whole.loop_rank++] = dim;
        }
    }
    gyre_plan plan = 0;
    OK(gyre_plan_general(&plan, &whole, options));
    return plan;
}

double allowed_distance(const gyre_mpi_problem *problem) {
    double bits = 0;
    double constant = problem->kind == GYRE_R2R ? 1.5 : 1;
    for (int d = 0; d < problem->rank; d++) {
        int64_t rough = problem->lengths[d];
        bits += log2((double)rough);
        for (int factor = 2; factor <= 13; factor++) {
            while (rough % factor == 0) {
                rough /= factor;
            }
        }
        constant = rough > 1 ? 1.5 : constant;
    }
    /* The reference has an error of its own. */
    const double epsilon =
        (problem->precision == GYRE_F64 ? DBL_EPSILON : FLT_EPSILON) + DBL_EPSILON;
    return constant * epsilon * sqrt(fmax(2, bits));
}
