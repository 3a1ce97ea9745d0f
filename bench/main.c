/* gyre_bench: chooses the cases, measures each, and reports. It fails if any values are wrong. */
#include <err.h>
#include <stdlib.h>
#include <string.h>

#include "report.h"
#include "sweep.h"

static const double wisdom_interval_seconds = 5;

static case_list gather_cases(const bench_options *options) {
    if (options->sweep)
        return sweep_cases(options);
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

static case_list choose_cases(const bench_options *options) {
    case_list list = gather_cases(options);
    size_t kept = 0;
    for (size_t i = 0; i < list.count; i++)
        if (passes(&list.cases[i], &options->filters))
            list.cases[kept++] = list.cases[i];
    if (list.count == 0)
        errx(EXIT_USAGE, "there is no case to run");
    if (kept == 0)
        errx(EXIT_USAGE, "no case contains '%s'", options->filters.words[0]);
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

int main(int argc, char **argv) {
    bench_options options = parse_options(argc, argv);
    case_list list = choose_cases(&options);
    if (options.use_peers)
        load_peers(&options);
    print_setup(&options);

    result *results = resize_array(NULL, list.count, sizeof *results);
    measure_all(&list, &options, results);
    if (options.sweep)
        print_cliffs(results, list.count, &options);
    print_summary(results, list.count, &options);

    size_t wrong = 0;
    for (size_t i = 0; i < list.count; i++) {
        wrong += results[i].wrong;
        free(results[i].description);
    }
    free(results);
    free(list.cases);
    if (wrong > 0)
        errx(EXIT_FAILURE, "Gyre's values are wrong in %zu of %zu cases", wrong, list.count);
    return EXIT_SUCCESS;
}
