/* Makes and destroys plans. */
#include "plan.h"

#include <stdlib.h>

#include "arguments.h"
#include "communicator.h"
#include "handle.h"
#include "search.h"
#include "twiddles.h"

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
    const box *part = &own->arrays[INPUT].held;
    const unsigned axes = plan->route.stages[index].axes;
    TRY(p->is_folded && has_axis(axes, LAST_AXIS)
            ? plan_twiddled_rows(p, part, from, to, &options, transform)
            : plan_locally(p, part, axes, from, to, &options, transform));
    size_t bytes = 0;
    if (*transform) {
        TRY(from_gyre(gyre_get_workspace_size(*transform, &bytes)));
    }
    bytes = aligned_size(bytes) + (size_t)place->bytes;
    plan->buffer_bytes = bytes > plan->buffer_bytes ? bytes : plan->buffer_bytes;
    return GYRE_OK;
}

/* The same on all processes, whichever of them copy. */
static int scaling_stage(const route *r) {
    int index = 0;
    while (index < r->count - 1 && !r->stages[index].axes) {
        index++;
    }
    return index;
}

static gyre_status plan_steps(distributed_plan *plan, const layouts *all) {
    const problem *p = &plan->problem;
    const route *r = &plan->route;
    gyre_options options = p->options;
    plan->buffer_bytes = (size_t)assign_storage(p, all, r, plan->places);
    for (int i = 0; i < r->count; i++) {
        const stage *s = &r->stages[i];
        options.scaling = i == scaling_stage(r) ? p->options.scaling : GYRE_SCALE_NONE;
        for (int number = 0; has_work(s) && number < piece_count(s); number++) {
            TRY(plan_transform(plan, i, number, options));
        }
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
    problem *p = &plan->problem;
    layouts all;
    gyre_status status = layouts_create(p, &all);
    if (status == GYRE_OK) {
        status = choose_route(p, &all, &plan->route);
    }
    if (status == GYRE_OK) {
        status = agree(p->comm, plan_steps(plan, &all));
    }
    layouts_free(&all);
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
                              const gyre_options *options, gyre_mpi_plan *handle) {
    TRY(check_allocated(plan, "a plan"));
    problem *p = &plan->problem;
    p->comm = comm;
    TRY(from_mpi(MPI_Comm_rank(comm, &p->process)));
    TRY(from_mpi(MPI_Comm_size(comm, &p->processes)));
    TRY(problem_read(p, given, options));
    return add_handle(plan, handle);
}

gyre_status gyre_mpi_plan_create(gyre_mpi_plan *plan, MPI_Comm comm,
                                 const gyre_mpi_problem *problem, const gyre_options *options) {
    if (plan) {
        *plan = 0;
    }
    MPI_Comm own = MPI_COMM_NULL;
    TRY(duplicate_communicator(comm, &own));
    distributed_plan *fresh = calloc(1, sizeof *fresh);
    gyre_mpi_plan handle = 0;
    gyre_status status = check_pointer("plan", plan);
    status =
        agree(own, status == GYRE_OK ? start_plan(fresh, own, problem, options, &handle) : status);
    status = status == GYRE_OK ? plan_together(fresh) : status;
    if (status == GYRE_OK) {
        *plan = handle;
        return GYRE_OK;
    }
    if (handle) {
        (void)remove_handle(handle);
    }
    if (fresh) {
        free_plan(fresh);
    }
    MPI_Comm_free(&own);
    return status;
}

gyre_status gyre_mpi_destroy(gyre_mpi_plan plan) {
    distributed_plan *found = NULL;
    TRY(find_plan(plan, &found));
    TRY(check_mpi_is_running());
    TRY(remove_handle(plan));
    MPI_Comm comm = found->problem.comm;
    free_plan(found);
    return from_mpi(MPI_Comm_free(&comm));
}
