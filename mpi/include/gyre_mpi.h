/* Gyre over MPI: transforms of arrays that are spread over a communicator.
 *
 * The conventions of gyre.h hold. A call marked collective must be made by every process of the
 * communicator, in the same order. If it is refused on one process, then it returns the same status
 * and leaves the same reason on all of them. The exceptions are a bad communicator or plan handle,
 * which leave no way to reach the others.
 *
 * A failure inside MPI, such as a lack of communicators, gives GYRE_ERROR_DEVICE whatever the
 * caller's error handlers. To that end a call other than gyre_mpi_execute may set MPI_ERRORS_RETURN
 * on `comm`, MPI_COMM_WORLD and MPI_COMM_SELF for a moment, and then puts their handlers back.
 *
 * MPI is called on the calling thread alone, which its thread level must allow. Plans with more
 * than one thread need MPI_THREAD_FUNNELED. */
#ifndef GYRE_MPI_H
#define GYRE_MPI_H

#include <gyre.h>
#include <mpi.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Of the whole array with its batch. GYRE_MAX_ELEMENTS holds for what one process has. */
#define GYRE_MPI_MAX_ELEMENTS (INT64_C(1) << 56)

typedef uint64_t gyre_mpi_plan;

/* This thread's last failure in a function of this header; "" if there was none. */
GYRE_API const char *gyre_mpi_last_error(void);

/* The part of an array that one process has: `count[d]` indices from `start[d]` on, along each
 * dimension d. Any count of 0 makes it empty. On the complex side of R2C and C2R, the last
 * dimension has n/2+1 indices. Entries past the problem's rank are ignored.
 *
 * The data pointer addresses the element at `start`. Strides count elements, and allow for ghost
 * cells, padding and any order in memory. */
typedef struct gyre_mpi_box {
    int64_t start[GYRE_MAX_RANK];
    int64_t count[GYRE_MAX_RANK];
    int64_t strides[GYRE_MAX_RANK]; /* all 0: packed row-major */
    int64_t batch_stride;           /* 0: the largest |strides[d]| * count[d] */
} gyre_mpi_box;

/* How the array may lie between the caller's two sets of boxes. */
typedef enum gyre_mpi_decomposition {
    GYRE_MPI_AUTO = 0,
    GYRE_MPI_SLABS = 1,  /* divided along one dimension */
    GYRE_MPI_PENCILS = 2 /* along two; below 3-D the same as slabs */
} gyre_mpi_decomposition;

/* All but the boxes must be the same on every process. The boxes of a side must not overlap, and
 * must together cover the array. */
typedef struct gyre_mpi_problem {
    size_t struct_size;
    gyre_kind kind;
    gyre_precision precision;
    gyre_direction direction;
    int32_t rank; /* dimensions: 1 to GYRE_MAX_RANK, of which a batch above 1 takes up one */
    int64_t lengths[GYRE_MAX_RANK]; /* with a rank of 1, it may exceed GYRE_MAX_LENGTH */
    int64_t batch; /* arrays with the same boxes. Unlike in gyre.h, 0 is not empty: it means 1. */
    gyre_mpi_box in, out;
    gyre_mpi_decomposition decomposition;
    int32_t reserved; /* 0 */

    /* The rest are read only if `struct_size` is set. */
    gyre_r2r_kind r2r_kinds[GYRE_MAX_RANK]; /* of each transformed dimension; 0 unless GYRE_R2R */
    /* Bit d leaves dimension d untransformed; R2C and C2R cannot skip the last. With all skipped,
     * the plan only moves the array from one set of boxes to the other. */
    uint32_t skipped_dims;
    /* For C2C of rank 1, each saves an exchange. 1 puts that side in an order of the library's own,
     * in which the opposite direction on as many processes has its other side. The boxes must be
     * the suggested ones. */
    int16_t in_scrambled, out_scrambled;
} gyre_mpi_problem;

/* Sets problem->in and problem->out to even, packed boxes for the calling process, from the
 * problem's kind, rank and lengths. Not collective. Bit d of `in_divided` or `out_divided` lets
 * that side be divided along dimension d: one bit gives slabs, two pencils, and three bricks.
 *
 * With a rank of 1 the direction and the scrambling count too, and the boxes are cut where the
 * processes can best share the work. They are equal if the length is a multiple of the square of
 * the number of processes. Those of an output are those of the opposite direction's input. */
GYRE_API gyre_status gyre_mpi_suggest_boxes(gyre_mpi_problem *problem, MPI_Comm comm,
                                            unsigned in_divided, unsigned out_divided);

/* The same for any one of so many processes. Needs no MPI_Init. */
GYRE_API gyre_status gyre_mpi_suggest_boxes_for(gyre_mpi_problem *problem, int32_t process,
                                                int32_t processes, unsigned in_divided,
                                                unsigned out_divided);

/* Collective. Allocates all that the plan's own steps will need, and communicates on a duplicate of
 * `comm`. options may be NULL; they must name the CPU and interleaved data, and give the same
 * scaling on every process. On failure *plan is 0. */
GYRE_API gyre_status gyre_mpi_plan_create(gyre_mpi_plan *plan, MPI_Comm comm,
                                          const gyre_mpi_problem *problem,
                                          const gyre_options *options);

/* Collective, and one call of a plan at a time. The pointer of an empty box may be NULL. In place,
 * `in` equals `out`, and the memory must hold either box. Otherwise the input is never changed
 * unless the placement is GYRE_DESTROY_INPUT. GYRE_ERROR_DEVICE means that MPI itself failed. */
GYRE_API gyre_status gyre_mpi_execute(gyre_mpi_plan plan, const void *in, void *out);

/* Collective, before MPI_Finalize. */
GYRE_API gyre_status gyre_mpi_destroy(gyre_mpi_plan plan);

/* What one execution takes on the calling process. */
typedef struct gyre_mpi_info {
    size_t struct_size;
    int64_t exchanges;        /* the same on every process */
    int64_t messages;         /* sent to other processes */
    uint64_t bytes_sent;      /* in those */
    uint64_t workspace_bytes; /* that the plan holds, beside its tables */
} gyre_mpi_info;

GYRE_API gyre_status gyre_mpi_get_info(gyre_mpi_plan plan, gyre_mpi_info *info);

/* The calling process's steps as text for people, by the rules of gyre_describe. */
GYRE_API gyre_status gyre_mpi_describe(gyre_mpi_plan plan, char *text, size_t capacity,
                                       size_t *length);

#ifdef __cplusplus
}
#endif
#endif
