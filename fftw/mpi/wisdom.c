/* Passes wisdom between processes, as its text. */
#include <stdlib.h>
#include <string.h>

#include "request.h"

/* These calls cannot report a failure, and the other processes would wait for ever. */
static char *require_text(char *text, MPI_Comm comm) {
    if (!text) {
        fputs("Gyre's FFTW layer has no memory for the wisdom that it is to pass on\n", stderr);
        MPI_Abort(comm, EXIT_FAILURE);
        abort();
    }
    return text;
}

static void send_wisdom(int to, MPI_Comm comm) {
    char *text = require_text(X(export_wisdom_to_string)(), comm);
    MPI_Send(text, (int)strlen(text) + 1, MPI_CHAR, to, 0, comm);
    free(text);
}

static void receive_wisdom(int from, MPI_Comm comm) {
    MPI_Status status;
    int size = 0;
    MPI_Probe(from, 0, comm, &status);
    MPI_Get_count(&status, MPI_CHAR, &size);
    char *text = require_text(malloc((size_t)size), comm);
    MPI_Recv(text, size, MPI_CHAR, from, 0, comm, MPI_STATUS_IGNORE);
    X(import_wisdom_from_string)(text);
    free(text);
}

/* Up a binary tree, on a communicator that has none of the program's messages. */
void X(mpi_gather_wisdom)(MPI_Comm comm) {
    MPI_Comm own = MPI_COMM_NULL;
    int process = 0;
    int processes = 1;
    MPI_Comm_dup(comm, &own);
    MPI_Comm_rank(own, &process);
    MPI_Comm_size(own, &processes);
    for (int64_t step = 1; step < processes && process % step == 0; step *= 2) {
        if (process & step) {
            send_wisdom((int)(process - step), own);
        } else if (process + step < processes) {
            receive_wisdom((int)(process + step), own);
        }
    }
    MPI_Comm_free(&own);
}

void X(mpi_broadcast_wisdom)(MPI_Comm comm) {
    int process = 0;
    MPI_Comm_rank(comm, &process);
    char *text = process == 0 ? require_text(X(export_wisdom_to_string)(), comm) : NULL;
    int size = text ? (int)strlen(text) + 1 : 1;
    MPI_Bcast(&size, 1, MPI_INT, 0, comm);
    text = text ? text : require_text(malloc((size_t)size), comm);
    MPI_Bcast(text, size, MPI_CHAR, 0, comm);
    if (process != 0) {
        X(import_wisdom_from_string)(text);
    }
    free(text);
}
