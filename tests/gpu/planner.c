/* Plans the benchmark's cases for real cards, and checks their sweeps and their source text. */
#include <locale.h>

#include "gpu/emit/emit.h"
#include "math/factor.h"
#include "offline.h"

enum {
    SECTOR_BYTES = 32, /* the least that memory delivers, so columns share a group by so many */
    PLANE_BYTES = 128 << 10, /* what a group's registers hold across a barrier */
    LARGEST_BUTTERFLY = 13,
    LONGEST_IN_TWO_SWEEPS = 1 << 24
};

/* What a length may cost, each of its points taking `point_bytes` of shared memory. */
static int sweeps_for_length(int64_t n, int64_t point_bytes, int shared_bytes) {
    const bool convolves = gy_largest_prime_factor(n) > LARGEST_BUTTERFLY;
    const int64_t length = convolves ? 2 * n - 1 : n;
    const int sweeps = length * point_bytes <= shared_bytes ? 1
                       : length <= LONGEST_IN_TWO_SWEEPS    ? 2
                                                            : 3;
    /* A convolution's two transforms share the sweep that has its product. */
    return convolves ? 2 * sweeps - 1 : sweeps;
}

/* One sweep for all that fits in shared memory: a row, some columns, or the innermost plane, which
 * is held as complex numbers even if it is real. */
static int expected_sweeps(const bench_case *subject, int shared_bytes) {
    const int64_t complex_bytes = 2 * (int64_t)gy_real_bytes(subject->precision);
    const int64_t row_bytes = subject->in.columns ? SECTOR_BYTES : complex_bytes;
    int axis = subject->rank - 1;
    const int64_t whole = subject->shape[axis--];
    int64_t n = whole;
    n /= subject->kind != GYRE_C2C && n % 2 == 0 ? 2 : 1;
    int sweeps = sweeps_for_length(n, row_bytes, shared_bytes);
    if (axis >= 0 && subject->shape[axis] * whole * row_bytes <= PLANE_BYTES) {
        axis--;
    }
    for (; axis >= 0; axis--) {
        sweeps += sweeps_for_length(subject->shape[axis], SECTOR_BYTES, shared_bytes);
    }
    return sweeps;
}

static bool has_expected_sweeps(gpu_case wanted, const gy_gpu_limits *limits) {
    gy_gpu_plan plan = plan_offline(&wanted, limits);
    const gy_launches *launches = &plan.launches[0];
    for (int i = 0; i < launches->count; i++) {
        CHECK(launches->list[i].threads <= limits->max_threads);
        CHECK(launches->list[i].shared_bytes <= limits->shared_bytes);
    }
    const int count = launches->count;
    const int expected = expected_sweeps(&wanted.subject, limits->shared_bytes);
    gy_gpu_plan_destroy(&plan);
    if (count != expected) {
        printf("%d sweeps instead of %d: ", count, expected);
    }
    return count == expected;
}

/* Destroys both plans. */
static bool have_same_sources(gy_gpu_plan a, gy_gpu_plan b) {
    bool same = a.launches[0].count == b.launches[0].count;
    for (int i = 0; same && i < a.launches[0].count; i++) {
        same = strcmp(a.launches[0].list[i].source, b.launches[0].list[i].source) == 0;
    }
    gy_gpu_plan_destroy(&a);
    gy_gpu_plan_destroy(&b);
    if (!same) {
        printf("the source text changes: ");
    }
    return same;
}

/* The count of columns is also their stride, so it is no mere batch count. */
static bool ignores_batch_count(gpu_case wanted, const gy_gpu_limits *limits) {
    if (wanted.subject.in.columns) {
        return true;
    }
    wanted.subject.batch = 3;
    const gy_gpu_plan few = plan_offline(&wanted, limits);
    wanted.subject.batch = 1000;
    return have_same_sources(few, plan_offline(&wanted, limits));
}

static locale_t comma_locale;

static bool ignores_locale(gpu_case wanted, const gy_gpu_limits *limits) {
    uselocale(comma_locale);
    char half[8];
    snprintf(half, sizeof half, "%.1f", 0.5);
    CHECK(strcmp(half, "0,5") == 0);
    const gy_gpu_plan localized = plan_offline(&wanted, limits);
    uselocale(LC_GLOBAL_LOCALE);
    return have_same_sources(localized, plan_offline(&wanted, limits));
}

static int check_cases(bool (*holds)(gpu_case, const gy_gpu_limits *)) {
    case_list list = {0};
    read_cases(&list, CASES_FILE);
    int checked = 0, failed = 0;
    for (size_t c = 0; c < list.count; c++) {
        for (int i = 0; i < CARD_COUNT; i++, checked++) {
            if (!holds((gpu_case){.subject = list.cases[c]}, &cards[i].limits)) {
                printf("%s, %s\n", cards[i].architecture, label_case(&list.cases[c], ' ').text);
                failed++;
            }
        }
    }
    free(list.cases);
    printf("%d checked, %d failed\n", checked, failed);
    return checked && !failed ? EXIT_SUCCESS : EXIT_FAILURE;
}

