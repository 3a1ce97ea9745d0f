/* Compares the arguments and the boxes of all processes. */
#include "agreement.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "array.h"

static const char *const SIDE_NAMES[] = {"input", "output"};

enum { MOST_ARGUMENTS = 2 * AXES + 12, NO_INDEX = -1 };

typedef struct argument {
    const char *name;
    int index;
    double value; /* exact, but for a length past 2^53 */
} argument;

static int list_arguments(const problem *p, argument list[MOST_ARGUMENTS]) {
    const argument single[] = {
        {"kind", NO_INDEX, p->kind},
        {"precision", NO_INDEX, p->precision},
        {"direction", NO_INDEX, p->direction},
        {"rank", NO_INDEX, rank_of(p)},
        {"batch", NO_INDEX, (double)p->batch},
        {"decomposition", NO_INDEX, p->decomposition},
        {"skipped_dims", NO_INDEX, (all_axes(p) & ~p->transformed) >> p->first_axis},
        {"in_scrambled", NO_INDEX, p->is_scrambled[INPUT]},
        {"out_scrambled", NO_INDEX, p->is_scrambled[OUTPUT]},
        {"options.orthogonal", NO_INDEX, p->kind == GYRE_R2R && p->options.orthogonal}};
    memcpy(list, single, sizeof single);
    int count = sizeof single / sizeof *single;
    for (int d = 0; d < AXES; d++) {
        const int axis = p->first_axis + d;
        list[count++] = (argument){"lengths", d, axis < AXES ? (double)p->lengths[axis] : 0};
        list[count++] = (argument){"r2r_kinds", d, axis < AXES ? p->r2r_kinds[axis] : 0};
    }
    list[count++] = (argument){"the factor of the scaling", NO_INDEX, p->options.scale_factor};
    return count;
}

static gyre_status compare_arguments(const problem *p) {
    argument own[MOST_ARGUMENTS];
    const int count = list_arguments(p, own);
    double first[MOST_ARGUMENTS];
    for (int i = 0; i < count; i++) {
        first[i] = own[i].value;
    }
    TRY(from_mpi(MPI_Bcast(first, count, MPI_DOUBLE, 0, p->comm)));
    for (int i = 0; i < count; i++) {
        if (own[i].value != first[i]) {
            char index[16] = "";
            if (own[i].index != NO_INDEX) {
                (void)snprintf(index, sizeof index, "[%d]", own[i].index);
            }
            return FAIL(GYRE_ERROR_MISMATCH, "%s%s is %.17g, but on process 0 it is %.17g",
                        own[i].name, index, own[i].value, first[i]);
        }
    }
    return GYRE_OK;
}

static gyre_status check_overlaps(const problem *p, side which, const box *boxes) {
    for (int other = p->process + 1; other < p->processes; other++) {
        const box both = box_intersection(&boxes[p->process], &boxes[other]);
        if (box_volume(&both)) {
            char corner[24 * AXES] = "";
            for (int axis = p->first_axis, used = 0; axis < AXES; axis++) {
                used += snprintf(corner + used, sizeof corner - (size_t)used, "%s%" PRId64,
                                 used ? ", " : "", both.start[axis]);
            }
            return FAIL(GYRE_ERROR_INVALID_ARGUMENT,
                        "the %s box overlaps that of process %d, from (%s) on", SIDE_NAMES[which],
                        other, corner);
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

static gyre_status agree_on_batch_order(problem *p) {
    int is_innermost = p->batch > 1;
    for (const array *own = p->arrays; own < p->arrays + SIDES; own++) {
        is_innermost &= box_volume(&own->held) == 0 || innermost_dim(own, DIMS) == BATCH;
    }
    TRY(from_mpi(MPI_Allreduce(MPI_IN_PLACE, &is_innermost, 1, MPI_INT, MPI_MIN, p->comm)));
    p->is_batch_innermost = is_innermost;
    return GYRE_OK;
}

gyre_status problem_share(problem *p, box *const boxes[SIDES]) {
    enum { NUMBERS = sizeof(box) / sizeof(int64_t) };
    TRY(agree(p->comm, compare_arguments(p)));
    for (side which = INPUT; which < SIDES; which++) {
        TRY(from_mpi(MPI_Allgather(&p->arrays[which].held, NUMBERS, MPI_INT64_T, boxes[which],
                                   NUMBERS, MPI_INT64_T, p->comm)));
        TRY(agree(p->comm, check_overlaps(p, which, boxes[which])));
        TRY(check_cover(p, which, boxes[which]));
    }
    return agree_on_batch_order(p);
}
