/* Runs plans, and gives them workspaces and streams. */
#include "api/handle.h"
#include "api/plan.h"
#include "api/record.h"
#include "api/stream.h"
#include "base/error.h"

static const char *const array_names[GY_ARRAY_COUNT] = {"in", "in_imag", "out", "out_imag"};

/* ---- The checks of a call ---- */

static gyre_status check_workspace(const gy_plan *plan, const void *memory, size_t bytes) {
    if (!memory && bytes > 0) {
        return gy_fail(GYRE_ERROR_INVALID_ARGUMENT, "the workspace is NULL, but its size is %zu",
                       bytes);
    }
    if (memory && bytes < plan->workspace_size) {
        return gy_fail(GYRE_ERROR_WORKSPACE, "the workspace has %zu bytes, but the plan needs %zu",
                       bytes, plan->workspace_size);
    }
    return GYRE_OK;
}

static gyre_status check_alignment(const gy_plan *plan, const char *name, gy_buffer array,
                                   size_t bytes) {
    uintptr_t base = plan->backend->has_addresses ? (uintptr_t)array.memory : 0;
    if ((base + array.offset) & (bytes - 1)) {
        return gy_fail(
            GYRE_ERROR_INVALID_ARGUMENT,
            "%s is %p with offset %zu, which is not aligned to a real number's %zu bytes", name,
            array.memory, array.offset, bytes);
    }
    return GYRE_OK;
}

static gyre_status check_factors(const gy_plan *plan, gy_side side, gy_buffer factors) {
    const char *name = side == GY_INPUT ? "in_factors" : "out_factors";
    const gyre_factors *planned =
        side == GY_INPUT ? &plan->problem.in_factors : &plan->problem.out_factors;
    const bool needed = plan->job && planned->type && !planned->values;
    if (needed != (factors.memory != NULL)) {
        return gy_fail(GYRE_ERROR_INVALID_ARGUMENT, "the call's %s is %s", name,
                       needed ? "NULL, but the plan has no values: call gyre_execute_call with them"
                              : "set, but the plan takes none with a call");
    }
    return needed ? check_alignment(plan, name, factors, plan->misaligned_bits + 1) : GYRE_OK;
}

static gyre_status check_array(const gy_plan *plan, int index, gy_buffer array) {
    const char *name = array_names[index];
    bool is_imag = index == GY_IN_IMAG || index == GY_OUT_IMAG;
    bool needed = !is_imag || plan->has_imag[index == GY_IN_IMAG ? GY_INPUT : GY_OUTPUT];
    if (!array.memory) {
        return !needed ? GYRE_OK
                       : gy_fail(GYRE_ERROR_INVALID_ARGUMENT, "%s is NULL%s", name,
                                 is_imag ? ", but the plan's layout is GYRE_SPLIT" : "");
    }
    if (!needed) {
        return gy_fail(
            GYRE_ERROR_INVALID_ARGUMENT, "%s is %p, but must be NULL, as %s", name, array.memory,
            plan->options.layout == GYRE_SPLIT ? "that side is real"
                                               : "the plan's layout is GYRE_INTERLEAVED");
    }
    const gy_side side = index < GY_OUT ? GY_INPUT : GY_OUTPUT;
    return check_alignment(plan, name, array,
                           plan->job ? (size_t)plan->job->shape.sides[side].format.number_bytes
                                     : plan->misaligned_bits + 1);
}

static bool share_place(const gy_plan *plan, const gy_call *call, int a, int b) {
    return call->arrays[a].memory && call->arrays[b].memory &&
           gy_same_place(plan->backend, call->arrays[a], call->arrays[b]);
}

