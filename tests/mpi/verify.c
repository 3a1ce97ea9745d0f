/* Runs a trial and compares it with the one-process result. */
#include "verify.h"

#include <math.h>

/* Where the numbers of a box are: in this process's memory, and in the whole packed array. */
typedef struct place {
    int64_t byte, index;
} place;

typedef struct side {
    int64_t origin; /* of the data pointer, in bytes */
    int64_t count;
    place *places;
} side;

static int64_t whole_count(const gyre_mpi_problem *p, bool is_output) {
    const gyre_mpi_box whole = whole_box(p, is_output);
    return p->batch * volume_of(p, &whole) * parts_of(p, is_output);
}

static side locate(const gyre_mpi_problem *p, bool is_output, int64_t origin) {
    const gyre_mpi_box *box = is_output ? &p->out : &p->in;
    const gyre_mpi_box whole = whole_box(p, is_output);
    const int parts = parts_of(p, is_output);
    side s = {origin, p->batch * volume_of(p, box) * parts, NULL};
    s.places = allocate_zeros(s.count, sizeof *s.places);
    for (int64_t i = 0; i < s.count; i++) {
        int64_t rest = i / parts;
        int64_t offset = 0;
        int64_t index = 0;
        int64_t step = 1;
        for (int d = p->rank - 1; d >= 0; d--) {
            offset += rest % box->count[d] * box->strides[d];
            index += (box->start[d] + rest % box->count[d]) * step;
            rest /= box->count[d];
            step *= whole.count[d];
        }
        offset = (offset + rest * box->batch_stride) * parts + i % parts;
        s.places[i] = (place){origin + offset * (int64_t)real_bytes(p),
                              (index + rest * step) * parts + i % parts};
    }
    return s;
}

/* One block holds both sides. Returns its size. */
static int64_t locate_sides(const trial *t, side *in, side *out) {
    const int64_t before = max64((int64_t)t->extents[0].before, (int64_t)t->extents[1].before);
    const int64_t size = before + max64((int64_t)t->extents[0].after, (int64_t)t->extents[1].after);
    *in = locate(&t->problem, false, before);
    *out = locate(&t->problem, true, t->is_in_place ? before : before + size);
    return t->is_in_place ? size : 2 * size;
}

/* The input, and NaN all around it. */
static char *make_memory(const trial *t, const side *in, int64_t bytes) {
    char *memory = memset(allocate_zeros(bytes, 1), 0xff, (size_t)bytes);
    for (const place *at = in->places; at < in->places + in->count; at++) {
        const double wide = signal_at(t->seed, at->index);
        const float narrow = (float)wide;
        memcpy(memory + at->byte, t->problem.precision == GYRE_F64 ? (const void *)&wide : &narrow,
               real_bytes(&t->problem));
    }
    return memory;
}

static double *compute_reference(const trial *t) {
    const int64_t count = whole_count(&t->problem, false);
    double *in = allocate_zeros(count, sizeof *in);
    double *out = allocate_zeros(whole_count(&t->problem, true), sizeof *out);
    for (int64_t i = 0; i < count; i++) {
        in[i] = signal_at(t->seed, i);
    }
    const gyre_options options = {.scaling = t->options.scaling,
                                  .scale_factor = t->options.scale_factor};
    const gyre_plan plan = plan_reference(&t->problem, &options);
    OK(gyre_execute(plan, in, out));
    OK(gyre_destroy(plan));
    free(in);
    return out;
}

static double distance_from_reference(const trial *t, const side *out, const char *memory,
                                      MPI_Comm comm) {
    double *reference = compute_reference(t);
    double squares[2] = {0, 0}; /* of the difference and of the reference */
    for (const place *at = out->places; at < out->places + out->count; at++) {
        const void *number = memory + at->byte;
        const double got =
            t->problem.precision == GYRE_F64 ? *(const double *)number : *(const float *)number;
        const double expected = reference[at->index];
        squares[0] += (got - expected) * (got - expected);
        squares[1] += expected * expected;
    }
    free(reference);
    MPI_Allreduce(MPI_IN_PLACE, squares, 2, MPI_DOUBLE, MPI_SUM, comm);
    return sqrt(squares[0] / squares[1]);
}

static void copy_side(const trial *t, const side *s, char *to, const char *from) {
    for (const place *at = s->places; at < s->places + s->count; at++) {
        memcpy(to + at->byte, from + at->byte, real_bytes(&t->problem));
    }
}

static void print_trial(const trial *t, const char *fault, MPI_Comm comm) {
    const gyre_mpi_problem *p = &t->problem;
    printf("problem %d, process %d of %d: %s\n  kind %d, precision %d, batch %d, placement %d%s\n",
           (int)t->seed, process_in(comm), size_of(comm), fault, p->kind, p->precision,
           (int)p->batch, t->options.placement, t->is_in_place ? ", in place" : "");
    for (int d = 0; d < p->rank; d++) {
        printf("  length %d: in %d+%d, stride %d; out %d+%d, stride %d\n", (int)p->lengths[d],
               (int)p->in.start[d], (int)p->in.count[d], (int)p->in.strides[d],
               (int)p->out.start[d], (int)p->out.count[d], (int)p->out.strides[d]);
    }
    fflush(stdout);
}

/* Collective. Returns what is wrong on this process, or NULL. */
static const char *find_fault(const trial *t, gyre_mpi_plan plan, MPI_Comm comm) {
    side in;
    side out;
    const int64_t bytes = locate_sides(t, &in, &out);
    char *runs[2];
    const char *fault = NULL;
    for (int i = 0; i < 2; i++) {
        runs[i] = make_memory(t, &in, bytes);
        /* An empty box has a pointer in one run, and none in the other. */
        if (gyre_mpi_execute(plan, in.count || i ? runs[i] + in.origin : NULL,
                             out.count || i ? runs[i] + out.origin : NULL) != GYRE_OK) {
            fault = gyre_mpi_last_error();
        }
    }
    const double distance = distance_from_reference(t, &out, runs[0], comm);
    if (!fault && !(distance <= allowed_distance(&t->problem))) {
        fault = distance < 1e-5 ? "the result is inaccurate" : "the result is wrong";
    }
    char *original = make_memory(t, &in, bytes);
    if (t->is_in_place || t->options.placement == GYRE_DESTROY_INPUT) {
        copy_side(t, &in, original, runs[0]);
    }
    copy_side(t, &out, original, runs[0]);
    if (!fault && memcmp(original, runs[0], (size_t)bytes) != 0) {
        fault = "the input or a ghost cell has changed";
    }
    copy_side(t, &out, original, runs[1]);
    if (!fault && memcmp(original, runs[0], (size_t)bytes) != 0) {
        fault = "a second run gives other bits";
    }
    free(original);
    free(runs[0]);
    free(runs[1]);
    free(in.places);
    free(out.places);
    return fault;
}

bool trial_passes(const trial *t, MPI_Comm comm) {
    gyre_mpi_plan plan = 0;
    const char *fault = gyre_mpi_plan_create(&plan, comm, &t->stated, &t->options) == GYRE_OK
                            ? find_fault(t, plan, comm)
                            : gyre_mpi_last_error();
    if (fault) {
        print_trial(t, fault, comm);
    }
    OK(plan ? gyre_mpi_destroy(plan) : GYRE_OK);
    return !fault;
}
