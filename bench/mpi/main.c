/* gyre_mpi_bench: times Gyre beside FFTW-MPI, on as many processes as it is started with. It fails
 * if their values differ. */
#include <err.h>
#include <getopt.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "measure.h"

enum { DEFAULT_ROUNDS = 9, MOST_ROUNDS = 1000000, LABEL_WIDTH = 34 };

static const char usage[] =
    "usage: mpirun -n PROCESSES gyre_mpi_bench [OPTION...] [SHAPE...]\n"
    "  SHAPE          2-D or 3-D; by default 128x128x128 256x256x256 240x250x270\n"
    "  --filter TEXT  only the cases whose label contains TEXT, such as 'r2c f64'\n"
    "  --rounds N     timed calls of each library, of which the fastest counts; by default 9\n"
    "  --wisdom FILE  keeps FFTW's plans between runs\n"
    "  --describe     prints Gyre's steps on process 0\n";
static const char *const default_shapes[] = {"128x128x128", "256x256x256", "240x250x270", NULL};
static const char *const transforms[] = {"c2c f32", "c2c f64", "r2c f32",
                                         "r2c f64", "c2r f32", "c2r f64"};
static const char *const orders[] = {"natural", "transposed"};

typedef struct settings {
    const char *const *shapes; /* ends with NULL */
    const char *filter;
    const char *wisdom_path;
    int rounds;
    bool describe;
} settings;

typedef struct entry {
    mpi_case subject;
    double ratio; /* FFTW's time over Gyre's */
} entry;

static int parse_rounds(const char *text) {
    const char *rest = text;
    int rounds = (int)read_count(&rest, MOST_ROUNDS);
    if (rounds == 0 || *rest)
        errx(EXIT_USAGE, "--rounds: '%s' is not a number from 1 to %d", text, MOST_ROUNDS);
    return rounds;
}

static settings parse_settings(int argc, char **argv) {
    static const struct option known[] = {
        {"filter", required_argument, NULL, 'f'}, {"rounds", required_argument, NULL, 'r'},
        {"wisdom", required_argument, NULL, 'w'}, {"describe", no_argument, NULL, 'd'},
        {"help", no_argument, NULL, 'h'},         {0}};
    settings chosen = {.filter = "", .rounds = DEFAULT_ROUNDS};
    for (int option; (option = getopt_long(argc, argv, "", known, NULL)) != -1;) {
        if (option == 'f') {
            chosen.filter = optarg;
        } else if (option == 'r') {
            chosen.rounds = parse_rounds(optarg);
        } else if (option == 'w') {
            chosen.wisdom_path = optarg;
        } else if (option == 'd') {
            chosen.describe = true;
        } else {
            fputs(usage, option == 'h' ? stdout : stderr);
            exit(option == 'h' ? EXIT_SUCCESS : EXIT_USAGE);
        }
    }
    chosen.shapes = optind < argc ? (const char *const *)argv + optind : default_shapes;
    return chosen;
}

static mpi_case make_case(const char *transform, const char *shape, bool transposed) {
    case_label text;
    snprintf(text.text, sizeof text.text, "%s %s 1 rows", transform, shape);
    mpi_case subject = {.transform = parse_case(text.text, "SHAPE"), .transposed = transposed};
    if (subject.transform.rank != 2 && subject.transform.rank != 3)
        errx(EXIT_USAGE, "the shape '%s' is not 2-D or 3-D", shape);
    snprintf(subject.label.text, sizeof subject.label.text, "%s %s %s", transform, shape,
             orders[transposed]);
    return subject;
}

static entry *choose_entries(const settings *chosen, size_t *count) {
    entry *entries = NULL;
    *count = 0;
    for (const char *const *shape = chosen->shapes; *shape; shape++) {
        for (size_t i = 0; i < 2 * COUNT_OF(transforms); i++) {
            mpi_case subject = make_case(transforms[i / 2], *shape, i % 2);
            if (!strstr(subject.label.text, chosen->filter))
                continue;
            entries = resize_array(entries, *count + 1, sizeof *entries);
            entries[(*count)++] = (entry){.subject = subject};
        }
    }
    if (*count == 0)
        errx(EXIT_USAGE, "no case contains '%s'", chosen->filter);
    return entries;
}

static void print_heading(const settings *chosen) {
    int processes;
    MPI_Comm_size(MPI_COMM_WORLD, &processes);
    gyre_device_info cpu = {.struct_size = sizeof cpu};
    require(gyre_get_device_info((gyre_device){0}, &cpu));
    printf("Gyre %s (%s) beside FFTW-MPI (FFTW_MEASURE) on %s\n", gyre_version(),
           cpu.instruction_set, cpu.name);
    printf("processes: %d, rounds: %d; a ratio above 1 means that Gyre is faster\n\n", processes,
           chosen->rounds);
    printf("%-*s %10s %10s %7s %10s\n", LABEL_WIDTH, "case", "Gyre ms", "FFTW ms", "ratio",
           "distance");
}

/* Returns whether the values are wrong. */
static bool run_entry(entry *row, const settings *chosen) {
    mpi_result measured = measure_on_all(&row->subject, chosen->rounds);
    row->ratio = measured.fftw / measured.gyre;
    if (this_process() == 0) {
        printf("%-*s %10.3f %10.3f %7.2f %10.1e%s\n", LABEL_WIDTH, row->subject.label.text,
               1e3 * measured.gyre, 1e3 * measured.fftw, row->ratio, measured.distance,
               measured.wrong ? "  WRONG" : "");
        if (chosen->describe)
            puts(measured.description);
        fflush(stdout);
    }
    free(measured.description);
    if (chosen->wisdom_path)
        save_fftw_wisdom(chosen->wisdom_path);
    return measured.wrong;
}

/* Of the entries whose label contains `word`. */
static void print_mean(const entry *entries, size_t count, const char *word) {
    const entry *worst = NULL;
    double log_sum = 0;
    int members = 0;
    for (const entry *row = entries; row < entries + count; row++) {
        if (!strstr(row->subject.label.text, word))
            continue;
        log_sum += log(row->ratio);
        members++;
        if (!worst || row->ratio < worst->ratio)
            worst = row;
    }
    if (worst)
        printf("%-14s %7.2f %7.2f  %s\n", *word ? word : "all", exp(log_sum / members),
               worst->ratio, worst->subject.label.text);
}

static void print_summary(const entry *entries, size_t count) {
    const char *const groups[] = {"c2c", "r2c", "c2r", "f32", "f64", orders[0], orders[1], ""};
    printf("\n%-14s %7s %7s\n", "geometric mean", "ratio", "worst");
    for (size_t i = 0; i < COUNT_OF(groups); i++)
        print_mean(entries, count, groups[i]);
}

int main(int argc, char **argv) {
    settings chosen = parse_settings(argc, argv);
    size_t count;
    entry *entries = choose_entries(&chosen, &count);
    MPI_Init(NULL, NULL);
    bool reports = this_process() == 0;
    start_fftw();
    if (chosen.wisdom_path)
        load_fftw_wisdom(chosen.wisdom_path);

    if (reports)
        print_heading(&chosen);
    size_t wrong = 0;
    for (size_t i = 0; i < count; i++)
        wrong += run_entry(&entries[i], &chosen);
    if (reports)
        print_summary(entries, count);

    free(entries);
    stop_fftw();
    MPI_Finalize();
    if (reports && wrong > 0)
        errx(EXIT_FAILURE, "the values differ in %zu of %zu cases", wrong, count);
    return EXIT_SUCCESS;
}
