/* A mistake on one process gives all of them the same status and reason. Runs on 3 processes. */
#include <math.h>

#include "support.h"

#define INVALID GYRE_ERROR_INVALID_ARGUMENT

static bool is_culprit;

static gyre_mpi_problem slabs(void) {
    gyre_mpi_problem problem = make_problem(GYRE_C2C, 6, 6, 6);
    OK(gyre_mpi_suggest_boxes(&problem, MPI_COMM_WORLD, D0, D1));
    return problem;
}

static gyre_status try_plan(const gyre_mpi_problem *problem, const gyre_options *options) {
    gyre_mpi_plan plan = 1;
    const gyre_status status = gyre_mpi_plan_create(&plan, MPI_COMM_WORLD, problem, options);
    CHECK((plan != 0) == (status == GYRE_OK));
    return plan ? gyre_mpi_destroy(plan) : status;
}

/* The culprit alone makes this change to its problem `p` or its options `o`. */
#define SPOILED(change, status, words)                                                             \
    do {                                                                                           \
        gyre_mpi_problem p = slabs();                                                              \
        gyre_options o = {.struct_size = sizeof o};                                                \
        if (is_culprit) {                                                                          \
            (void)(change);                                                                        \
        }                                                                                          \
        REFUSED_BY_ALL(try_plan(&p, &o), status, words);                                           \
    } while (0)

static void set_strides(gyre_mpi_box *box, int64_t first, int64_t second, int64_t third) {
    memcpy(box->strides, (int64_t[]){first, second, third}, 3 * sizeof(int64_t));
}

static void test_bad_boxes(void) {
    SPOILED(p.in.start[0] = (p.in.start[0] + 1) % 4, INVALID, "input box overlaps");
    SPOILED(p.out = whole_box(&p, true), INVALID, "output box overlaps");
    SPOILED(p.in.count[2]--, INVALID, "input boxes leave a hole: 12 of 216");
    SPOILED(p.out.count[1] = 0, INVALID, "output boxes leave a hole: 72 of 216");
    SPOILED(p.in.start[1] = -1, INVALID, "in.start[1] is -1");
    SPOILED(p.in.count[2] = -3, INVALID, "in.count[2] is -3");
    SPOILED(p.out.count[2] = 7, INVALID, "out.count[2] is 7");
    SPOILED(p.out.start[0] = INT64_MAX, INVALID, "out.start[0] is 9223372036854775807");
    SPOILED(p.out.count[0] = INT64_MAX, INVALID, "out.count[0] is 9223372036854775807");
    SPOILED(p.kind = GYRE_R2C, INVALID, "has 4 indices");
    SPOILED(set_strides(&p.out, 6, 6, 1), INVALID, "overlap");
    SPOILED(set_strides(&p.out, 12, 6, 0), INVALID, "`out`");
    SPOILED((p.batch = 2, p.out.batch_stride = 1), INVALID, "overlap");
    SPOILED(set_strides(&p.in, INT64_MAX, 6, 1), GYRE_ERROR_TOO_LARGE, "`in`");
    SPOILED(set_strides(&p.out, INT64_MIN, 6, 1), GYRE_ERROR_TOO_LARGE, "`out`");
}

static void test_differing_arguments(void) {
    const gyre_status differs = GYRE_ERROR_MISMATCH;
    SPOILED((p.kind = GYRE_R2C, p.out.count[2] = 4), differs, "kind is");
    SPOILED(p.precision = GYRE_F64, differs, "precision is");
    SPOILED(p.direction = GYRE_INVERSE, differs, "direction is");
    SPOILED(p.rank = 2, differs, "rank is");
    SPOILED(p.lengths[0]++, differs, "lengths[0] is");
    SPOILED(p.lengths[1]++, differs, "lengths[1] is");
    SPOILED(p.lengths[2]++, differs, "lengths[2] is");
    SPOILED(p.batch = 2, differs, "batch is");
    SPOILED(p.skipped_dims = D1, differs, "skipped_dims is");
    SPOILED(p.decomposition = GYRE_MPI_PENCILS, differs, "decomposition is");
    SPOILED(o.scaling = GYRE_SCALE_BY_N, differs, "scaling");
    SPOILED((o.scaling = GYRE_SCALE_FACTOR, o.scale_factor = 1 + 0x1p-52), differs, "scaling");
}