/* Every kind takes the sweeps of the Fourier transform within it, at even and at odd lengths. */
static int check_r2r_sweeps(void) {
    static const struct {
        const char *problem; /* with the lengths that decide the algorithm */
        int sweeps;
    } cases[] = {{"f32 8 99 rows", 1},      {"f32 1024 9 rows", 1},    {"f32 16384 9 rows", 1},
                 {"f64 3375 9 rows", 1},    {"f32 997 9 rows", 1},     {"f64 512 512 cols", 1},
                 {"f32 512x512 1 rows", 2}, {"f32 1048576 1 rows", 2}, {"f64 59049 1 rows", 2},
                 {"f32 39601 2 rows", 3}};
    for (gyre_r2r_kind kind = GYRE_DCT1; kind <= GYRE_HARTLEY; kind++) {
        for (int i = 0; i < COUNT(cases); i++) {
            char text[64];
            snprintf(text, sizeof text, "%s %s", gy_r2r_name(kind), cases[i].problem);
            puts(text);
            gpu_case wanted = parse_gpu_case(text);
            for (int d = 0; d < wanted.subject.rank; d++) {
                wanted.subject.shape[d] -= gy_r2r_core_length(kind, 0);
            }
            for (const card *target = cards; target < cards + CARD_COUNT; target++) {
                gy_gpu_plan plan = plan_offline(&wanted, &target->limits);
                CHECK(plan.launches[0].count == cases[i].sweeps);
                gy_gpu_plan_destroy(&plan);
            }
            CHECK(wanted.subject.rank > 1 || ignores_batch_count(wanted, &cards[H100].limits));
        }
    }
    return EXIT_SUCCESS;
}

static int check_job_sweeps(void) {
    static const struct {
        const char *name;
        int sweeps;
    } jobs[] = {{"stft", 1},        {"istft", 1},   {"mel", 1}, {"welch", 2},
                {"convolution", 1}, {"chirp-z", 1}, {"f16", 1}, {"bf16", 1}};
    static const char *const sizes[] = {"f32 64",   "f32 400",  "f64 512", "f32 1009",
                                        "f32 2048", "f64 2048", "f32 4096"};
    for (int i = 0; i < COUNT(jobs) * COUNT(sizes) * CARD_COUNT; i++) {
        char text[64];
        const int job = i / CARD_COUNT % COUNT(jobs);
        snprintf(text, sizeof text, "%s %s", jobs[job].name, sizes[i / CARD_COUNT / COUNT(jobs)]);
        puts(text);
        gy_gpu_plan plan = plan_text(text, &cards[i % CARD_COUNT].limits);
        CHECK(plan.launches[0].count == jobs[job].sweeps);
        gy_gpu_plan_destroy(&plan);
    }
    return EXIT_SUCCESS;
}

/* No problem is known to reach these bounds, so a sweep is made by hand. */
static void emit_too_much(gy_tables *host, void *argument) {
    static char room[2048];
    gy_launch launch;
    gy_emitter *emitter = argument;
    gy_gpu_start_tables(&emitter->tables, host);
    const gy_nest nest = {
        .depth = 1, .rows = 1, .steps = {gy_plain_step(host, gy_transform_of(GYRE_C2C, 1, -1))}};
    gy_gpu_sweep sweep = {
        .nest = &nest,
        .shape = {.length = 1, .rows = 1, .lines = 1, .threads = GY_WARP, .tile_bytes = 64},
        .sides = {{.is_end = true}, {.is_end = true}}};
    if (emitter->room.capacity) {
        emitter->room = (gy_text){.data = room, .capacity = sizeof room};
    } else {
        for (; sweep.dim_count < GY_GPU_MAX_LINE_DIMS; sweep.dim_count++) {
            sweep.dims[sweep.dim_count] =
                (gy_line_dim){.count = 1, .strides = {1, 1, 1, 1, 1, 1, 1, 1}, .work_stride = 1};
        }
    }
    emitter->launches = &launch;
    gy_emit_launch(emitter, &sweep);
}

static int check_bounds(void) {
    for (size_t is_short = 0; is_short < 2; is_short++) {
        gy_emitter emitter = {.limits = cards[H100].limits, .room.capacity = is_short};
        gy_arena memory = {0};
        REFUSED(gy_make_tables(GYRE_F32, gy_cpu_host_transform, emit_too_much, &emitter, &memory),
                GYRE_ERROR_TOO_LARGE, is_short ? "source" : "integers");
        free(emitter.tables.data);
    }
    return EXIT_SUCCESS;
}

/* Usage: gpu_planner sweeps|r2r|jobs|bounds|batches|locale */
int main(int argc, char **argv) {
    CHECK(argc == 2);
    if (strcmp(argv[1], "sweeps") == 0) {
        return check_cases(has_expected_sweeps);
    }
    if (strcmp(argv[1], "r2r") == 0) {
        return check_r2r_sweeps();
    }
    if (strcmp(argv[1], "jobs") == 0) {
        return check_job_sweeps();
    }
    if (strcmp(argv[1], "bounds") == 0) {
        return check_bounds();
    }
    if (strcmp(argv[1], "batches") == 0) {
        return check_cases(ignores_batch_count);
    }
    CHECK(strcmp(argv[1], "locale") == 0);
    comma_locale = newlocale(LC_NUMERIC_MASK, "de_DE.UTF-8", (locale_t)0);
    if (!comma_locale) {
        puts("skipped: the locale de_DE.UTF-8 is not installed");
        return EXIT_SKIPPED;
    }
    return check_cases(ignores_locale);
}
