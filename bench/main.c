/* gyre_bench: chooses the cases, measures each, and reports. It fails if any values are wrong. */
#include <err.h>
#include <stdlib.h>
#include <string.h>

#include "processes.h"
#include "random_cases.h"
#include "regret.h"
#include "report.h"
#include "sweep.h"

static const double wisdom_interval_seconds = 5;

static case_list gather_cases(const bench_options *options) {
    if (options->sweep)
        return sweep_cases(options);
    if (options->problem_count > 0)
        return draw_problems(options->problem_count, options->seed);
    case_list list = {0};
    for (int i = 0; i < options->cases.count; i++) {
        bench_case subject = parse_case(options->cases.words[i], "--case");
        append_case(&list, &subject);
    }
    for (int i = 0; i < options->lists.count && options->cases.count == 0; i++)
        read_cases(&list, options->lists.words[i]);
    if (options->random_count == 0)
        return list;
    case_list drawn = draw_cases(&list, options->random_count, options->seed);
    free(list.cases);
    return drawn;
}

static bool passes(const bench_case *subject, const word_list *filters) {
    case_label label = label_case(subject, ' ');
    for (int i = 0; i < filters->count; i++)
        if (strstr(label.text, filters->words[i]))
            return true;
    return filters->count == 0;
}

static bool is_large_enough(const bench_case *subject, const bench_options *options) {
    arrays sizes = lay_out_arrays(subject, &(bench_options){.threads = 1});
    size_t limit = (size_t)options->over_bytes;
    return sizes.in.bytes > limit || sizes.out.bytes > limit;
}

static case_list choose_cases(const bench_options *options) {
    case_list list = gather_cases(options);
    size_t kept = 0;
    size_t unfit = 0;
    for (size_t i = 0; i < list.count; i++) {
        const bench_case *subject = &list.cases[i];
        if (!passes(subject, &options->filters) || !is_large_enough(subject, options))
            continue;
        if (options->in_place && !fits_in_place(subject))
            unfit++;
        else
            list.cases[kept++] = *subject;
    }
    if (unfit > 0)
        warnx("cases left out, since their layout does not fit in place: %zu", unfit);
    if (kept == 0 && unfit == 0 && options->over_bytes == 0 && options->filters.count > 0)
        errx(EXIT_USAGE, "no case contains '%s'", options->filters.words[0]);
    if (kept == 0)
        errx(EXIT_USAGE, "there is no case to run");
    list.count = kept;
    return list;
}

/* Prints and saves as it goes, so that an interrupted run loses little. */
static void measure_all(const case_list *list, const bench_options *options, result *results) {
    FILE *csv = options->csv_path ? fopen(options->csv_path, "w") : NULL;
    if (options->csv_path && !csv)
        err(EXIT_USAGE, "cannot write %s", options->csv_path);
    if (csv)
        write_csv_heading(csv);
    if (!options->sweep)
        print_heading(options);
    double last_save = seconds_now();
    for (size_t i = 0; i < list->count; i++) {
        results[i] = measure_case(&list->cases[i], options);
        if (!options->sweep)
            print_result(&results[i], options);
        if (csv)
            write_csv_result(csv, &results[i]);
        if (fflush(NULL) != 0)
            err(EXIT_FAILURE, "cannot write the results");
        if (seconds_now() - last_save > wisdom_interval_seconds || i + 1 == list->count) {
            save_wisdom();
            last_save = seconds_now();
        }
    }
    if (csv && fclose(csv) != 0)
        err(EXIT_FAILURE, "cannot write %s", options->csv_path);
}

/* Returns the number of cases whose values are wrong. */
static size_t compare_with_peers(const case_list *list, const bench_options *options) {
    result *results = resize_array(NULL, list->count, sizeof *results);
    measure_all(list, options, results);
    if (options->sweep)
        print_cliffs(results, list->count, options);
    print_summary(results, list->count, options);

    size_t wrong = 0;
    for (size_t i = 0; i < list->count; i++) {
        wrong += results[i].wrong;
        free(results[i].description);
    }
    free(results);
    return wrong;
}

static size_t run_cases(const case_list *list, bench_options options) {
    for (size_t i = 0; i < list->count; i++)
        options.packed = options.packed || !has_plain_layout(&list->cases[i]);
    if (options.processes)
        start_processes(&options);
    load_libraries(&options);
    print_setup(&options);
    return options.regret ? search_for_regret(list, &options) : compare_with_peers(list, &options);
}

int main(int argc, char **argv) {
    bench_options options = parse_options(argc, argv);
    case_list list = choose_cases(&options);
    for (size_t i = 0; i < list.count && options.json; i++)
        print_problem(&list.cases[i], &options);
    size_t wrong = options.json ? 0 : run_cases(&list, options);
    free(list.cases);
    if (wrong > 0)
        errx(EXIT_FAILURE, "Gyre's values are wrong in %zu of %zu cases", wrong, list.count);
    return EXIT_SUCCESS;
}
