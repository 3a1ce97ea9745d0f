/* Divides arrays into blocks, and states them to gyre_mpi.h. */
#include "layout.h"

#include "../r2r_kinds.h"

static bool is_transposed(const request *r, side which) {
    return r->flags & (which == INPUT ? FFTW_MPI_TRANSPOSED_IN : FFTW_MPI_TRANSPOSED_OUT);
}

static int divided_dim(const request *r, side which) {
    return r->is_transposition ? which == OUTPUT : r->rank > 1 && is_transposed(r, which);
}

/* The flags of a transposition turn only what each process has. */
static int outermost_dim(const request *r, side which) {
    return divided_dim(r, which) ^ (r->is_transposition && is_transposed(r, which));
}

static bool is_real(const request *r, side which) {
    return !(which == INPUT ? has_complex_input(r->kind) : has_complex_output(r->kind));
}

ptrdiff_t stored_length(const request *r, side which, int d) {
    const bool is_halved = has_halved_dim(r->kind) && d == r->rank - 1;
    return is_halved ? (r->n[d] / 2 + 1) * (is_real(r, which) ? 2 : 1) : r->n[d];
}

static ptrdiff_t length_of(const request *r, side which, int d) {
    return is_real(r, which) ? r->n[d] : stored_length(r, which, d);
}

static gyre_mpi_problem state_shape(const request *r, gyre_kind kind) {
    const bool may_scramble = r->rank == 1 && r->kind == GYRE_C2C;
    gyre_mpi_problem p = {
        .struct_size = sizeof p,
        .kind = kind,
        .precision = PRECISION,
        .direction = r->is_inverse ? GYRE_INVERSE : GYRE_FORWARD,
        .rank = r->rank,
        .in_scrambled = (int16_t)(may_scramble && (r->flags & FFTW_MPI_SCRAMBLED_IN)),
        .out_scrambled = (int16_t)(may_scramble && (r->flags & FFTW_MPI_SCRAMBLED_OUT))};
    for (int d = 0; d < r->rank; d++) {
        p.lengths[d] = r->n[d];
    }
    return p;
}

/* The calls that give the sizes do not know the kind, so it is always that of a complex array. */
static ptrdiff_t block_in_1d(const request *r, side which, int processes) {
    gyre_mpi_problem p = state_shape(r, GYRE_C2C);
    /* A bad length leaves them empty. */
    (void)gyre_mpi_suggest_boxes_for(&p, 0, processes, 1, 1);
    return which == INPUT ? p.in.count[0] : p.out.count[0];
}

slab slab_of(const request *r, side which) {
    int process = 0;
    int processes = 1;
    MPI_Comm_rank(r->comm, &process);
    MPI_Comm_size(r->comm, &processes);
    slab own = {.dim = divided_dim(r, which)};
    const ptrdiff_t n = length_of(r, which, own.dim);
    ptrdiff_t block = r->blocks[which];
    if (block == FFTW_MPI_DEFAULT_BLOCK) {
        block = r->rank == 1 ? block_in_1d(r, which, processes) : (n - 1) / processes + 1;
    }
    if (n > 0 && block > 0 && process <= (n - 1) / block) {
        own.start = process * block;
        own.count = n - own.start < block ? n - own.start : block;
    }
    return own;
}

static gyre_mpi_box box_of(const request *r, side which) {
    const slab own = slab_of(r, which);
    gyre_mpi_box box = {.batch_stride = 1};
    box.start[own.dim] = own.start;
    int64_t stride = r->howmany;
    for (int i = r->rank - 1; i >= 0; i--) {
        const int d = i < 2 ? i ^ outermost_dim(r, which) : i;
        box.count[d] = d == own.dim ? own.count : length_of(r, which, d);
        box.strides[d] = stride;
        stride *= d == own.dim ? own.count : stored_length(r, which, d);
    }
    return box;
}

gyre_mpi_problem state_problem(const request *r) {
    gyre_mpi_problem p = state_shape(r, r->kind);
    p.batch = r->howmany;
    p.in = box_of(r, INPUT);
    p.out = box_of(r, OUTPUT);
    p.skipped_dims = r->is_transposition ? (1U << r->rank) - 1 : 0;
    for (int d = 0; d < r->rank && r->kinds; d++) {
        p.r2r_kinds[d] = R2R_KINDS[r->kinds[d]].kind;
    }
    return p;
}
