/* Runs a plan's stages and exchanges. */
#include "communicator.h"
#include "handle.h"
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

typedef struct run {
    const distributed_plan *plan;
    const char *in;
    char *out;
    gyre_status status; /* the first failure */
} run;

static char *data_of(const run *r, int index, int number) {
    const storage *place = &r->plan->places[index];
    const piece *own = &place->pieces[number];
    const size_t start = index % 2 ? r->plan->buffer_bytes - (size_t)place->bytes : 0;
    char *const homes[HOMES] = {(char *)r->in, r->out, r->plan->buffer + start + own->offset};
    return homes[own->where];
}

static gyre_status run_transform(const run *r, int index, int number) {
    const distributed_plan *plan = r->plan;
    const problem *p = &plan->problem;
    const size_t taken = (size_t)plan->places[index].bytes;
    const box *part = &plan->places[index].pieces[number].arrays[INPUT].held;
    char *data = data_of(r, index, number);
    const bool is_last = index == plan->route.count - 1;
    const gyre_call call = {.struct_size = sizeof call,
                            .in = index == 0 ? r->in + offset_of(p, &p->arrays[INPUT], part) : data,
                            .out = is_last ? r->out + offset_of(p, &p->arrays[OUTPUT], part) : data,
                            .workspace = plan->buffer + (index % 2 ? 0 : taken),
                            .workspace_size = plan->buffer_bytes - taken};
    return from_gyre(gyre_execute_call(plan->transforms[index][number], &call));
}

/* The first piece may lie in the output, over the second's part of it, and in place over the
 * second's input. So it arrives there last, and leaves first. */
static void run_stage(run *r, int index) {
    for (int i = 0; i < MAX_PIECES; i++) {
        const int number = index == 0 ? MAX_PIECES - 1 - i : i;
        if (r->status == GYRE_OK && r->plan->transforms[index][number]) {
            r->status = run_transform(r, index, number);
        }
    }
}

/* No local step should fail. If one has, the others must still not be left waiting. */
static void run_exchange(run *r, int index) {
    const stage *s = &r->plan->route.stages[index];
    for (int round = 0; round < round_count(s); round++) {
        const gyre_status status = exchange_run(
            &r->plan->exchanges[index][round], r->plan->problem.comm,
            data_of(r, index, piece_in(s, round)), data_of(r, index + 1, piece_in(s + 1, round)));
        r->status = r->status == GYRE_OK ? status : r->status;
    }
}

gyre_status gyre_mpi_execute(gyre_mpi_plan plan, const void *in, void *out) {
    distributed_plan *found = NULL;
    TRY(find_plan(plan, &found));
    const problem *p = &found->problem;
    TRY(check_mpi_is_running());
    TRY(agree(p->comm, check_arrays(p, in, out)));
    run r = {found, in, out, GYRE_OK};
    run_stage(&r, 0);
    for (int i = 1; i < found->route.count; i++) {
        run_exchange(&r, i - 1);
        run_stage(&r, i);
    }
    return agree(p->comm, r.status);
}
