/* A plan's host workspaces, handed out without a lock: the one that it was lent, and a pool that it
 * shares with the plans that need the same size. */
#ifndef GYRE_BASE_WORKSPACE_H
#define GYRE_BASE_WORKSPACE_H

#include <stdatomic.h>

#include "base/memory.h"
#include "gyre.h"

/* On a cache line of its own, so that concurrent callers do not write to the same one. */
typedef struct gy_workspace {
    _Alignas(GY_ALIGNMENT) atomic_uint claim; /* gy_epoch while a call uses it */
    _Atomic(void *) memory;                   /* aligned to GY_ALIGNMENT */
    atomic_size_t bytes;                      /* that the library has allocated */
    _Atomic(const void *) user; /* the gy_workspaces that had it last, and that it counts for */
    struct gy_workspace *next;
} gy_workspace;

typedef struct gy_workspaces {
    gy_workspace lent;
    _Atomic(gy_workspace *) *pool; /* a list that only grows, to one for each concurrent caller */
    _Atomic(gy_workspace *) last;  /* is tried first, as it may still be in this core's cache */
} gy_workspaces;

/* `workspaces` is all zeros. No call needs more than `bytes`. */
gyre_status gy_workspaces_init(gy_workspaces *workspaces, size_t bytes);

/* Finds a workspace of `bytes` that no other call is using, allocating one if it must. */
gyre_status gy_workspace_claim(gy_workspaces *workspaces, size_t bytes, gy_workspace **workspace);

static inline void gy_workspace_release(gy_workspace *workspace) {
    atomic_store_explicit(&workspace->claim, 0, memory_order_release);
}

/* `memory` is aligned and serves every call. NULL also frees the idle workspaces that the plan had
 * last. Waits for a call that uses the last loan. */
void gy_workspaces_lend(gy_workspaces *workspaces, void *memory);

size_t gy_workspaces_bytes(const gy_workspaces *workspaces);
void gy_workspaces_free(gy_workspaces *workspaces);

#endif
