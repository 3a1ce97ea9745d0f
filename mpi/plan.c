/* Makes, finds and destroys plans. */
#include "plan.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdlib.h>

/* The live plans, newest first. A handle is never used twice. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static distributed_plan *plans;
static gyre_mpi_plan last_handle = UINT64_C(0x6d7069) << 40; /* unlike any small number */

static gyre_status look_up(gyre_mpi_plan handle, bool removes, distributed_plan **plan) {
    pthread_mutex_lock(&lock);
    distributed_plan **link = &plans;
    while (*link && (*link)->handle != handle) {
        link = &(*link)->next;
    }
    *plan = *link;
    if (*plan && removes) {
        *link = (*plan)->next;
    }
    pthread_mutex_unlock(&lock);
    return *plan ? GYRE_OK
                 : FAIL(GYRE_ERROR_INVALID_HANDLE, "plan %#" PRIx64 " is not a live plan", handle);
}

gyre_status find_plan(gyre_mpi_plan handle, distributed_plan **plan) {
    return look_up(handle, false, plan);
}

static gyre_mpi_plan add_plan(distributed_plan *plan) {
    pthread_mutex_lock(&lock);
    const gyre_mpi_plan handle = plan->handle = ++last_handle;
    plan->next = plans;
    plans = plan;
    pthread_mutex_unlock(&lock);
    return handle;
}

static gyre_placement placement_of(const distributed_plan *plan, int index, const piece *own) {
    const gyre_placement callers = plan->problem.options.placement;
    const bool is_in_output = own->where == IN_OUTPUT;
    if (index > 0) {
        return is_in_output || index < plan->route.count - 1 ? GYRE_IN_PLACE : GYRE_DESTROY_INPUT;
    }
    if (is_in_output) {
        return callers;
    }
    return callers == GYRE_DESTROY_INPUT ? GYRE_DESTROY_INPUT : GYRE_OUT_OF_PLACE;
}

static gyre_status plan_transform(distributed_plan *plan, int index, int number,
                                  gyre_options options) {
    const problem *p = &plan->problem;
    const storage *place = &plan->places[index];
    const piece *own = &place->pieces[number];
    const array *from = index == 0 ? &p->arrays[INPUT] : &own->arrays[INPUT];
    const array *to = index == plan->route.count - 1 ? &p->arrays[OUTPUT] : &own->arrays[OUTPUT];
    gyre_plan *transform = &plan->transforms[index][number];
    options.placement = placement_of(plan, index, own);
    TRY(plan_locally(p, &own->arrays[INPUT].held, plan->route.stages[index].axes, from, to,
                     &options, transform));
    size_t bytes = 0;
    if (*transform) {
        TRY(from_gyre(gyre_get_workspace_size(*transform, &bytes)));
    }
    bytes = aligned_size(bytes) + (size_t)place->bytes;
    plan->buffer_bytes = bytes > plan->buffer_bytes ? bytes : plan->buffer_bytes;
    return GYRE_OK;
}

static gyre_status plan_steps(distributed_plan *plan, const layouts *all) {
    const problem *p = &plan->problem;
    const route *r = &plan->route;
    gyre_options options = p->options;
    plan->buffer_bytes = (size_t)assign_storage(p, all, r, plan->places);
    for (int i = 0; i < r->count; i++) {
        const stage *s = &r->stages[i];
        for (int number = 0; has_work(s) && number < piece_count(s); number++) {
            TRY(plan_transform(plan, i, number, options));
        }
        options.scaling = has_work(s) ? GYRE_SCALE_NONE : options.scaling;
        for (int round = 0; i + 1 < r->count && round < round_count(s); round++) {
            TRY(exchange_create(p, all, s, &plan->places[i], round, &plan->exchanges[i][round]));
        }
    }
    /* Never NULL, so that addresses within it can be formed. */
    void *buffer = NULL;
    TRY(from_gyre(gyre_alloc(p->options.device, plan->buffer_bytes + 1, &buffer)));
    plan->buffer = buffer;
    return GYRE_OK;
}

static gyre_status plan_together(distributed_plan *plan) {
    const problem *p = &plan->problem;
    layouts all;
    gyre_status status = layouts_create(p, &all);
    if (status == GYRE_OK) {
        status = choose_route(p, &all, &plan->route);
    }
    if (status == GYRE_OK) {
        status = agree(p->comm, plan_steps(plan, &all));
    }
    layouts_free(&all);
    for (int i = 0; i + 1 < plan->route.count; i++) {
        for (int round = 0; status == GYRE_OK && round < round_count(&plan->route.stages[i]);
             round++) {
            status = agree(p->comm, exchange_connect(p, &plan->exchanges[i][round]));
        }
    }
    return status;
}

static void free_plan(distributed_plan *plan) {
    for (int i = 0; i < plan->route.count; i++) {
        for (int number = 0; number < MAX_PIECES; number++) {
            if (plan->transforms[i][number]) {
                (void)gyre_destroy(plan->transforms[i][number]);
            }
            if (i > 0) {
                exchange_free(&plan->exchanges[i - 1][number]);
            }
        }
    }
    (void)gyre_free((gyre_device){GYRE_CPU, 0}, plan->buffer);
    free(plan);
}

static gyre_status start_plan(distributed_plan *plan, MPI_Comm comm, const gyre_mpi_problem *given,
                              const gyre_options *options) {
    TRY(check_allocated(plan, "a plan"));
    problem *p = &plan->problem;
    p->comm = comm;
    TRY(from_mpi(MPI_Comm_set_errhandler(comm, MPI_ERRORS_RETURN)));
    TRY(from_mpi(MPI_Comm_rank(comm, &p->process)));
    TRY(from_mpi(MPI_Comm_size(comm, &p->processes)));
    return problem_read(p, given, options);
}

gyre_status gyre_mpi_plan_create(gyre_mpi_plan *plan, MPI_Comm comm,
                                 const gyre_mpi_problem *problem, const gyre_options *options) {
    if (plan) {
        *plan = 0;
    }
    TRY(check_communicator(comm));
    TRY(from_mpi(MPI_Comm_dup(comm, &comm)));
    distributed_plan *fresh = calloc(1, sizeof *fresh);
    gyre_status status = check_pointer("plan", plan);
    status = agree(comm, status == GYRE_OK ? start_plan(fresh, comm, problem, options) : status);
    status = status == GYRE_OK ? plan_together(fresh) : status;
    if (status == GYRE_OK) {
        *plan = add_plan(fresh);
        return GYRE_OK;
    }
    if (fresh) {
        free_plan(fresh);
    }
    MPI_Comm_free(&comm);
    return status;
}

gyre_status gyre_mpi_destroy(gyre_mpi_plan plan) {
    distributed_plan *found = NULL;
    TRY(find_plan(plan, &found));
    MPI_Comm comm = found->problem.comm;
    TRY(check_communicator(comm));
    TRY(look_up(plan, true, &found));
    free_plan(found);
    return from_mpi(MPI_Comm_free(&comm));
}
