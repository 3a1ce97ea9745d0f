/* Builds and runs exchanges. */
#include "exchange.h"

#include <stdlib.h>

/* MPI counts with an int. Tests make this small, to reach longer runs with little memory. */
#ifndef GYRE_MPI_LARGEST_COUNT
#define GYRE_MPI_LARGEST_COUNT (1 << 30)
#endif

static void free_type(MPI_Datatype *type) {
    if (*type != MPI_DATATYPE_NULL) {
        MPI_Type_free(type);
    }
}

/* `count` items, `stride` bytes apart. */
static int repeat(MPI_Datatype item, int64_t count, MPI_Aint stride, MPI_Datatype *result) {
    if (count <= GYRE_MPI_LARGEST_COUNT) {
        return MPI_Type_create_hvector((int)count, 1, stride, item, result);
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

static int describe_part(const problem *p, const array *a, const box *part, order message,
                         MPI_Datatype *result) {
    MPI_Datatype type = MPI_DATATYPE_NULL;
    int code = MPI_Type_contiguous(a->is_real ? 1 : 2,
                                   p->precision == GYRE_F64 ? MPI_DOUBLE : MPI_FLOAT, &type);
    for (int i = DIMS - 1; i >= 0 && code == MPI_SUCCESS; i--) {
        const int64_t count = count_along(p, part, message.dims[i]);
        if (count > 1) {
            MPI_Datatype inner = type;
            type = MPI_DATATYPE_NULL;
            code = repeat(inner, count, a->strides[message.dims[i]] * element_bytes(p, a->is_real),
                          &type);
            free_type(&inner);
        }
    }
    if (code == MPI_SUCCESS) {
        code =
            MPI_Type_create_hindexed_block(1, 1, (MPI_Aint[]){offset_of(p, a, part)}, type, result);
    }
    free_type(&type);
    return code;
}

static gyre_status add_message(const problem *p, const array *a, const box *part, order message,
                               MPI_Datatype *type, int *count) {
    TRY(from_mpi(describe_part(p, a, part, message, type)));
    *count = 1;
    return from_mpi(MPI_Type_commit(type));
}

gyre_status exchange_create(const problem *p, const layouts *all, const stage stages[SIDES],
                            const storage places[SIDES], int round, exchange *e) {
    const int numbers[SIDES] = {piece_in(&stages[INPUT], round), piece_in(&stages[OUTPUT], round)};
    const array *const arrays[SIDES] = {&places[INPUT].pieces[numbers[INPUT]].arrays[OUTPUT],
                                        &places[OUTPUT].pieces[numbers[OUTPUT]].arrays[INPUT]};
    const order message = message_order(&stages[INPUT], &stages[OUTPUT]);
    const size_t processes = (size_t)p->processes;
    e->types[INPUT] = calloc(processes, SIDES * sizeof(MPI_Datatype) + (SIDES + 1) * sizeof(int));
    TRY(check_allocated(e->types[INPUT], "the messages of an exchange"));
    e->types[OUTPUT] = e->types[INPUT] + processes;
    e->counts[INPUT] = (int *)(e->types[OUTPUT] + processes);
    e->counts[OUTPUT] = e->counts[INPUT] + processes;
    e->zeros = e->counts[OUTPUT] + processes;

    const box staying = box_intersection(&arrays[INPUT]->held, &arrays[OUTPUT]->held);
    for (side which = INPUT; which < SIDES; which++) {
        const array *own = arrays[which];
        e->copy_offsets[which] = box_volume(&staying) ? offset_of(p, own, &staying) : 0;
        for (int process = 0; process < p->processes; process++) {
            const box other =
                piece_of(p, all, &stages[!which], numbers[!which], process, own->is_real);
            const box part = box_intersection(&own->held, &other);
            e->types[which][process] = MPI_BYTE;
            if (process != p->process && box_volume(&part)) {
                TRY(add_message(p, own, &part, message, &e->types[which][process],
                                &e->counts[which][process]));
                e->messages += which == INPUT;
                e->bytes_sent += which == INPUT ? box_bytes(p, &part, own->is_real) : 0;
            }
        }
    }
    gyre_options options = p->options;
    options.scaling = GYRE_SCALE_NONE;
    options.placement = GYRE_OUT_OF_PLACE;
    options.effort = GYRE_EFFORT_ESTIMATE;
    return plan_locally(p, &staying, 0, arrays[INPUT], arrays[OUTPUT], &options, &e->copy);
}

void exchange_free(const problem *p, exchange *e) {
    for (side which = INPUT; which < SIDES && e->zeros; which++) {
        for (int process = 0; process < p->processes; process++) {
            if (e->counts[which][process]) {
                MPI_Type_free(&e->types[which][process]);
            }
        }
    }
    free(e->types[INPUT]);
    if (e->copy) {
        (void)gyre_destroy(e->copy);
    }
}

gyre_status exchange_run(const problem *p, const exchange *e, const char *from, char *to) {
    TRY(from_mpi(MPI_Alltoallw(from, e->counts[INPUT], e->zeros, e->types[INPUT], to,
                               e->counts[OUTPUT], e->zeros, e->types[OUTPUT], p->comm)));
    return e->copy ? from_gyre(gyre_execute(e->copy, from + e->copy_offsets[INPUT],
                                            to + e->copy_offsets[OUTPUT]))
                   : GYRE_OK;
}
