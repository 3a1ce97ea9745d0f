/* Hands out a plan's host workspaces. */
#include "base/workspace.h"

#include <sched.h>
#include <stdlib.h>

#include "base/error.h"
#include "base/fork.h"

/* A claim from before a fork does not count: its thread is gone. */
static bool try_claim(gy_workspace *workspace) {
    return atomic_load_explicit(&workspace->claim, memory_order_relaxed) != gy_epoch &&
           atomic_exchange_explicit(&workspace->claim, gy_epoch, memory_order_acquire) != gy_epoch;
}

static bool claim_loan(gy_workspace *lent) {
    if (!atomic_load_explicit(&lent->memory, memory_order_relaxed) || !try_claim(lent)) {
        return false;
    }
    if (!lent->memory) { /* taken back in between */
        gy_workspace_release(lent);
        return false;
    }
    return true;
}

static gy_workspace *claim_owned(gy_workspaces *workspaces) {
    for (gy_workspace *workspace = workspaces->owned; workspace; workspace = workspace->next) {
        if (try_claim(workspace)) {
            return workspace;
        }
    }
    gy_workspace *fresh = gy_alloc(sizeof *fresh);
    if (fresh) {
        *fresh = (gy_workspace){.claim = gy_epoch, .next = workspaces->owned};
        while (!atomic_compare_exchange_weak(&workspaces->owned, &fresh->next, fresh)) {
        }
    }
    return fresh;
}

/* In an order that leaves the workspace valid wherever a fork may catch it. */
static bool grow(gy_workspace *workspace, size_t bytes) {
    workspace->bytes = 0;
    free(atomic_exchange(&workspace->memory, NULL));
    workspace->memory = gy_alloc(bytes);
    workspace->bytes = workspace->memory ? bytes : 0;
    return workspace->bytes != 0;
}

gyre_status gy_workspace_claim(gy_workspaces *workspaces, size_t bytes, gy_workspace **workspace) {
    if (claim_loan(&workspaces->lent)) {
        *workspace = &workspaces->lent;
        return GYRE_OK;
    }
    gy_workspace *owned = claim_owned(workspaces);
    if (owned && (owned->bytes >= bytes || grow(owned, bytes))) {
        *workspace = owned;
        return GYRE_OK;
    }
    if (owned) {
        gy_workspace_release(owned);
    }
    return gy_out_of_memory("a workspace", bytes);
}

void gy_workspaces_lend(gy_workspaces *workspaces, void *memory) {
    while (!try_claim(&workspaces->lent)) {
        sched_yield();
    }
    workspaces->lent.memory = memory;
    gy_workspace_release(&workspaces->lent);
}

size_t gy_workspaces_bytes(const gy_workspaces *workspaces) {
    size_t bytes = 0;
    for (const gy_workspace *owned = workspaces->owned; owned; owned = owned->next) {
        bytes += sizeof *owned + owned->bytes;
    }
    return bytes;
}

void gy_workspaces_free(gy_workspaces *workspaces) {
    gy_workspace *owned = workspaces->owned;
    while (owned) {
        gy_workspace *next = owned->next;
        free(owned->memory);
        free(owned);
        owned = next;
    }
}
