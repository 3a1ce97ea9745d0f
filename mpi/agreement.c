/* Compares the arguments and the boxes of all processes. */
#include "agreement.h"

#include <inttypes.h>
#include <stdio.h>

static const char *const SIDE_NAMES[] = {"input", "output"};

static gyre_status compare_arguments(const problem *p) {
    static const char *const NAMES[] = {
        "kind",       "precision",  "direction", "rank",          "lengths[0]",
        "lengths[1]", "lengths[2]", "batch",     "decomposition", "the factor of the scaling"};
    enum { COUNT = sizeof NAMES / sizeof *NAMES };
    const int64_t *n = p->lengths + p->first_axis;
    /* A double holds each of them exactly. */
    const double own[COUNT] = {p->kind,
                               p->precision,
                               p->direction,
                               AXES - p->first_axis,
                               (double)n[0],
                               (double)n[1],
                               p->first_axis ? 0 : (double)n[2],
                               (double)p->batch,
                               p->decomposition,
                               p->options.scale_factor};
    double first[COUNT];
    for (int i = 0; i < COUNT; i++) {
        first[i] = own[i];
    }
    TRY(from_mpi(MPI_Bcast(first, COUNT, MPI_DOUBLE, 0, p->comm)));
    for (int i = 0; i < COUNT; i++) {
        if (own[i] != first[i]) {
            return FAIL(GYRE_ERROR_MISMATCH, "%s is %.17g, but on process 0 it is %.17g", NAMES[i],
                        own[i], first[i]);
        }
    }
    return GYRE_OK;
}

static gyre_status check_overlaps(const problem *p, side which, const box *boxes) {
    for (int other = p->process + 1; other < p->processes; other++) {
        const box both = box_intersection(&boxes[p->process], &boxes[other]);
        if (box_volume(&both)) {
            char first[32] = "";
            if (p->first_axis == 0) {
                (void)snprintf(first, sizeof first, "%" PRId64 ", ", both.start[0]);
            }
            return FAIL(GYRE_ERROR_INVALID_ARGUMENT,
                        "the %s box overlaps that of process %d, from (%s%" PRId64 ", %" PRId64
                        ") on",
                        SIDE_NAMES[which], other, first, both.start[1], both.start[2]);
        }
    }
    return GYRE_OK;
}

/* The boxes are inside the array and apart, so counting finds a hole. */
static gyre_status check_cover(const problem *p, side which, const box *boxes) {
    const box whole = whole_array(p, side_is_real(p->kind, which));
    int64_t missing = box_volume(&whole);
    for (int process = 0; process < p->processes; process++) {
        missing -= box_volume(&boxes[process]);
    }
    return missing == 0 ? GYRE_OK
                        : FAIL(GYRE_ERROR_INVALID_ARGUMENT,
                               "the %s boxes leave a hole: %" PRId64 " of %" PRId64
                               " elements are on no process",
                               SIDE_NAMES[which], missing, box_volume(&whole));
}

gyre_status problem_share(const problem *p, box *const boxes[SIDES]) {
    enum { NUMBERS = sizeof(box) / sizeof(int64_t) };
    TRY(agree(p->comm, compare_arguments(p)));
    for (side which = INPUT; which < SIDES; which++) {
        TRY(from_mpi(MPI_Allgather(&p->arrays[which].held, NUMBERS, MPI_INT64_T, boxes[which],
                                   NUMBERS, MPI_INT64_T, p->comm)));
        TRY(agree(p->comm, check_overlaps(p, which, boxes[which])));
        TRY(check_cover(p, which, boxes[which]));
    }
    return GYRE_OK;
}
