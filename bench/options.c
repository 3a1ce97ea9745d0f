/* Parses the benchmark's command line. */
#include "options.h"

#include <err.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "usage: gyre_bench [LIST...] [OPTIONS]\n"
    "Times Gyre beside other libraries. A ratio is a peer's time over Gyre's, so above 1 Gyre\n"
    "is faster.\n"
    "\n"
    "Cases (by default, those of the files LIST)\n"
    "  --case 'c2c f32 1000 8 rows'  this one instead; repeatable. The kinds are c2c, r2c, c2r,\n"
    "                     dct1 to dct4, dst1 to dst4, r2hc, hc2r and dht. The transforms follow\n"
    "                     each other (rows) or are interleaved (cols); a batch of 64x2 is 64\n"
    "                     groups of 2. rows*2 uses every other place, and rows*-1 reverses the\n"
    "                     last dimension. IN:OUT, as in cols:rows, gives each side its layout\n"
    "  --random COUNT     COUNT cases of each family that are not in LIST\n"
    "  --problems COUNT   COUNT random cases of every kind, rank up to 3, and layout\n"
    "  --seed N           for --random, --problems and --samples (1)\n"
    "  --filter TEXT      only cases that contain TEXT, such as a family; repeatable\n"
    "  --over MIB         only cases with an array of more than so many MiB\n"
    "Peers (by default, the system's FFTW, named 'system')\n"
    "  --peers DIR        also those of 'fftw', 'mkl' and 'ipp' that build-peers.sh has put in "
    "DIR\n"
    "                     (default: $GYRE_PEERS)\n"
    "  --peer NAME=F64LIB,F32LIB  also this one; repeatable\n"
    "  --baseline LIB     also another build of libgyre.so, named 'baseline'\n"
    "  --only NAME        just this peer; repeatable\n"
    "  --no-peers         Gyre alone, with its values unchecked\n"
    "  --wisdom DIR       keeps the peers' measured plans between runs\n"
    "Variants\n"
    "  --threads N        for all; a peer counts with the better of N threads and one\n"
    "  --split            real and imaginary parts in separate arrays\n"
    "  --in-place         with real rows padded as FFTW needs them\n"
    "  --misalign         arrays at 16 modulo 64, as malloc gives them\n"
    "  --measure          plans Gyre with GYRE_EFFORT_MEASURE\n"
    "  --layer DIR        calls Gyre through its replacement of FFTW, in DIR\n"
    "  --once             each call plans, runs and destroys; FFTW's interface with FFTW_ESTIMATE\n"
    "Further columns\n"
    "  --packed           Gyre's time over its time for packed rows; implied by a step, by groups\n"
    "                     and by two layouts\n"
    "  --processes        the share that --threads N reach of the speed of N independent "
    "processes\n"
    "Timing and output\n"
    "  --rounds N         the best of N rounds counts (9, and fewer for slow cases)\n"
    "  --loop SECONDS     runs only Gyre, this long for each case, for a profiler\n"
    "  --describe         prints each plan\n"
    "  --memory           prints the bytes of tables and workspace\n"
    "  --csv FILE         also writes the results to FILE\n"
    "  --json             prints each case's lengths and strides, and times nothing\n"
    "Checking the planner\n"
    "  --regret           the default plan's time over the best of a timed plan and the narrower\n"
    "                     instruction sets' plans; with --measure also their timed plans\n"
    "  --worst COUNT      prints so many cases (20), and with --describe both plans of each\n"
    "Finding cliffs\n"
    "  --sweep            times a range of lengths, and prints the worst\n"
    "  --like 'r2c f64 8 cols'  kind, precision, batch and layout (c2c f32 1 rows)\n"
    "  --range LOW..HIGH  the lengths (2..4096)\n"
    "  --samples COUNT    up to COUNT random lengths of the range, instead of all\n"
    "  --max-factor P     only lengths with no prime factor above P\n"
    "  --with-peers       times the peers as well, as does --only\n";

