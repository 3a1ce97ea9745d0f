/* Checks a request, and makes and runs its plan. */
#include <stdlib.h>

#include "../external.h"
#include "base/hash.h"
#include "layout.h"

enum {
    TRANSPOSED = FFTW_MPI_TRANSPOSED_IN | FFTW_MPI_TRANSPOSED_OUT,
    SCRAMBLED = FFTW_MPI_SCRAMBLED_IN | FFTW_MPI_SCRAMBLED_OUT,
    SHARED_DIMS = 2 /* those that may be divided */
};

typedef struct distributed {
    gyre_mpi_plan shared; /* 0 if `howmany` is */
    /* Past gyre_mpi.h's rank, `shared` takes the first two dimensions in place, and `rest` goes
     * from the input to the output with the others: last for C2R, and otherwise first. */
    bool has_two_steps;
    bool is_c2r;
    api_plan rest; /* NULL on a process with nothing to do */
} distributed;

static bool needs_two_steps(const request *r) {
    return r->rank + (r->howmany > 1) > GYRE_MAX_RANK;
}

static double count_elements(const request *r) {
    double elements = (double)r->howmany;
    for (int d = 0; d < r->rank; d++) {
        elements *= (double)r->n[d];
    }
    return elements;
}

static bool has_valid_shape(const request *r) {
    bool is_valid = r->rank >= 1 + has_halved_dim(r->kind) && r->n && r->howmany >= 0 &&
                    (r->kind != GYRE_R2R || r->is_transposition || r->kinds);
    for (int d = 0; is_valid && d < r->rank; d++) {
        is_valid = r->n[d] > 0 && (!r->kinds || (unsigned)r->kinds[d] <= FFTW_RODFT11);
    }
    return is_valid && count_elements(r) <= (double)GYRE_MPI_MAX_ELEMENTS;
}

/* Blocks that are too small leave a hole, which gyre_mpi.h refuses. */
static bool is_valid(const request *r) {
    const unsigned turns_reals = r->kind == GYRE_R2C   ? FFTW_MPI_TRANSPOSED_IN
                                 : r->kind == GYRE_C2R ? FFTW_MPI_TRANSPOSED_OUT
                                                       : 0;
    return has_valid_shape(r) && !(r->rank == 1 && (r->flags & TRANSPOSED)) &&
           !(r->rank == 2 && (r->flags & turns_reals)) &&
           ((uintptr_t)r->in | (uintptr_t)r->out) % sizeof(real) == 0;
}

static bool holds_for_all(MPI_Comm comm, bool own) {
    int all = own;
    return MPI_Allreduce(MPI_IN_PLACE, &all, 1, MPI_INT, MPI_MIN, comm) == MPI_SUCCESS && all &&
           own;
}

/* The dimensions after the first two, on the slab that the process has when their turn comes. */
static bool plan_rest(distributed *self, const request *r) {
    const slab own = slab_of(r, self->is_c2r ? OUTPUT : INPUT);
    const int rank = r->rank - SHARED_DIMS;
    X(iodim64) *dims = own.count ? calloc((size_t)rank, sizeof *dims) : NULL;
    if (!dims) {
        return own.count == 0;
    }
    X(iodim64) loops[] = {{own.count * r->n[!own.dim], r->howmany, r->howmany}, {r->howmany, 1, 1}};
    for (int d = r->rank - 1; d >= SHARED_DIMS; d--) {
        dims[d - SHARED_DIMS] = (X(iodim64)){r->n[d], loops->is, loops->os};
        loops->is *= stored_length(r, INPUT, d);
        loops->os *= stored_length(r, OUTPUT, d);
    }
    const unsigned flags = FFTW_ESTIMATE;
    const int sign = r->is_inverse ? FFTW_BACKWARD : FFTW_FORWARD;
    pair *in = (pair *)r->in;
    pair *out = (pair *)r->out;
    if (r->kind == GYRE_C2C) {
        self->rest = X(plan_guru64_dft)(rank, dims, 2, loops, in, out, sign, flags);
    } else if (r->kind == GYRE_R2C) {
        self->rest = X(plan_guru64_dft_r2c)(rank, dims, 2, loops, r->in, out, flags);
    } else if (r->kind == GYRE_C2R) {
        self->rest = X(plan_guru64_dft_c2r)(rank, dims, 2, loops, in, r->out, flags);
    } else {
        self->rest =
            X(plan_guru64_r2r)(rank, dims, 2, loops, r->in, r->out, r->kinds + SHARED_DIMS, flags);
    }
    free(dims);
    return self->rest != NULL;
}

/* The first two dimensions, with all others among the `howmany`. */
static request first_two_dims(const request *r) {
    request first = *r;
    first.rank = SHARED_DIMS;
    first.kind = r->kind == GYRE_R2R ? GYRE_R2R : GYRE_C2C;
    for (int d = SHARED_DIMS; d < r->rank; d++) {
        first.howmany *= stored_length(r, r->kind == GYRE_C2R ? INPUT : OUTPUT, d);
    }
    return first;
}

