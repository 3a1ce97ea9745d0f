/* Runs a plan's stages and exchanges. */
#include "plan.h"

static gyre_status check_array(const problem *p, side which, const void *data) {
    const char *name = which == INPUT ? "in" : "out";
    if (box_volume(&p->arrays[which].held) == 0) {
        return GYRE_OK;
    }
    TRY(check_pointer(name, data));
    if ((uintptr_t)data % (uintptr_t)element_bytes(p, true)) {
        return FAIL(GYRE_ERROR_INVALID_ARGUMENT, "%s is %p, which is not aligned for a real number",
                    name, data);
    }
    return GYRE_OK;
}

static gyre_status check_arrays(const problem *p, const void *in, const void *out) {
    TRY(check_array(p, INPUT, in));
    TRY(check_array(p, OUTPUT, out));
    const gyre_placement placement = p->options.placement;
    const bool has_both = box_volume(&p->arrays[INPUT].held) && box_volume(&p->arrays[OUTPUT].held);
    if (has_both && placement != GYRE_PLACE_EITHER && (placement == GYRE_IN_PLACE) != (in == out)) {
        return FAIL(GYRE_ERROR_INVALID_ARGUMENT, "in %s out, but the plan is for use %s place",
                    in == out ? "equals" : "differs from", in == out ? "out of" : "in");
    }
    return GYRE_OK;
}

static char *data_of(const distributed_plan *plan, int index, const void *in, void *out) {
    const storage *place = &plan->places[index];
    char *const homes[HOMES] = {(char *)in, out, plan->buffer,
                                plan->buffer + (plan->buffer_bytes - (size_t)place->bytes)};
    return homes[place->where];
}

static gyre_status run_transform(const distributed_plan *plan, int index, const void *in,
                                 void *out) {
    const storage *place = &plan->places[index];
    char *data = data_of(plan, index, in, out);
    const gyre_call call = {.struct_size = sizeof call,
                            .in = index == 0 ? in : data,
                            .out = index == plan->route.count - 1 ? out : data,
                            .workspace = plan->buffer,
                            .workspace_offset =
                                place->where == AT_LOW_END ? (size_t)place->bytes : 0,
                            .workspace_size = plan->buffer_bytes - (size_t)place->bytes};
    const gyre_plan transform = plan->transforms[index];
    return transform ? from_gyre(gyre_execute_call(transform, &call)) : GYRE_OK;
}

gyre_status gyre_mpi_execute(gyre_mpi_plan plan, const void *in, void *out) {
    distributed_plan *found = NULL;
    TRY(find_plan(plan, &found));
    const problem *p = &found->problem;
    TRY(check_communicator(p->comm));
    TRY(agree(p->comm, check_arrays(p, in, out)));
    /* No local step should fail now. If one does, the others must still not be left waiting. */
    gyre_status status = run_transform(found, 0, in, out);
    for (int i = 1; i < found->route.count; i++) {
        const gyre_status moved =
            exchange_run(p, &found->exchanges[i - 1], data_of(found, i - 1, in, out),
                         data_of(found, i, in, out));
        status = status == GYRE_OK ? moved : status;
        status = status == GYRE_OK ? run_transform(found, i, in, out) : status;
    }
    return agree(p->comm, status);
}
