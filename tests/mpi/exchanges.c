/* A plan takes the fewest exchanges, reports its traffic truly, and keeps within its memory.
 * Runs on 8 processes, the fewest that make bricks. */
#include "support.h"

static gyre_mpi_info seen;

/* MPI's profiling interface lets a program stand in front of any of its functions. */
int MPI_Isend(const void *buf, int count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm,
              MPI_Request *request) {
    MPI_Count bytes = 0;
    MPI_Type_size_x(datatype, &bytes);
    seen.messages++;
    seen.bytes_sent += (uint64_t)(bytes * count);
    return PMPI_Isend(buf, count, datatype, dest, tag, comm, request);
}

int MPI_Waitall(int count, MPI_Request array_of_requests[], MPI_Status *array_of_statuses) {
    seen.exchanges++;
    return PMPI_Waitall(count, array_of_requests, array_of_statuses);
}

static gyre_mpi_info inspect(const gyre_mpi_problem *problem, MPI_Comm comm, bool runs) {
    gyre_mpi_plan plan = 0;
    gyre_mpi_info info = {.struct_size = sizeof info};
    OK(gyre_mpi_plan_create(&plan, comm, problem, NULL));
    OK(gyre_mpi_get_info(plan, &info));
    if (runs) {
        seen = (gyre_mpi_info){0};
        OK(run_on_zeros(plan, problem));
        CHECK(seen.exchanges == info.exchanges);
        CHECK(seen.messages == info.messages && seen.bytes_sent == info.bytes_sent);
    }
    OK(gyre_mpi_destroy(plan));
    return info;
}

typedef struct route {
    gyre_kind kind;
    int rank;
    unsigned in_divided, out_divided;
    gyre_mpi_decomposition decomposition;
    int exchanges;
} route;

static const route ROUTES[] = {
    {GYRE_C2C, 2, D0, D0, GYRE_MPI_AUTO, 2},
    {GYRE_C2C, 2, D0, D1, GYRE_MPI_PENCILS, 1},
    {GYRE_R2C, 2, D0, D1, GYRE_MPI_AUTO, 1},
    {GYRE_C2R, 2, D1, D0, GYRE_MPI_AUTO, 1},
    {GYRE_C2C, 3, D0, D0, GYRE_MPI_AUTO, 2},
    {GYRE_R2C, 3, D0, D0, GYRE_MPI_AUTO, 2},
    {GYRE_C2R, 3, D0, D0, GYRE_MPI_AUTO, 2},
    {GYRE_C2C, 3, D0, D1, GYRE_MPI_AUTO, 1},
    {GYRE_C2C, 3, D2, D0, GYRE_MPI_AUTO, 1},
    {GYRE_R2C, 3, D0, D1, GYRE_MPI_AUTO, 1},
    {GYRE_C2R, 3, D1, D0, GYRE_MPI_AUTO, 1},
    {GYRE_R2C, 3, D2, D0, GYRE_MPI_AUTO, 2}, /* the real rows must be gathered first */
    {GYRE_C2C, 3, D0 | D1, D2, GYRE_MPI_AUTO, 1},
    {GYRE_C2C, 3, D0 | D1, D1 | D2, GYRE_MPI_AUTO, 2},
    {GYRE_C2C, 3, D0 | D1, D1 | D2, GYRE_MPI_PENCILS, 2},
    {GYRE_R2C, 3, D0 | D1, D1 | D2, GYRE_MPI_PENCILS, 2},
    {GYRE_C2R, 3, D1 | D2, D0 | D1, GYRE_MPI_PENCILS, 2},
    {GYRE_C2C, 3, D0 | D1, D0 | D1, GYRE_MPI_AUTO, 2},
    {GYRE_C2C, 3, D0 | D1, D0 | D1, GYRE_MPI_PENCILS, 3},
    {GYRE_C2C, 3, D0 | D1 | D2, D0, GYRE_MPI_AUTO, 2},
    {GYRE_C2C, 3, D0 | D1 | D2, D0 | D1 | D2, GYRE_MPI_SLABS, 3},
    {GYRE_C2C, 3, D0 | D1 | D2, D0 | D1 | D2, GYRE_MPI_PENCILS, 4},
};

static int faults;

static void report(const char *what, const gyre_mpi_problem *problem, unsigned in_divided,
                   unsigned out_divided, double value, MPI_Comm comm) {
    printf("kind %d, length %d, divided %u to %u, process %d of %d: %s %.3f\n", problem->kind,
           (int)problem->lengths[0], in_divided, out_divided, process_in(comm), size_of(comm), what,
           value);
    faults++;
}

