/* Lends a plan a small workspace of its own, or runs it in a large one that others use too. */
#include "workspace.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "base/shared.h"

/* Up to here memory is cheap, and threads that each run their own plan never allocate. */
enum { MOST_LENT_BYTES = 128 << 10 };

struct common_block {
    atomic_bool is_busy;
    char memory[];
};

bool workspace_take(workspace *self, gyre_plan plan) {
    static char kind;
    if (gyre_get_workspace_size(plan, &self->bytes) != GYRE_OK) {
        return false;
    }
    if (self->bytes <= MOST_LENT_BYTES) {
        self->lent = self->bytes ? malloc(self->bytes) : NULL;
        return gyre_set_workspace(plan, self->lent, self->bytes) == GYRE_OK;
    }
    bool is_new = false;
    self->common = gy_shared_acquire(&(gy_key){.kind = &kind, .numbers = {(int64_t)self->bytes}},
                                     sizeof *self->common + self->bytes, &is_new);
    if (self->common && is_new) {
        atomic_init(&self->common->is_busy, false);
        gy_shared_publish(self->common);
    }
    return self->common;
}

void workspace_free(const workspace *self) {
    free(self->lent);
    if (self->common) {
        gy_shared_release(self->common, NULL);
    }
}

/* A call that finds the block busy leaves it to Gyre to supply one. */
gyre_status workspace_run(const workspace *self, gyre_plan plan, const arrays *a) {
    const bool is_claimed = !atomic_exchange(&self->common->is_busy, true);
    const gyre_call call = {.struct_size = sizeof call,
                            .in = a->in,
                            .out = a->out,
                            .in_imag = a->in_imag,
                            .out_imag = a->out_imag,
                            .workspace = is_claimed ? self->common->memory : NULL,
                            .workspace_size = is_claimed ? self->bytes : 0};
    const gyre_status status = gyre_execute_call(plan, &call);
    if (is_claimed) {
        atomic_store_explicit(&self->common->is_busy, false, memory_order_release);
    }
    return status;
}
