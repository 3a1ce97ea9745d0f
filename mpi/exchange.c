/* Builds and runs exchanges. */
#include "exchange.h"

#include <stdlib.h>

#include "error_handlers.h"

/* MPI counts with an int. Tests make this small, to reach longer runs with little memory. */
#ifndef GYRE_MPI_LARGEST_COUNT
#define GYRE_MPI_LARGEST_COUNT (1 << 30)
#endif

/* A message costs about as much time as a second copy of this many bytes. Tests lower it too. */
#ifndef GYRE_MPI_SHORTEST_SLICE
#define GYRE_MPI_SHORTEST_SLICE (INT64_C(16) << 10)
#endif

/* For one peer. Each takes a request, and one of the 32768 tags that any MPI has. */
enum { MOST_SLICES = 1024 };

static void free_type(MPI_Datatype *type) {
    if (*type != MPI_DATATYPE_NULL) {
        MPI_Type_free(type);
    }
}

/* `count` items, `stride` bytes apart. */
static int repeat(MPI_Datatype item, int64_t count, MPI_Aint stride, MPI_Datatype *result) {
    if (count <= GYRE_MPI_LARGEST_COUNT) {
        MPI_Aint start = 0;
        MPI_Aint extent = 0;
        /* MPICH would move a vector item by item, even one with no gaps. */
        return MPI_Type_get_extent(item, &start, &extent) == MPI_SUCCESS && extent == stride
                   ? MPI_Type_contiguous((int)count, item, result)
                   : MPI_Type_create_hvector((int)count, 1, stride, item, result);
    }
    const int64_t rest = count % GYRE_MPI_LARGEST_COUNT;
    MPI_Datatype run = MPI_DATATYPE_NULL;
    MPI_Datatype parts[2] = {MPI_DATATYPE_NULL, MPI_DATATYPE_NULL};
    int code = repeat(item, GYRE_MPI_LARGEST_COUNT, stride, &run);
    if (code == MPI_SUCCESS) {
        code = repeat(run, count / GYRE_MPI_LARGEST_COUNT, stride * GYRE_MPI_LARGEST_COUNT, parts);
    }
    if (code == MPI_SUCCESS && rest) {
        code = repeat(item, rest, stride, &parts[1]);
    }
    if (code == MPI_SUCCESS) {
        code = MPI_Type_create_struct(rest ? 2 : 1, (int[]){1, 1},
                                      (MPI_Aint[]){0, (count - rest) * stride}, parts, result);
    }
    free_type(&run);
    free_type(&parts[0]);
    free_type(&parts[1]);
    return code;
}

/* Describes the dimensions of a part from `first` on, in the order of the message. */
static int describe_slice(const problem *p, const array *a, const box *part, order sequence,
                          int first, MPI_Datatype *type) {
    int code = MPI_Type_contiguous(a->is_real ? 1 : 2,
                                   p->precision == GYRE_F64 ? MPI_DOUBLE : MPI_FLOAT, type);
    for (int i = DIMS - 1; i >= first && code == MPI_SUCCESS; i--) {
        const int64_t count = count_along(p, part, sequence.dims[i]);
        if (count > 1) {
            MPI_Datatype inner = *type;
            *type = MPI_DATATYPE_NULL;
            code = repeat(inner, count, a->strides[sequence.dims[i]] * element_bytes(p, a->is_real),
                          type);
            free_type(&inner);
        }
    }
    code = code == MPI_SUCCESS ? MPI_Type_commit(type) : code;
    if (code != MPI_SUCCESS) {
        free_type(type);
    }
    return code;
}

/* One side of an exchange. */
typedef struct endpoint {
    const problem *p;
    const layouts *all;
    const array *own;
    const stage *other;
    int other_piece;
    order sequence;
    int run_dims; /* the inner ones of a message, which packed arrays on both sides keep together */
} endpoint;

static box part_for(const endpoint *end, int process) {
    const box other =
        piece_of(end->p, end->all, end->other, end->other_piece, process, end->own->is_real);
    return process == end->p->process ? (box){{0}, {0}} : box_intersection(&end->own->held, &other);
}

/* MPI moves what is contiguous on both sides with one copy or none, and all else with two. So long
 * runs go as messages of their own. Both sides come to the same count. */
static int count_slices(const endpoint *end, const box *part) {
    int64_t runs = box_volume(part) > 0;
    for (int i = 0; i < DIMS - end->run_dims; i++) {
        runs *= count_along(end->p, part, end->sequence.dims[i]);
    }
    const int64_t bytes = box_bytes(end->p, part, end->own->is_real);
    return runs <= MOST_SLICES && bytes >= runs * GYRE_MPI_SHORTEST_SLICE ? (int)runs : 1;
}

static gyre_status add_messages(const endpoint *end, int process, traffic *t) {
    const problem *p = end->p;
    const box part = part_for(end, process);
    const int slices = count_slices(end, &part);
    const int outer_dims = slices > 1 ? DIMS - end->run_dims : 0;
    MPI_Datatype type = MPI_DATATYPE_NULL;
    if (slices > 0) {
        TRY(from_mpi(describe_slice(p, end->own, &part, end->sequence, outer_dims, &type)));
    }
    for (int slice = 0; slice < slices; slice++, t->count++) {
        int64_t elements = 0;
        int64_t rest = slice;
        for (int i = outer_dims - 1; i >= 0; i--) {
            const int dim = end->sequence.dims[i];
            elements += rest % count_along(p, &part, dim) * end->own->strides[dim];
            rest /= count_along(p, &part, dim);
        }
        t->messages[t->count] = (message){.offset = offset_of(p, end->own, &part) +
                                                    elements * element_bytes(p, end->own->is_real),
                                          .type = type,
                                          .peer = process,
                                          .tag = slice};
    }
    t->bytes += box_bytes(p, &part, end->own->is_real);
    return GYRE_OK;
}