/* The counts hold for a small array, and for one whose memory matters. */
static void test_route(const route *r, int64_t n, bool runs) {
    gyre_mpi_problem problem =
        r->rank == 2 ? make_problem(r->kind, 16 * n, 16 * n, 0) : make_problem(r->kind, n, n, n);
    problem.decomposition = r->decomposition;
    OK(gyre_mpi_suggest_boxes(&problem, MPI_COMM_WORLD, r->in_divided, r->out_divided));
    const int64_t exchanges = inspect(&problem, MPI_COMM_WORLD, runs).exchanges;
    if (exchanges != r->exchanges) {
        report("exchanges", &problem, r->in_divided, r->out_divided, (double)exchanges,
               MPI_COMM_WORLD);
    }
    OK(gyre_mpi_suggest_boxes(&problem, MPI_COMM_SELF, r->in_divided, r->out_divided));
    CHECK(!runs || inspect(&problem, MPI_COMM_SELF, true).exchanges == 0);
}

static void test_all_on_one_process(gyre_kind kind, int holder, int receiver) {
    const int process = process_in(MPI_COMM_WORLD);
    gyre_mpi_problem problem = make_problem(kind, 12, 10, 8);
    problem.in = process == holder ? whole_box(&problem, false) : problem.in;
    problem.out = process == receiver ? whole_box(&problem, true) : problem.out;
    const gyre_mpi_info info = inspect(&problem, MPI_COMM_WORLD, true);
    CHECK(info.exchanges == (holder != receiver));
    CHECK(info.messages == (holder != receiver && process == holder));
}

static void test_traffic_of_slabs(void) {
    gyre_mpi_problem problem = make_problem(GYRE_C2C, 32, 32, 32);
    OK(gyre_mpi_suggest_boxes(&problem, MPI_COMM_WORLD, D0, D1));
    const gyre_mpi_info info = inspect(&problem, MPI_COMM_WORLD, true);
    CHECK(info.messages == 7 && info.bytes_sent == packed_bytes(&problem, false) / 8 * 7);
}

static void test_workspace(gyre_mpi_problem problem, MPI_Comm comm) {
    static const unsigned SIDES[][2] = {
        {D0, D0}, {D0, D1}, {D0 | D1, D0 | D1}, {D0 | D1, D1 | D2}, {D0 | D1 | D2, D0 | D1 | D2}};
    const bool is_reversed = problem.kind == GYRE_C2R;
    for (int i = 0; i < (problem.rank == 3 ? COUNT(SIDES) : 3); i++) {
        const unsigned in_divided = SIDES[i][is_reversed];
        const unsigned out_divided = SIDES[i][!is_reversed];
        OK(gyre_mpi_suggest_boxes(&problem, comm, in_divided, out_divided));
        int64_t box_bytes =
            max64((int64_t)packed_bytes(&problem, false), (int64_t)packed_bytes(&problem, true));
        MPI_Allreduce(MPI_IN_PLACE, &box_bytes, 1, MPI_INT64_T, MPI_MAX, comm);
        const uint64_t bytes = inspect(&problem, comm, false).workspace_bytes;
        if (bytes > 2 * (uint64_t)box_bytes) {
            report("boxes of workspace", &problem, in_divided, out_divided,
                   (double)bytes / (double)box_bytes, comm);
        }
    }
}

int main(int argc, char **argv) {
    MPI_Init(&argc, &argv);
    CHECK(size_of(MPI_COMM_WORLD) == 8);
    for (int i = 0; i < COUNT(ROUTES); i++) {
        test_route(&ROUTES[i], 16, true);
        test_route(&ROUTES[i], 256, false);
    }
    test_traffic_of_slabs();
    MPI_Comm comms[2] = {MPI_COMM_WORLD, MPI_COMM_NULL};
    MPI_Comm_split(MPI_COMM_WORLD, process_in(MPI_COMM_WORLD) < 2, 0, &comms[1]);
    for (gyre_kind kind = GYRE_C2C; kind <= GYRE_C2R; kind++) {
        test_all_on_one_process(kind, 3, 3);
        test_all_on_one_process(kind, 5, 0);
        for (int i = 0; i < 2; i++) {
            test_workspace(make_problem(kind, 128, 128, 128), comms[i]);
            test_workspace(make_problem(kind, 240, 250, 270), comms[i]);
            test_workspace(make_problem(kind, 4096, 3000, 0), comms[i]);
        }
    }
    MPI_Comm_free(&comms[1]);
    MPI_Finalize();
    return faults != 0;
}