/* Also finds the call's placement. */
static gyre_status check_arrays(const gy_plan *plan, gy_call *call) {
    GY_TRY(check_array(plan, GY_IN, call->arrays[GY_IN]));
    GY_TRY(check_array(plan, GY_IN_IMAG, call->arrays[GY_IN_IMAG]));
    GY_TRY(check_array(plan, GY_OUT, call->arrays[GY_OUT]));
    GY_TRY(check_array(plan, GY_OUT_IMAG, call->arrays[GY_OUT_IMAG]));
    if (share_place(plan, call, GY_OUT, GY_OUT_IMAG)) {
        return gy_fail(GYRE_ERROR_INVALID_ARGUMENT,
                       "the output overlaps itself: out and out_imag are both %p",
                       call->arrays[GY_OUT].memory);
    }
    call->in_place = share_place(plan, call, GY_IN, GY_OUT) ||
                     share_place(plan, call, GY_IN, GY_OUT_IMAG) ||
                     share_place(plan, call, GY_IN_IMAG, GY_OUT) ||
                     share_place(plan, call, GY_IN_IMAG, GY_OUT_IMAG);
    if (!gy_placement_allows(plan->options.placement, call->in_place)) {
        static const char *const placements[] = {"GYRE_PLACE_EITHER", "GYRE_OUT_OF_PLACE",
                                                 "GYRE_IN_PLACE", "GYRE_DESTROY_INPUT"};
        return gy_fail(GYRE_ERROR_INVALID_ARGUMENT,
                       "the call is %s (in is %p, out is %p), but the plan's placement is %s",
                       call->in_place ? "in place" : "out of place", call->arrays[GY_IN].memory,
                       call->arrays[GY_OUT].memory, placements[plan->options.placement]);
    }
    return GYRE_OK;
}

static gyre_stream bound_stream(const gy_plan *plan) {
    return atomic_load_explicit(&plan->stream, memory_order_acquire);
}

gyre_status gy_plan_execute(const gy_plan *plan, const gyre_call *call) {
    gy_call checked = {.arrays = {{(void *)call->in, call->in_offset},
                                  {(void *)call->in_imag, call->in_imag_offset},
                                  {call->out, call->out_offset},
                                  {call->out_imag, call->out_imag_offset}},
                       .factors = {{(void *)call->in_factors, call->in_factors_offset},
                                   {(void *)call->out_factors, call->out_factors_offset}},
                       .workspace = {call->workspace, call->workspace_offset}};
    gyre_stream stream = call->stream ? call->stream : bound_stream(plan);
    if (stream) {
        GY_TRY(gy_stream_resolve(stream, plan->options.device, &checked.stream));
    }
    if (!plan->native) {
        return GYRE_OK;
    }
    GY_TRY(check_arrays(plan, &checked));
    GY_TRY(check_factors(plan, GY_INPUT, checked.factors[GY_INPUT]));
    GY_TRY(check_factors(plan, GY_OUTPUT, checked.factors[GY_OUTPUT]));
    GY_TRY(check_workspace(plan, call->workspace, call->workspace_size));
    return plan->backend->execute(plan->native, &checked);
}

/* ---- Entry points ---- */

/* Kept apart, so that the short way sets up no call record. */
__attribute__((noinline)) static gyre_status
execute_in_full(gyre_plan handle, const void *in, const void *in_imag, void *out, void *out_imag) {
    const gy_plan *plan = gy_plan_find(handle);
    if (!plan) {
        return GYRE_ERROR_INVALID_HANDLE;
    }
    return gy_plan_execute(
        plan, &(gyre_call){.in = in, .in_imag = in_imag, .out = out, .out_imag = out_imag});
}

/* A valid call with no stream goes straight to the back
 * end. All others, and all refusals, take the full way. */