static void test_bad_arguments(void) {
    SPOILED(p.struct_size = 16, INVALID, "struct_size is 16");
    SPOILED(p.kind = (gyre_kind)4, INVALID, "kind is 4");
    SPOILED(p.kind = GYRE_R2R, INVALID, "r2r_kinds[0] is 0");
    SPOILED(p.r2r_kinds[1] = GYRE_DCT2, INVALID, "r2r_kinds[1] is 2");
    SPOILED((p.kind = GYRE_R2R, p.r2r_kinds[0] = GYRE_DCT1, p.lengths[0] = 1), INVALID,
            "for GYRE_DCT1, lengths[0] is 1");
    SPOILED(p.skipped_dims = 8, INVALID, "skipped_dims is 8");
    SPOILED((p.kind = GYRE_R2C, p.skipped_dims = D2), INVALID, "skipped_dims is 4");
    SPOILED(p.in_scrambled = 1, INVALID, "in_scrambled is 1");
    SPOILED((p.rank = 1, p.out_scrambled = 2), INVALID, "out_scrambled is 2");
    SPOILED(p.precision = (gyre_precision)2, INVALID, "precision");
    SPOILED(p.direction = (gyre_direction)2, INVALID, "direction");
    SPOILED(p.rank = 0, INVALID, "rank is 0");
    SPOILED(p.rank = 9, INVALID, "rank is 9");
    SPOILED(p.lengths[1] = 0, INVALID, "lengths[1] is 0");
    SPOILED(p.batch = -1, INVALID, "batch is -1");
    SPOILED(p.decomposition = (gyre_mpi_decomposition)3, INVALID, "decomposition is 3");
    SPOILED(p.reserved = 1, INVALID, "reserved is 1");
    SPOILED(o.threads = -2, INVALID, "threads");
    SPOILED((o.scaling = GYRE_SCALE_FACTOR, o.scale_factor = NAN), INVALID, "scale_factor");
    SPOILED(o.layout = GYRE_SPLIT, GYRE_ERROR_UNSUPPORTED, "layout");
    SPOILED(o.algorithm = GYRE_ALGORITHM_RADER, GYRE_ERROR_UNSUPPORTED, "");

    const gyre_mpi_problem problem = slabs();
    gyre_mpi_plan plan = 0;
    REFUSED_BY_ALL(try_plan(is_culprit ? NULL : &problem, NULL), INVALID, "problem");
    REFUSED_BY_ALL(gyre_mpi_plan_create(is_culprit ? NULL : &plan, MPI_COMM_WORLD, &problem, NULL),
                   INVALID, "plan");
    struct {
        gyre_mpi_problem known;
        int64_t later_field;
    } grown = {problem, 0};
    grown.known.struct_size = is_culprit ? sizeof grown : 0;
    OK(try_plan(&grown.known, NULL));
    grown.later_field = 1;
    REFUSED_BY_ALL(try_plan(&grown.known, NULL), GYRE_ERROR_UNSUPPORTED, "this version");
}

static void test_limits(void) {
    const gyre_status too_large = GYRE_ERROR_TOO_LARGE;
    SPOILED(p.lengths[2] = GYRE_MAX_LENGTH + 1, too_large, "lengths[2] is 2147483649");
    SPOILED(p.batch = INT64_MAX, too_large, "batch");
    SPOILED(p = make_problem(GYRE_C2C, GYRE_MAX_LENGTH, GYRE_MAX_LENGTH, GYRE_MAX_LENGTH),
            too_large, "limit");
    SPOILED(p = make_problem(GYRE_C2C, 1 << 28, (1 << 28) + 1, 0), too_large, "limit");
    SPOILED(p.batch = GYRE_MAX_ELEMENTS, too_large, "`in`");
    gyre_mpi_problem deepest = {.rank = 8, .lengths = {2, 2, 2, 2, 2, 2, 2, 2}, .batch = 2};
    REFUSED_BY_ALL(try_plan(&deepest, NULL), too_large, "must be 1 with a rank of 8");
}

static void test_bad_execution(gyre_placement placement) {
    const gyre_mpi_problem problem = slabs();
    gyre_mpi_plan plan = 0;
    OK(gyre_mpi_plan_create(&plan, MPI_COMM_WORLD, &problem,
                            &(gyre_options){.placement = placement}));
    float arrays[2][2 * 72 + 1] = {{1}, {2}};
    char *in = (char *)arrays[0];
    char *out = (char *)arrays[placement != GYRE_IN_PLACE];
    char *misplaced = (char *)arrays[placement == GYRE_IN_PLACE];
    REFUSED_BY_ALL(gyre_mpi_execute(plan, is_culprit ? NULL : in, out), INVALID, "in is NULL");
    REFUSED_BY_ALL(gyre_mpi_execute(plan, in, is_culprit ? NULL : out), INVALID, "out is NULL");
    REFUSED_BY_ALL(gyre_mpi_execute(plan, in, out + is_culprit), INVALID, "aligned");
    REFUSED_BY_ALL(gyre_mpi_execute(plan, in, is_culprit ? misplaced : out), INVALID, "place");
    CHECK(arrays[0][0] == 1 && arrays[1][0] == 2);
    /* The plan still works: three impulses of 1 add up at frequency 0. */
    OK(gyre_mpi_execute(plan, in, out));
    CHECK(process_in(MPI_COMM_WORLD) != 0 || arrays[placement != GYRE_IN_PLACE][0] == 3);
    OK(gyre_mpi_destroy(plan));
}

