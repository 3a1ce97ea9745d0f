/* Swaps error handlers. The holds of several threads may overlap, and the last to end restores. */
#include "error_handlers.h"

#include <pthread.h>
#include <stddef.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static hold *holds;

static hold *find_hold(MPI_Comm comm) {
    hold *h = holds;
    while (h && h->comm != comm) {
        h = h->next;
    }
    return h;
}

/* A bad `comm` is passed over: the call that follows reports it. */
static void begin_hold(hold *h, MPI_Comm comm) {
    *h = (hold){.next = holds, .comm = comm, .handler = MPI_ERRHANDLER_NULL};
    MPI_Errhandler handler = MPI_ERRHANDLER_NULL;
    if (comm != MPI_COMM_NULL && !find_hold(comm) &&
        MPI_Comm_get_errhandler(comm, &handler) == MPI_SUCCESS) {
        h->handler = handler;
        MPI_Comm_set_errhandler(comm, MPI_ERRORS_RETURN);
    }
    holds = h;
}

static void end_hold(hold *h) {
    hold **link = &holds;
    while (*link && *link != h) {
        link = &(*link)->next;
    }
    *link = h->next;
    if (h->handler == MPI_ERRHANDLER_NULL) {
        return;
    }
    hold *heir = find_hold(h->comm);
    if (heir) {
        heir->handler = h->handler;
    } else {
        MPI_Comm_set_errhandler(h->comm, h->handler);
        MPI_Errhandler_free(&h->handler);
    }
}

void hold_handlers(held_handlers *held, MPI_Comm comm) {
    const MPI_Comm comms[HOLDS] = {MPI_COMM_WORLD, MPI_COMM_SELF, comm};
    pthread_mutex_lock(&lock);
    for (int i = 0; i < HOLDS; i++) {
        begin_hold(&held->holds[i], comms[i]);
    }
    pthread_mutex_unlock(&lock);
}

void restore_handlers(held_handlers *held) {
    pthread_mutex_lock(&lock);
    for (int i = HOLDS - 1; i >= 0; i--) {
        end_hold(&held->holds[i]);
    }
    pthread_mutex_unlock(&lock);
}