__attribute__((always_inline)) static inline gyre_status
execute_pointers(gyre_plan handle, const void *in, const void *in_imag, void *out, void *out_imag) {
    const gy_plan *plan = gy_handle_find(GY_HANDLE_PLAN, handle);
    if (plan && in && out && out != out_imag) {
        bool in_place =
            in == out || in == out_imag || in_imag == out || (in_imag && in_imag == out_imag);
        uintptr_t bits = (uintptr_t)in | (uintptr_t)in_imag | (uintptr_t)out | (uintptr_t)out_imag;
        gy_direct_run run = plan->direct[in_place];
        if (run && !(bits & plan->misaligned_bits) && !bound_stream(plan) &&
            plan->has_imag[GY_INPUT] == (in_imag != NULL) &&
            plan->has_imag[GY_OUTPUT] == (out_imag != NULL)) {
            return run(plan->native, in_place,
                       (void *const[]){(void *)in, (void *)in_imag, out, out_imag});
        }
    }
    return execute_in_full(handle, in, in_imag, out, out_imag);
}

__attribute__((noinline)) static gyre_status execute_interleaved(gyre_plan handle, const void *in,
                                                                 void *out) {
    return execute_pointers(handle, in, NULL, out, NULL);
}

/* The smallest transforms take a few nanoseconds. This saves no register, and ends in a jump. */
gyre_status gyre_execute(gyre_plan plan, const void *in, void *out) {
    const gy_plan *found = gy_handle_find(GY_HANDLE_PLAN, plan);
    if (__builtin_expect(found && in && out, 1)) {
        const gy_entry entry = found->entries[in == out];
        const uint64_t obstacles =
            (((uintptr_t)in | (uintptr_t)out) & found->misaligned_bits) | bound_stream(found);
        if (__builtin_expect(entry && !obstacles, 1)) {
            return entry(found->entry_arguments[in == out], in, out, NULL);
        }
    }
    return execute_interleaved(plan, in, out);
}

gyre_status gyre_execute_split(gyre_plan plan, const void *in_real, const void *in_imag,
                               void *out_real, void *out_imag) {
    const gy_plan *found = gy_handle_find(GY_HANDLE_PLAN, plan);
    if (found && found->options.layout != GYRE_SPLIT) {
        return gy_fail(GYRE_ERROR_INVALID_ARGUMENT,
                       "gyre_execute_split needs a GYRE_SPLIT plan, but the plan's layout is "
                       "GYRE_INTERLEAVED");
    }
    return execute_pointers(plan, in_real, in_imag, out_real, out_imag);
}

gyre_status gyre_execute_call(gyre_plan plan, const gyre_call *call) {
    const gy_plan *found = gy_plan_find(plan);
    if (!found) {
        return GYRE_ERROR_INVALID_HANDLE;
    }
    if (call && call->struct_size == sizeof *call) {
        return gy_plan_execute(found, call);
    }
    gyre_call ours;
    GY_TRY(gy_record_read("call", GY_CALL_RECORD, call, &ours));
    return gy_plan_execute(found, &ours);
}

/* ---- A plan's workspace and stream ---- */

gyre_status gyre_set_workspace(gyre_plan plan, void *memory, size_t bytes) {
    const gy_plan *found = gy_plan_find(plan);
    if (!found) {
        return GYRE_ERROR_INVALID_HANDLE;
    }
    GY_TRY(check_workspace(found, memory, bytes));
    if (found->workspace_size > 0) {
        found->backend->set_workspace(found->native, memory);
    }
    return GYRE_OK;
}

gyre_status gyre_set_stream(gyre_plan plan, gyre_stream stream) {
    gy_plan *found = gy_plan_find(plan);
    if (!found) {
        return GYRE_ERROR_INVALID_HANDLE;
    }
    void *queue = NULL;
    GY_TRY(gy_stream_resolve(stream, found->options.device, &queue));
    found->stream = stream;
    return GYRE_OK;
}

gyre_status gyre_synchronize(gyre_plan plan) {
    const gy_plan *found = gy_plan_find(plan);
    if (!found) {
        return GYRE_ERROR_INVALID_HANDLE;
    }
    return found->native ? found->backend->plan_synchronize(found->native) : GYRE_OK;
}