static void check_dead(gyre_mpi_plan plan) {
    const gyre_status dead = GYRE_ERROR_INVALID_HANDLE;
    float data[2] = {0};
    REFUSED_HERE(gyre_mpi_execute(plan, data, data), dead, "plan");
    REFUSED_HERE(gyre_mpi_get_info(plan, &(gyre_mpi_info){0}), dead, "plan");
    REFUSED_HERE(gyre_mpi_describe(plan, NULL, 0, NULL), dead, "plan");
    REFUSED_HERE(gyre_mpi_destroy(plan), dead, "plan");
}

static void test_inspection(gyre_mpi_plan plan) {
    REFUSED_HERE(gyre_mpi_get_info(plan, NULL), INVALID, "info");
    REFUSED_HERE(gyre_mpi_get_info(plan, &(gyre_mpi_info){.struct_size = 8}), INVALID, "size is 8");
    REFUSED_HERE(gyre_mpi_describe(plan, NULL, 1, NULL), INVALID, "text");
    char text[1024];
    size_t length = 0;
    OK(gyre_mpi_describe(plan, NULL, 0, &length));
    OK(gyre_mpi_describe(plan, text, sizeof text, NULL));
    CHECK(strlen(text) == length && strstr(text, "exchange"));
    OK(gyre_mpi_describe(plan, text, 5, &length));
    CHECK(strlen(text) == 4 && length > 4);
}

/* Returns a live plan, which has outlasted its communicator. */
static gyre_mpi_plan test_handles(void) {
    const gyre_mpi_problem problem = slabs();
    gyre_mpi_plan stale = 0;
    gyre_mpi_plan live = 0;
    MPI_Comm comm = MPI_COMM_NULL;
    MPI_Comm_dup(MPI_COMM_WORLD, &comm);
    OK(gyre_mpi_plan_create(&stale, comm, &problem, NULL));
    OK(gyre_mpi_destroy(stale));
    OK(gyre_mpi_plan_create(&live, comm, &problem, NULL));
    MPI_Comm_free(&comm);
    check_dead(0);
    check_dead(1);
    check_dead(stale);
    check_dead(live + 1);
    gyre_plan local = 0;
    OK(gyre_plan_1d(&local, GYRE_C2C, GYRE_F32, GYRE_FORWARD, 8, 1, NULL));
    check_dead(local);
    CHECK(gyre_destroy(live) == GYRE_ERROR_INVALID_HANDLE);
    OK(gyre_destroy(local));
    OK(run_on_zeros(live, &problem));
    return live;
}

static void check_unusable(MPI_Comm comm, gyre_status status, const char *words) {
    gyre_mpi_problem problem = make_problem(GYRE_C2C, 6, 6, 6);
    gyre_mpi_plan plan = 1;
    REFUSED_HERE(gyre_mpi_suggest_boxes(&problem, comm, D0, D0), status, words);
    REFUSED_HERE(gyre_mpi_plan_create(&plan, comm, &problem, NULL), status, words);
    CHECK(plan == 0);
}

static void test_intercommunicator(void) {
    const bool is_first = process_in(MPI_COMM_WORLD) == 0;
    MPI_Comm group = MPI_COMM_NULL;
    MPI_Comm both = MPI_COMM_NULL;
    MPI_Comm_split(MPI_COMM_WORLD, is_first, 0, &group);
    MPI_Intercomm_create(group, 0, MPI_COMM_WORLD, is_first, 0, &both);
    check_unusable(both, GYRE_ERROR_UNSUPPORTED, "intercommunicator");
    MPI_Comm_free(&both);
    MPI_Comm_free(&group);
}

int main(int argc, char **argv) {
    CHECK(*gyre_mpi_last_error() == '\0');
    check_unusable(MPI_COMM_WORLD, INVALID, "before MPI_Init");
    MPI_Init(&argc, &argv);
    CHECK(size_of(MPI_COMM_WORLD) == 3);
    check_unusable(MPI_COMM_NULL, INVALID, "MPI_COMM_NULL");
    test_intercommunicator();
    for (int culprit = 0; culprit < 3; culprit++) {
        is_culprit = process_in(MPI_COMM_WORLD) == culprit;
        test_bad_boxes();
        test_differing_arguments();
        test_bad_arguments();
        test_limits();
        for (gyre_placement place = GYRE_OUT_OF_PLACE; place <= GYRE_DESTROY_INPUT; place++) {
            test_bad_execution(place);
        }
    }
    const gyre_mpi_plan plan = test_handles();
    test_inspection(plan);
    MPI_Finalize();
    check_unusable(MPI_COMM_WORLD, INVALID, "after MPI_Finalize");
    REFUSED_HERE(gyre_mpi_execute(plan, NULL, NULL), INVALID, "after MPI_Finalize");
    REFUSED_HERE(gyre_mpi_destroy(plan), INVALID, "after MPI_Finalize");
}
