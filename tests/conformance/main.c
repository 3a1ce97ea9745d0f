/* The command line of the numeric conformance suite, which is a client of gyre.h alone. */
#include <getopt.h>
#include <math.h>
#include <string.h>

#include "suite.h"

enum { EXIT_USAGE = 2, DEFAULT_COUNT = 20000 };

static const struct group {
    const char *name;
    void (*submit)(void);
    const char *summary;
} groups[] = {
    {"lengths", group_lengths, "every length to 2048: alone, as rows and as columns"},
    {"spread", group_spread, "lengths of every sort up to 2^22"},
    {"planes", group_planes, "packed 2-D and 3-D shapes"},
    {"layouts", group_layouts, "channels, strided rows, and transposing in place"},
    {"algorithms", group_algorithms, "each algorithm forced, or refused"},
    {"r2r", group_r2r, "DCT, DST and the other real kinds: lengths up to 2^20, and planes"},
    {"random", group_random, "random ranks, strides, placements and options"},
    {"determinism", group_determinism, "the same bits across threads, alignments and neighbours"},
    {"edge", group_edge, "inputs that have broken other libraries"},
    {"stages", group_stages, "random stages on random layouts"},
    {"jobs", group_jobs, "random short-time transforms, Welch, convolutions and chirp-z"},
    {"convolvers", group_convolvers, "random live convolvers, on the CPU"},
    {"job-edge", group_job_edge, "edge cases of stages and jobs, and every f16 and bf16"},
    {"reference", group_reference, "the suite's reference against the plain sum"},
    {"large", group_large, "lengths up to 2^27, and large planes"},
    {"large-edge", group_large_edge, "the giant edge cases, one with 16.5 GiB of output"},
};

static void print_usage(FILE *to) {
    fprintf(to, "Usage: %s GROUP [OPTIONS]\n\nGroups:\n", settings.program);
    for (int i = 0; i < COUNT(groups); i++)
        fprintf(to, "  %-18s%s\n", groups[i].name, groups[i].summary);
    fprintf(to,
            "\nOptions:\n"
            "  --device NAME     cpu (the default), cuda:0, opencl:1, ...; exits 77 if absent\n"
            "  --isa NAME        one instruction set; the default is GYRE_ISA, or else all\n"
            "  --one-isa         each case on one instruction set, which its number picks\n"
            "  --staged          use gyre_alloc and gyre_copy on the CPU, as on other devices\n"
            "  --seed N          for data, options and samples (default 1)\n"
            "  --count N         problems in a group of random ones (default %d)\n"
            "  --share X         run a seeded sample of the cases, such as 0.01\n"
            "  --max-elements N  leave out larger cases\n"
            "  --shard I/N       run every Nth selected case, with I from 0 to N-1\n"
            "  --case N          run only this case\n"
            "  --verbose         print each case, its plan and its error\n",
            DEFAULT_COUNT);
}

static double read_number(const char *option, double most, bool whole) {
    char *end;
    double value = strtod(optarg, &end);
    if (end == optarg || *end || !(value >= 0 && value <= most) ||
        (whole && value != floor(value))) {
        fprintf(stderr, "--%s takes a %snumber from 0 to %.0f, not '%s'\n", option,
                whole ? "whole " : "", most, optarg);
        exit(EXIT_USAGE);
    }
    return value;
}

static int64_t read_integer(const char *option) {
    return (int64_t)read_number(option, 1e15, true);
}

static void read_shard(void) {
    char *slash, *end = NULL;
    settings.shard = strtoll(optarg, &slash, 10);
    if (slash != optarg && *slash == '/')
        settings.shard_count = strtoll(slash + 1, &end, 10);
    if (!end || *end || settings.shard < 0 || settings.shard >= settings.shard_count) {
        fprintf(stderr, "--shard takes I/N with I from 0 to N-1, not '%s'\n", optarg);
        exit(EXIT_USAGE);
    }
}

static void read_options(int argc, char **argv) {
    static const struct option options[] = {{"device", required_argument, NULL, 'd'},
                                            {"isa", required_argument, NULL, 'i'},
                                            {"one-isa", no_argument, NULL, '1'},
                                            {"staged", no_argument, NULL, 't'},
                                            {"seed", required_argument, NULL, 's'},
                                            {"count", required_argument, NULL, 'n'},
                                            {"share", required_argument, NULL, 'p'},
                                            {"max-elements", required_argument, NULL, 'm'},
                                            {"shard", required_argument, NULL, 'r'},
                                            {"case", required_argument, NULL, 'c'},
                                            {"verbose", no_argument, NULL, 'v'},
                                            {"help", no_argument, NULL, 'h'},
                                            {0}};
    for (int letter, index = 0; (letter = getopt_long(argc, argv, "", options, &index)) != -1;) {
        const char *name = options[index].name;
        switch (letter) {
        case 'd':
            settings.device_name = optarg;
            break;
        case 'i':
            settings.isa = optarg;
            break;
        case '1':
            settings.one_isa = true;
            break;
        case 't':
            settings.staged = true;
            break;
        case 's':
            settings.seed = (uint64_t)read_integer(name);
            break;
        case 'n':
            settings.count = read_integer(name);
            break;
        case 'p':
            settings.share = read_number(name, 1, false);
            break;
        case 'm':
            settings.max_elements = read_integer(name);
            break;
        case 'r':
            read_shard();
            break;
        case 'c':
            settings.only_case = read_integer(name);
            break;
        case 'v':
            settings.verbose = true;
            break;
        case 'h':
            print_usage(stdout);
            exit(EXIT_SUCCESS);
        default:
            exit(EXIT_USAGE);
        }
    }
}

int main(int argc, char **argv) {
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ); /* so that a crash loses no report */
    const char *isa = getenv("GYRE_ISA");
    settings = (suite_settings){.program = argv[0],
                                .device_name = "cpu",
                                .isa = isa && *isa ? isa : NULL,
                                .seed = 1,
                                .count = DEFAULT_COUNT,
                                .only_case = -1,
                                .max_elements = INT64_MAX,
                                .share = 1,
                                .shard_count = 1};
    read_options(argc, argv);
    for (int i = 0; i < COUNT(groups) && optind == argc - 1; i++) {
        if (strcmp(argv[optind], groups[i].name) != 0)
            continue;
        settings.group = groups[i].name;
        int status = suite_start();
        if (status != EXIT_SUCCESS)
            return status;
        groups[i].submit();
        gyre_shutdown();
        return suite_finish();
    }
    print_usage(stderr);
    return EXIT_USAGE;
}
