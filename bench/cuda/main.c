/* gyre_cuda_bench: measures a list of cases on the first CUDA device. It fails if a call fails or
 * values are wrong, but not for a missed target. */
#include <err.h>
#include <stdlib.h>

#include "report.h"
#include "series.h"
#include "table.h"

static void measure_case(const workplace *at, void *results, size_t index) {
    measure_on_gpu(at, (gpu_result *)results + index);
}

static void print_case(const void *results, size_t index) {
    print_gpu_result((const gpu_result *)results + index);
}

int main(int argc, char **argv) {
    if (argc < 2 || argc > 3)
        errx(EXIT_USAGE, "takes a file of cases, then optionally the MiB of each");
    int64_t bytes = read_case_bytes(argv[2]);
    case_list list = {0};
    read_cases(&list, argv[1]);
    if (list.count == 0)
        errx(EXIT_USAGE, "%s has no case", argv[1]);
    for (size_t i = 0; i < list.count; i++) {
        case_label label = label_case(&list.cases[i], ' ');
        if (list.cases[i].kind == GYRE_R2R)
            errx(EXIT_USAGE, "%s: cuFFT has no transform for '%s'", argv[1], label.text);
        if (!has_plain_layout(&list.cases[i]))
            errx(EXIT_USAGE, "%s: '%s' is not in plain rows or cols", argv[1], label.text);
    }

    gpu_result *results = share_results(list.count, sizeof *results);
    for (size_t i = 0; i < list.count; i++) {
        results[i].subject = list.cases[i];
        enlarge_batch(&results[i].subject, bytes);
    }
    free(list.cases);
    size_t begun =
        run_series(&(series){list.count, results, print_gpu_heading, measure_case, print_case});
    print_gpu_summary(results, begun);

    size_t passed = 0;
    for (size_t i = 0; i < begun; i++)
        passed += results[i].passed;
    return print_tally(passed, begun, list.count);
}