static const struct option long_options[] = {
    {"case", required_argument, NULL, 'c'},
    {"random", required_argument, NULL, 'r'},
    {"seed", required_argument, NULL, 'e'},
    {"filter", required_argument, NULL, 'f'},
    {"peers", required_argument, NULL, 'P'},
    {"peer", required_argument, NULL, 'p'},
    {"baseline", required_argument, NULL, 'b'},
    {"only", required_argument, NULL, 'o'},
    {"no-peers", no_argument, NULL, 'n'},
    {"wisdom", required_argument, NULL, 'w'},
    {"threads", required_argument, NULL, 't'},
    {"split", no_argument, NULL, 's'},
    {"in-place", no_argument, NULL, 'i'},
    {"misalign", no_argument, NULL, 'a'},
    {"measure", no_argument, NULL, 'm'},
    {"rounds", required_argument, NULL, 'R'},
    {"loop", required_argument, NULL, 'l'},
    {"describe", no_argument, NULL, 'd'},
    {"memory", no_argument, NULL, 'M'},
    {"csv", required_argument, NULL, 'C'},
    {"sweep", no_argument, NULL, 'S'},
    {"like", required_argument, NULL, 'L'},
    {"range", required_argument, NULL, 'g'},
    {"samples", required_argument, NULL, 'N'},
    {"max-factor", required_argument, NULL, 'F'},
    {"with-peers", no_argument, NULL, 'W'},
    {"problems", required_argument, NULL, 'B'},
    {"over", required_argument, NULL, 'v'},
    {"layer", required_argument, NULL, 'y'},
    {"once", no_argument, NULL, '1'},
    {"packed", no_argument, NULL, 'k'},
    {"processes", no_argument, NULL, 'x'},
    {"json", no_argument, NULL, 'j'},
    {"regret", no_argument, NULL, 'G'},
    {"worst", required_argument, NULL, 'T'},
    {"help", no_argument, NULL, 'h'},
    {NULL, 0, NULL, 0},
};

static int64_t count_argument(const char *option, int64_t limit) {
    const char *rest = optarg;
    int64_t count = read_count(&rest, limit);
    if (count == 0 || *rest != '\0')
        errx(EXIT_USAGE, "--%s: '%s' is not a whole number from 1 to %" PRId64, option, optarg,
             limit);
    return count;
}

static double seconds_argument(void) {
    char *end = NULL;
    double seconds = strtod(optarg, &end);
    if (*end != '\0' || !(seconds > 0 && seconds <= 3600))
        errx(EXIT_USAGE, "--loop: '%s' is not a time above 0 and up to 3600 seconds", optarg);
    return seconds;
}

static void repeated_argument(const char *option, word_list *list) {
    if (list->count == MAX_REPEATS)
        errx(EXIT_USAGE, "--%s is given more than %d times", option, MAX_REPEATS);
    list->words[list->count++] = optarg;
}

static void range_argument(bench_options *options) {
    const char *rest = optarg;
    options->shortest = read_count(&rest, GYRE_MAX_LENGTH);
    options->longest = 0;
    if (strncmp(rest, "..", 2) == 0) {
        rest += 2;
        options->longest = read_count(&rest, GYRE_MAX_LENGTH);
    }
    if (*rest != '\0' || options->shortest < 2 || options->longest < options->shortest)
        errx(EXIT_USAGE, "--range: '%s' is not LOW..HIGH with 2 <= LOW <= HIGH <= 2^31", optarg);
}

static bench_case sweep_case(const char *like, int64_t longest) {
    char words[5][32];
    if (sscanf(like, "%31s %31s %31s %31s %31s", words[0], words[1], words[2], words[3],
               words[4]) != 4)
        errx(EXIT_USAGE, "--like: '%s' is not 'kind precision batch layout'", like);
    char text[192];
    snprintf(text, sizeof text, "sweep %s %s %" PRId64 " %s %s", words[0], words[1], longest,
             words[2], words[3]);
    return parse_case(text, "--like");
}

static void check_modes(const bench_options *options) {
    if (options->processes && (options->threads == 1 || options->layer_folder))
        errx(EXIT_USAGE, "--processes needs --threads above 1, and no --layer");
    if (options->once && (options->wisdom_folder || options->measure))
        errx(EXIT_USAGE, "--once times quick planning, so it excludes --wisdom and --measure");
    if (options->regret && (options->once || options->layer_folder || options->processes ||
                            options->packed || options->csv_path || options->loop_seconds > 0))
        errx(EXIT_USAGE,
             "--regret excludes --once, --layer, --processes, --packed, --csv and --loop");
}

