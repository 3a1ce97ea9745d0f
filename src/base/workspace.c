/* Hands out a plan's host workspaces. */
#include "base/workspace.h"

#include "base/error.h"
#include "base/fork.h"
#include "base/shared.h"
#include "base/threads.h"

gyre_status gy_workspaces_init(gy_workspaces *workspaces, size_t bytes) {
    static char kind;
    if (bytes == 0) {
        return GYRE_OK;
    }
    bool is_new = false;
    workspaces->pool = gy_shared_acquire(&(gy_key){.kind = &kind, .numbers = {(int64_t)bytes}},
                                         sizeof *workspaces->pool, &is_new);
    if (!workspaces->pool) {
        return gy_out_of_memory("a plan", sizeof *workspaces->pool);
    }
    if (is_new) {
        atomic_init(workspaces->pool, NULL);
        gy_shared_publish((void *)workspaces->pool);
    }
    return GYRE_OK;
}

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

static gy_workspace *claim_pooled(_Atomic(gy_workspace *) *pool) {
    for (gy_workspace *workspace = *pool; workspace; workspace = workspace->next) {
        if (try_claim(workspace)) {
            return workspace;
        }
    }
    gy_workspace *fresh = gy_alloc(sizeof *fresh);
    if (fresh) {
        *fresh = (gy_workspace){.claim = gy_epoch, .next = *pool};
        while (!atomic_compare_exchange_weak(pool, &fresh->next, fresh)) {
        }
    }
    return fresh;
}

/* In an order that leaves the workspace valid wherever a fork may catch it. */
static void empty(gy_workspace *workspace) {
    workspace->bytes = 0;
    gy_free(atomic_exchange(&workspace->memory, NULL));
}

static bool grow(gy_workspace *workspace, size_t bytes) {
    empty(workspace);
    workspace->memory = gy_alloc(bytes);
    workspace->bytes = workspace->memory ? bytes : 0;
    return workspace->bytes != 0;
}

gyre_status gy_workspace_claim(gy_workspaces *workspaces, size_t bytes, gy_workspace **workspace) {
    if (claim_loan(&workspaces->lent)) {
        *workspace = &workspaces->lent;
        return GYRE_OK;
    }
    gy_workspace *owned = atomic_load_explicit(&workspaces->last, memory_order_acquire);
    if (!owned || !try_claim(owned)) {
        owned = claim_pooled(workspaces->pool);
        atomic_store_explicit(&workspaces->last, owned, memory_order_release);
    }
    if (owned && (owned->bytes >= bytes || grow(owned, bytes))) {
        atomic_store_explicit(&owned->user, workspaces, memory_order_relaxed);
        *workspace = owned;
        return GYRE_OK;
    }
    if (owned) {
        gy_workspace_release(owned);
    }
    return gy_out_of_memory("a workspace", bytes);
}

static gy_workspace *first_pooled(const gy_workspaces *workspaces) {
    return workspaces->pool ? *workspaces->pool : NULL;
}

static void empty_idle(const gy_workspaces *workspaces) {
    for (gy_workspace *owned = first_pooled(workspaces); owned; owned = owned->next) {
        if (owned->user == workspaces && try_claim(owned)) {
            empty(owned);
            gy_workspace_release(owned);
        }
    }
}

void gy_workspaces_lend(gy_workspaces *workspaces, void *memory) {
    while (!try_claim(&workspaces->lent)) {
        gy_yield();
    }
    workspaces->lent.memory = memory;
    gy_workspace_release(&workspaces->lent);
    if (!memory) {
        empty_idle(workspaces);
    }
}

size_t gy_workspaces_bytes(const gy_workspaces *workspaces) {
    size_t bytes = 0;
    for (const gy_workspace *owned = first_pooled(workspaces); owned; owned = owned->next) {
        bytes += sizeof *owned + (owned->user == workspaces ? owned->bytes : 0);
    }
    return bytes;
}

static void free_pool(void *pool) {
    gy_workspace *owned = *(_Atomic(gy_workspace *) *)pool;
    while (owned) {
        gy_workspace *next = owned->next;
        gy_free(owned->memory);
        gy_free(owned);
        owned = next;
    }
}

void gy_workspaces_free(gy_workspaces *workspaces) {
    if (workspaces->pool) {
        empty_idle(workspaces); /* which would count for no plan */
        gy_shared_release((void *)workspaces->pool, free_pool);
    }
}