static bool plan_locally(distributed *self, const request *r) {
    self->is_c2r = r->kind == GYRE_C2R;
    self->has_two_steps = r->howmany > 0 && needs_two_steps(r);
    const bool must_keep_input = r->in != r->out && (r->flags & FFTW_PRESERVE_INPUT);
    return !self->has_two_steps || (!(self->is_c2r && must_keep_input) && plan_rest(self, r));
}

static bool plan_together(distributed *self, const request *r, gyre_options options) {
    request shared = self->has_two_steps ? first_two_dims(r) : *r;
    /* Gyre moves a pair of reals faster as one element. */
    if (r->is_transposition && r->howmany % 2 == 0) {
        shared.kind = GYRE_C2C;
        shared.howmany /= 2;
    }
    /* Programs do run such a plan on two arrays, and here that costs nothing. */
    if (self->has_two_steps || options.placement == GYRE_IN_PLACE) {
        options.placement = GYRE_PLACE_EITHER;
    }
    const gyre_mpi_problem p = state_problem(&shared);
    return gyre_mpi_plan_create(&self->shared, r->comm, &p, &options) == GYRE_OK;
}

static void destroy(void *state) {
    distributed *self = state;
    if (self->shared) {
        (void)gyre_mpi_destroy(self->shared);
    }
    X(destroy_plan)(self->rest);
    free(self);
}

static void *create(const void *stated, const gyre_options *options) {
    const request *r = stated;
    distributed *self = options && is_valid(r) ? calloc(1, sizeof *self) : NULL;
    if (holds_for_all(r->comm, self && plan_locally(self, r)) &&
        (r->howmany == 0 || plan_together(self, r, *options))) {
        return self;
    }
    if (self) {
        destroy(self);
    }
    return NULL;
}

/* FFTW's execution cannot report a failure. All processes have the same one. */
static void run_shared(const distributed *self, const real *in, real *out) {
    if (self->shared && gyre_mpi_execute(self->shared, in, out) != GYRE_OK) {
        fprintf(stderr, "Gyre's FFTW layer cannot execute an MPI plan: %s\n",
                gyre_mpi_last_error());
        abort();
    }
}

/* All the calls for new arrays do the same, whatever the kind in their names. */
static void execute(const void *state, real *in, real *out) {
    const distributed *self = state;
    if (!self->has_two_steps) {
        run_shared(self, in, out);
        return;
    }
    if (self->is_c2r) {
        run_shared(self, in, in);
    }
    if (self->rest) {
        X(execute_r2r)(self->rest, in, out);
    }
    if (!self->is_c2r) {
        run_shared(self, out, out);
    }
}

static void print(const void *state, gy_draft *draft) {
    const distributed *self = state;
    size_t length = 0;
    char *text =
        gyre_mpi_describe(self->shared, NULL, 0, &length) == GYRE_OK ? malloc(length + 1) : NULL;
    gy_draft_printf(draft, self->shared ? "(gyre-mpi\n" : "(gyre-mpi: nothing to do");
    if (text && gyre_mpi_describe(self->shared, text, length + 1, NULL) == GYRE_OK) {
        gy_draft_add(draft, text, length);
    }
    free(text);
    char *rest = self->rest ? X(sprint_plan)(self->rest) : NULL;
    gy_draft_printf(draft, "%s)", rest ? rest : "");
    free(rest);
}

static uint64_t hash_number(uint64_t hash, long long number) {
    char text[24];
    return gy_hash(hash, text, (size_t)snprintf(text, sizeof text, "%lld ", number));
}

/* The same on all processes, so that one's wisdom serves the others. Stored wisdom holds it, so it
 * must never change. */
static uint64_t key_of(const request *r, int processes) {
    const long long head[] = {
        processes,           r->kind,         r->is_inverse,
        r->is_transposition, r->howmany,      r->blocks[INPUT],
        r->blocks[OUTPUT],   r->in == r->out, r->flags & (TRANSPOSED | SCRAMBLED)};
    uint64_t hash = GY_HASH_START;
    for (size_t i = 0; i < sizeof head / sizeof *head; i++) {
        hash = hash_number(hash, head[i]);
    }
    for (int d = 0; d < r->rank; d++) {
        hash = hash_number(hash_number(hash, r->n[d]), r->kinds ? r->kinds[d] : 0);
    }
    return hash;
}

static problem share_of(const request *r, int processes) {
    problem share = {
        .kind = r->kind, .empty = r->howmany == 0, .elements = count_elements(r) / processes};
    for (int d = 0; d < r->rank && share.rank < MAX_DIMS && !r->is_transposition; d++) {
        share.dims[share.rank].n = r->n[d];
        share.rank += r->n[d] > 1;
    }
    return share;
}

api_plan plan_request(const request *r) {
    static const external_methods METHODS = {create, execute, print, destroy};
    external_order order = {.methods = &METHODS, .request = r};
    int processes = 1;
    MPI_Comm_size(r->comm, &processes);
    if (has_valid_shape(r)) {
        order.key = key_of(r, processes);
        order.share = share_of(r, processes);
    }
    return X(gyre_plan_external)(&order, (arrays){.in = r->in, .out = r->out}, r->flags);
}