bench_options parse_options(int argc, char **argv) {
    bench_options options = {.seed = 1,
                             .peers_folder = getenv("GYRE_PEERS"),
                             .threads = 1,
                             .worst_count = 20,
                             .shortest = 2,
                             .longest = 4096,
                             .max_factor = GYRE_MAX_LENGTH};
    const char *like = "c2c f32 1 rows";
    const char *sweep_option = NULL;
    bool no_peers = false;
    bool with_peers = false;
    int index = 0;
    for (int key; (key = getopt_long(argc, argv, "h", long_options, &index)) != -1;) {
        const char *name = long_options[index].name;
        if (strchr("LgNFW", key))
            sweep_option = name;
        switch (key) {
        case 'c':
            repeated_argument(name, &options.cases);
            break;
        case 'r':
            options.random_count = (int)count_argument(name, 100);
            break;
        case 'e':
            options.seed = (uint64_t)count_argument(name, INT32_MAX);
            break;
        case 'f':
            repeated_argument(name, &options.filters);
            break;
        case 'P':
            options.peers_folder = optarg;
            break;
        case 'p':
            repeated_argument(name, &options.peers);
            break;
        case 'b':
            options.baseline_path = optarg;
            break;
        case 'o':
            repeated_argument(name, &options.only_peers);
            break;
        case 'n':
            no_peers = true;
            break;
        case 'w':
            options.wisdom_folder = optarg;
            break;
        case 't':
            options.threads = (int)count_argument(name, GYRE_MAX_THREADS);
            break;
        case 's':
            options.split = true;
            break;
        case 'i':
            options.in_place = true;
            break;
        case 'a':
            options.misalign = true;
            break;
        case 'm':
            options.measure = true;
            break;
        case 'R':
            options.rounds = (int)count_argument(name, 10000);
            break;
        case 'l':
            options.loop_seconds = seconds_argument();
            break;
        case 'd':
            options.describe = true;
            break;
        case 'M':
            options.memory = true;
            break;
        case 'C':
            options.csv_path = optarg;
            break;
        case 'S':
            options.sweep = true;
            break;
        case 'L':
            like = optarg;
            break;
        case 'g':
            range_argument(&options);
            break;
        case 'N':
            options.samples = (int)count_argument(name, 100000);
            break;
        case 'F':
            options.max_factor = count_argument(name, GYRE_MAX_LENGTH);
            break;
        case 'W':
            with_peers = true;
            break;
        case 'B':
            options.problem_count = (int)count_argument(name, 100000);
            break;
        case 'v':
            options.over_bytes = count_argument(name, 1 << 20) << 20;
            break;
        case 'y':
            options.layer_folder = optarg;
            break;
        case '1':
            options.once = true;
            break;
        case 'k':
            options.packed = true;
            break;
        case 'x':
            options.processes = true;
            break;
        case 'j':
            options.json = true;
            break;
        case 'G':
            options.regret = true;
            break;
        case 'T':
            options.worst_count = (int)count_argument(name, 100000);
            break;
        case 'h':
            fputs(usage, stdout);
            exit(EXIT_SUCCESS);
        default:
            errx(EXIT_USAGE, "see --help");
        }
    }
    if (argc - optind > MAX_REPEATS)
        errx(EXIT_USAGE, "there are more than %d lists of cases", MAX_REPEATS);
    while (optind < argc)
        options.lists.words[options.lists.count++] = argv[optind++];
    int sources = options.sweep + (options.cases.count > 0) + (options.random_count > 0) +
                  (options.problem_count > 0);
    if (sources > 1)
        errx(EXIT_USAGE, "--case, --random, --problems and --sweep exclude each other");
    if (sources == 0 && options.lists.count == 0)
        errx(EXIT_USAGE, "name a list of cases, such as bench/cases.txt, or see --help");
    if (sweep_option && !options.sweep)
        errx(EXIT_USAGE, "--%s needs --sweep", sweep_option);
    check_modes(&options);

    options.sweep_case = sweep_case(like, options.longest);
    /* Waking another process must be a small part of a block. */
    options.block_seconds = options.processes ? 2e-2 : options.sweep ? 1e-4 : 2e-3;
    options.use_peers = !no_peers && !options.regret && options.loop_seconds == 0 &&
                        (!options.sweep || with_peers || options.only_peers.count > 0);
    return options;
}
