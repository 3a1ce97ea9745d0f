/* Each allocation in turn fails on one process: all get the same error, and nothing leaks. The
 * linker wraps the allocator for this program and Gyre alone, so MPI's own never fails. */
#include "support.h"
#include "support/watch.h"

static int live_objects; /* MPI's communicators and committed types */
static int type_key;

static int note_freed_type(MPI_Datatype type, int key, void *value, void *state) {
    (void)type, (void)key, (void)value, (void)state;
    live_objects--;
    return MPI_SUCCESS;
}

int MPI_Type_commit(MPI_Datatype *type) {
    live_objects++;
    MPI_Type_set_attr(*type, type_key, NULL);
    return PMPI_Type_commit(type);
}

int MPI_Comm_dup(MPI_Comm comm, MPI_Comm *newcomm) {
    live_objects++;
    return PMPI_Comm_dup(comm, newcomm);
}

int MPI_Comm_create_group(MPI_Comm comm, MPI_Group group, int tag, MPI_Comm *newcomm) {
    live_objects++;
    return PMPI_Comm_create_group(comm, group, tag, newcomm);
}

int MPI_Comm_free(MPI_Comm *comm) {
    live_objects--;
    return PMPI_Comm_free(comm);
}

/* Returns whether planning got as far as the allocation that fails. */
static bool reaches_failure(const gyre_mpi_problem *problem, int culprit, long failing) {
    static float in[1 << 16];
    static float out[1 << 16];
    CHECK(packed_bytes(problem, false) <= sizeof in && packed_bytes(problem, true) <= sizeof out);
    gyre_mpi_plan plan = 0;
    allocations = 0;
    failing_allocation = process_in(MPI_COMM_WORLD) == culprit ? failing : 0;
    const gyre_status status = gyre_mpi_plan_create(&plan, MPI_COMM_WORLD, problem, NULL);
    failing_allocation = 0;
    const long in_planning = allocations;
    int has_failed = in_planning >= failing;
    MPI_Bcast(&has_failed, 1, MPI_INT, culprit, MPI_COMM_WORLD);
    if (has_failed) {
        REFUSED_BY_ALL(status, GYRE_ERROR_OUT_OF_MEMORY, "memory");
        CHECK(plan == 0);
    } else {
        OK(status);
        OK(gyre_mpi_execute(plan, in, out));
        CHECK(allocations == in_planning);
        OK(gyre_mpi_destroy(plan));
    }
    return has_failed;
}

static void fail_each_allocation(gyre_mpi_problem problem, unsigned in_divided,
                                 unsigned out_divided, int culprit) {
    OK(gyre_mpi_suggest_boxes(&problem, MPI_COMM_WORLD, in_divided, out_divided));
    /* Gyre keeps its table of handles. The shutdown would hide a leaked plan, so it comes last. */
    CHECK(!reaches_failure(&problem, culprit, 1L << 30));
    const long kept_blocks = live_blocks;
    long failing = 0;
    for (bool goes_on = true; goes_on;) {
        goes_on = reaches_failure(&problem, culprit, ++failing);
        CHECK(live_blocks == kept_blocks && live_objects == 0);
    }
    CHECK(failing > 10);
    OK(gyre_shutdown());
    CHECK(live_blocks == 0);
}

int main(int argc, char **argv) {
    MPI_Init(&argc, &argv);
    MPI_Type_create_keyval(MPI_TYPE_NULL_COPY_FN, note_freed_type, &type_key, NULL);
    const int last = size_of(MPI_COMM_WORLD) - 1;
    fail_each_allocation(make_problem(GYRE_C2C, 12, 17, 8), D0, D0, 0);
    fail_each_allocation(make_problem(GYRE_R2C, 30, 211, 0), D0, D1, last);
    fail_each_allocation(make_problem(GYRE_C2R, 9, 10, 14), D0 | D1 | D2, D1 | D2, 1);
    const gyre_mpi_problem folded = {.rank = 1, .lengths = {1200}, .batch = 1};
    fail_each_allocation(folded, D0, D0, 1);
    MPI_Finalize();
}
