/* A failure inside MPI gives every process a status. It never reaches the caller's error handlers,
 * and those stay as they were. */
#include <pthread.h>

#include "support.h"

static MPI_Comm callers_comm;
static MPI_Errhandler callers_handler;

static void refuse_call(MPI_Comm *comm, int *code, ...) {
    (void)comm, (void)code;
    check_at(false, __FILE__, __LINE__, "the caller's error handler was called");
}

static bool has_handler(MPI_Comm comm, MPI_Errhandler expected) {
    MPI_Errhandler handler = MPI_ERRHANDLER_NULL;
    MPI_Comm_get_errhandler(comm, &handler);
    const bool is_same = handler == expected;
    MPI_Errhandler_free(&handler);
    return is_same;
}

static void set_handlers(MPI_Errhandler handler) {
    callers_handler = handler;
    MPI_Comm_set_errhandler(MPI_COMM_WORLD, handler);
    MPI_Comm_set_errhandler(MPI_COMM_SELF, handler);
    MPI_Comm_set_errhandler(callers_comm, handler);
}

static void check_handlers(void) {
    CHECK(has_handler(MPI_COMM_WORLD, callers_handler));
    CHECK(has_handler(MPI_COMM_SELF, callers_handler));
    CHECK(has_handler(callers_comm, callers_handler));
}

static gyre_status try_plan(MPI_Comm comm) {
    gyre_mpi_problem problem = make_problem(GYRE_C2C, 6, 6, 6);
    OK(gyre_mpi_suggest_boxes(&problem, comm, D0, D1));
    gyre_mpi_plan plan = 1;
    const gyre_status status = gyre_mpi_plan_create(&plan, comm, &problem, NULL);
    CHECK((plan != 0) == (status == GYRE_OK));
    check_handlers();
    if (plan) {
        OK(run_on_zeros(plan, &problem));
        OK(gyre_mpi_destroy(plan));
        check_handlers();
    }
    return status;
}

/* ---- No communicator is left ---- */

enum { MOST_COMMUNICATORS = 1 << 17 }; /* Open MPI has 2^16, and MPICH 2^11 */
static MPI_Comm hoard[MOST_COMMUNICATORS];

static int take_all_communicators(void) {
    int count = 0;
    MPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_RETURN);
    while (MPI_Comm_dup(MPI_COMM_SELF, &hoard[count]) == MPI_SUCCESS) {
        CHECK(++count < MOST_COMMUNICATORS);
    }
    MPI_Comm_set_errhandler(MPI_COMM_SELF, callers_handler);
    return count;
}

static void test_lack_of_communicators(bool lacks_here) {
    int count = lacks_here ? take_all_communicators() : 0;
    REFUSED_BY_ALL(try_plan(MPI_COMM_WORLD), GYRE_ERROR_DEVICE, "no new communicator");
    REFUSED_BY_ALL(try_plan(callers_comm), GYRE_ERROR_DEVICE, "no new communicator");
    while (count > 0) {
        MPI_Comm_free(&hoard[--count]);
    }
    OK(try_plan(callers_comm));
}

/* ---- The duplicate fails on one process, after the others have theirs ---- */

static bool duplicate_fails;

int MPI_Comm_dup(MPI_Comm comm, MPI_Comm *newcomm) {
    const int code = PMPI_Comm_dup(comm, newcomm);
    if (!duplicate_fails) {
        return code;
    }
    MPI_Comm_free(newcomm);
    MPI_Comm_call_errhandler(comm, MPI_ERR_OTHER);
    return MPI_ERR_OTHER;
}

static void test_failing_duplicate(bool fails_here) {
    duplicate_fails = fails_here;
    REFUSED_BY_ALL(try_plan(callers_comm), GYRE_ERROR_DEVICE, "no new communicator");
    duplicate_fails = false;
    OK(try_plan(callers_comm));
}

/* ---- A datatype fails, which MPI reports on no communicator of the call's ---- */

static int calls_until_failure;

int MPI_Type_create_hvector(int count, int blocklength, MPI_Aint stride, MPI_Datatype oldtype,
                            MPI_Datatype *newtype) {
    const bool fails = --calls_until_failure == 0;
    return PMPI_Type_create_hvector(fails ? -1 : count, blocklength, stride, oldtype, newtype);
}

int MPI_Type_contiguous(int count, MPI_Datatype oldtype, MPI_Datatype *newtype) {
    const bool fails = --calls_until_failure == 0;
    return PMPI_Type_contiguous(fails ? -1 : count, oldtype, newtype);
}

static void test_failing_datatypes(bool fails_here) {
    for (int call = 1; call <= 4; call++) {
        calls_until_failure = fails_here ? call : 0;
        REFUSED_BY_ALL(try_plan(callers_comm), GYRE_ERROR_DEVICE, "MPI failed");
    }
    OK(try_plan(callers_comm));
}

/* ---- The calls of two threads overlap, and the first to start is the first to end ---- */

static _Thread_local void (*inside_call)(void);
static pthread_barrier_t step;

int MPI_Comm_test_inter(MPI_Comm comm, int *flag) {
    if (inside_call) {
        inside_call();
    }
    return PMPI_Comm_test_inter(comm, flag);
}

static void let_second_start(void) {
    pthread_barrier_wait(&step);
    pthread_barrier_wait(&step);
}

static void outlast_first(void) {
    pthread_barrier_wait(&step);
    pthread_barrier_wait(&step);
    CHECK(has_handler(MPI_COMM_WORLD, MPI_ERRORS_RETURN));
}

static void call_library(void (*inside)(void)) {
    gyre_mpi_problem problem = make_problem(GYRE_C2C, 6, 6, 6);
    inside_call = inside;
    OK(gyre_mpi_suggest_boxes(&problem, callers_comm, D0, D1));
    inside_call = NULL;
}

static void *call_second(void *unused) {
    pthread_barrier_wait(&step);
    call_library(outlast_first);
    return unused;
}

static void test_overlapping_calls(void) {
    pthread_t second;
    CHECK(pthread_barrier_init(&step, NULL, 2) == 0);
    CHECK(pthread_create(&second, NULL, call_second, NULL) == 0);
    call_library(let_second_start);
    pthread_barrier_wait(&step);
    pthread_join(second, NULL);
    pthread_barrier_destroy(&step);
    check_handlers();
}

int main(int argc, char **argv) {
    int threading = 0;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_SERIALIZED, &threading);
    CHECK(threading >= MPI_THREAD_SERIALIZED);
    MPI_Comm_dup(MPI_COMM_WORLD, &callers_comm);
    MPI_Errhandler handlers[] = {MPI_ERRORS_ARE_FATAL, MPI_ERRHANDLER_NULL};
    MPI_Comm_create_errhandler(refuse_call, &handlers[1]);
    const bool is_last = process_in(MPI_COMM_WORLD) == size_of(MPI_COMM_WORLD) - 1;
    for (int i = 0; i < COUNT(handlers); i++) {
        set_handlers(handlers[i]);
        test_lack_of_communicators(i == 0 || is_last);
        test_failing_duplicate(is_last);
        test_failing_datatypes(is_last);
        test_overlapping_calls();
    }
    MPI_Errhandler_free(&handlers[1]);
    MPI_Comm_free(&callers_comm);
    MPI_Finalize();
}
