/* Prints what the launches of some problems would cost an H100, or their source or PTX. */
#include "costs.h"
#include "offline.h"

static const char USAGE[] =
    "Usage: gpu_counts [--source | --ptx] PROBLEM...   as in \"c2c f32 1024 4096 rows\" or \"mel "
    "f32 512\"\n"
    "  in, out   the share of each 32-byte sector that a warp's loads of data, or stores, use\n"
    "  ptx       instructions of PTX run for each point\n"
    "  sass      instructions in the CUBIN, times the threads, for each point\n"
    "  banks     wavefronts of shared memory, over those with no conflict\n"
    "  tables    sectors read of the tables, over those of the data\n"
    "  regs      registers of a thread\n"
    "  spill     bytes of spill stores\n"
    "  groups    resident on a multiprocessor, and what shared memory alone allows\n";

/* A job's points are its signal's samples. */
static double points_of(const char *text) {
    if (!strstr(text, "rows") && !strstr(text, "cols")) {
        return (double)JOB_CHANNELS * JOB_SAMPLES;
    }
    const bench_case subject = parse_gpu_case(text).subject;
    double points = (double)subject.batch;
    for (int d = 0; d < subject.rank; d++) {
        points *= (double)subject.shape[d];
    }
    return points;
}

static void print_row(const costs *c, double points, const char *indent, const char *name) {
    printf("%4.0f%% %4.0f%% %6.1f %6.1f %6.2f %6.2f %4d %5d %3d/%-2d  %s%s\n",
           100 * sector_use(c->counts.loads), 100 * sector_use(c->counts.stores),
           (double)c->counts.instructions / points, (double)c->sass_instructions / points,
           conflict_factor(c), table_ratio(c), c->registers, c->spill_bytes, c->resident_groups,
           c->groups_by_shared_memory, indent, name);
}

static void print_costs(const char *name, const gy_gpu_plan *plan, double points) {
    const gy_launches *launches = &plan->launches[0];
    costs *each = dirty_memory((size_t)launches->count * sizeof *each);
    costs total = {0};
    for (int i = 0; i < launches->count; i++) {
        each[i] = costs_of_launch(plan, &launches->list[i]);
        add_costs(&total, &each[i]);
    }
    print_row(&total, points, "", name);
    for (int i = 0; i < launches->count; i++) {
        print_row(&each[i], points, "    ", launches->list[i].note);
    }
    free(each);
}

static void print_texts(const gy_launches *launches, bool as_ptx) {
    for (const gy_launch *l = launches->list; l < launches->list + launches->count; l++) {
        char *ptx = as_ptx ? ptx_of(l->source) : NULL;
        /* The note comes last, so that the first kernel's lines keep their numbers. */
        printf("%s// The end of %s\n", ptx ? ptx : l->source, l->note);
        free(ptx);
    }
}

int main(int argc, char **argv) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    const bool wants_ptx = argc > 1 && strcmp(argv[1], "--ptx") == 0;
    const bool wants_text = wants_ptx || (argc > 1 && strcmp(argv[1], "--source") == 0);
    const int first = 1 + wants_text;
    if (first == argc || argv[first][0] == '-') {
        fputs(USAGE, stderr);
        return EXIT_FAILURE;
    }
    if (!wants_text) {
        puts("   in   out    ptx   sass  banks tables regs spill groups");
    }
    for (int i = first; i < argc; i++) {
        gy_gpu_plan plan = plan_text(argv[i], &cards[H100].limits);
        if (wants_text) {
            print_texts(&plan.launches[0], wants_ptx);
        } else {
            print_costs(argv[i], &plan, points_of(argv[i]));
        }
        gy_gpu_plan_destroy(&plan);
    }
    return EXIT_SUCCESS;
}