/* Each process starts with its next one, so that they do not all turn to the same one first. */
static gyre_status list_messages(const endpoint *end, int step, traffic *t) {
    const problem *p = end->p;
    size_t room = 1;
    for (int process = 0; process < p->processes; process++) {
        const box part = part_for(end, process);
        room += (size_t)count_slices(end, &part);
    }
    t->messages = malloc(room * sizeof *t->messages);
    TRY(check_allocated(t->messages, "the messages of an exchange"));
    for (int64_t i = 1; i < p->processes; i++) {
        TRY(add_messages(end, (int)((p->process + step * i + p->processes) % p->processes), t));
    }
    return GYRE_OK;
}

/* A run ends with the innermost dimension that either side cuts. */
static int count_run_dims(const problem *p, order sequence, unsigned whole) {
    whole |= (unsigned)p->is_batch_innermost << BATCH;
    int count = 1;
    while (count < DIMS && has_axis(whole, sequence.dims[DIMS - count])) {
        count++;
    }
    return count;
}

gyre_status exchange_create(const problem *p, const layouts *all, const stage stages[SIDES],
                            const storage places[SIDES], int round, exchange *e) {
    const int numbers[SIDES] = {piece_in(&stages[INPUT], round), piece_in(&stages[OUTPUT], round)};
    const array *const arrays[SIDES] = {&places[INPUT].pieces[numbers[INPUT]].arrays[OUTPUT],
                                        &places[OUTPUT].pieces[numbers[OUTPUT]].arrays[INPUT]};
    const order sequence = message_order(p, &stages[INPUT], &stages[OUTPUT]);
    const int run_dims = count_run_dims(p, sequence,
                                        all->list[stages[INPUT].layout].whole &
                                            all->list[stages[OUTPUT].layout].whole);
    const box staying = box_intersection(&arrays[INPUT]->held, &arrays[OUTPUT]->held);
    for (side which = INPUT; which < SIDES; which++) {
        const endpoint end = {p,        all,     arrays[which], &stages[!which], numbers[!which],
                              sequence, run_dims};
        held_handlers held;
        hold_handlers(&held, MPI_COMM_NULL);
        const gyre_status status = list_messages(&end, which == INPUT ? 1 : -1, &e->sides[which]);
        restore_handlers(&held);
        TRY(status);
        e->copy_offsets[which] = box_volume(&staying) ? offset_of(p, end.own, &staying) : 0;
    }
    const size_t room = 1 + (size_t)e->sides[INPUT].count + (size_t)e->sides[OUTPUT].count;
    e->requests = malloc(room * sizeof(MPI_Request));
    TRY(check_allocated(e->requests, "the requests of an exchange"));
    gyre_options options = p->options;
    options.scaling = GYRE_SCALE_NONE;
    options.placement = GYRE_OUT_OF_PLACE;
    options.effort = GYRE_EFFORT_ESTIMATE;
    return plan_locally(p, &staying, 0, arrays[INPUT], arrays[OUTPUT], &options, &e->copy);
}

static void free_messages(traffic *t) {
    held_handlers held;
    hold_handlers(&held, MPI_COMM_NULL);
    for (int i = 0; i < t->count; i++) {
        if (t->messages[i].tag == 0) {
            MPI_Type_free(&t->messages[i].type);
        }
    }
    restore_handlers(&held);
    free(t->messages);
}

void exchange_free(exchange *e) {
    for (traffic *t = e->sides; t < e->sides + SIDES; t++) {
        if (t->messages) {
            free_messages(t);
        }
    }
    free(e->requests);
    if (e->copy) {
        (void)gyre_destroy(e->copy);
    }
}

/* A neighbourhood collective cannot do this: MPI libraries differ in how they pair several messages
 * between two processes. Receives come first, so that no message waits in a buffer of MPI's. After
 * a failure the other messages still go, since peers wait for them. Returns the first failure. */
static int pass_messages(const exchange *e, MPI_Comm comm, const char *from, char *to) {
    const traffic *sent = &e->sides[INPUT];
    const traffic *received = &e->sides[OUTPUT];
    int failure = MPI_SUCCESS;
    int started = 0;
    for (int i = 0; i < received->count + sent->count; i++) {
        const bool receives = i < received->count;
        const message *m = receives ? &received->messages[i] : &sent->messages[i - received->count];
        MPI_Request *request = &e->requests[started];
        const int code =
            receives ? MPI_Irecv(to + m->offset, 1, m->type, m->peer, m->tag, comm, request)
                     : MPI_Isend(from + m->offset, 1, m->type, m->peer, m->tag, comm, request);
        started += code == MPI_SUCCESS;
        failure = failure == MPI_SUCCESS ? code : failure;
    }
    const int code = MPI_Waitall(started, e->requests, MPI_STATUSES_IGNORE);
    return failure == MPI_SUCCESS ? code : failure;
}

gyre_status exchange_run(const exchange *e, MPI_Comm comm, const char *from, char *to) {
    TRY(from_mpi(pass_messages(e, comm, from, to)));
    return e->copy ? from_gyre(gyre_execute(e->copy, from + e->copy_offsets[INPUT],
                                            to + e->copy_offsets[OUTPUT]))
                   : GYRE_OK;
}
