/* Prints the CUDA benchmark's table, and holds it against the targets for an H100. */
#include "report.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "table.h"

typedef enum figure { COPY_SHARE, AGAINST_CUFFT, AGAINST_MATRIX, CACHED_MS, FIGURES } figure;

/* NaN if a time that it needs is lacking. */
static double figure_of(const gpu_result *r, figure which) {
    const double all[FIGURES] = {100 * r->copy / r->gyre, r->cufft / r->gyre, r->matrix / r->gyre,
                                 1e3 * r->cached_planning};
    return isnormal(all[which]) ? all[which] : NAN;
}

void print_gpu_heading(gyre_device device) {
    print_title(device);
    printf("%-*s %6s %8s %8s %8s %8s %8s %8s\n", LABEL_WIDTH, "case", "sweeps", "time", "% copy",
           "ratio", "matrix", "planning", "cached");
}

void print_gpu_result(const gpu_result *result) {
    printf("%-*s %6d", LABEL_WIDTH, label_case(&result->subject, ' ').text, result->sweeps);
    print_number(1e3 * result->gyre, 3);
    print_number(figure_of(result, COPY_SHARE), 1);
    print_number(figure_of(result, AGAINST_CUFFT), 2);
    print_number(1e3 * result->matrix, 3);
    print_number(1e3 * result->first_planning, 0);
    print_number(figure_of(result, CACHED_MS), 2);
    puts(result->passed ? "" : "  FAILED");
}

typedef struct selection {
    const gpu_result *results;
    size_t count;
    const char *family; /* NULL: any */
    int sweeps;         /* 0: any */
} selection;

/* All NaN if no selected case has the figure. */
static spread spread_of(selection from, figure which) {
    spread found = no_spread;
    for (const gpu_result *r = from.results; r < from.results + from.count; r++)
        if ((!from.sweeps || r->sweeps == from.sweeps) &&
            (!from.family || strcmp(r->subject.family, from.family) == 0))
            add_to_spread(&found, figure_of(r, which));
    return found;
}

static void print_means(const char *name, selection from) {
    printf("%-16s", name);
    for (figure which = 0; which < FIGURES; which++)
        print_number(spread_of(from, which).mean, which == COPY_SHARE ? 1 : 2);
    putchar('\n');
}

void print_gpu_summary(const gpu_result *results, size_t count) {
    printf("\n%-16s %8s %8s %8s %8s\n", "geometric mean", "% copy", "ratio", "matrix x", "cached");
    for (size_t i = 0; i < count; i++) {
        const char *family = results[i].subject.family;
        size_t first = 0;
        while (strcmp(results[first].subject.family, family) != 0)
            first++;
        if (first == i)
            print_means(family, (selection){results, count, family, 0});
    }
    selection all = {results, count, NULL, 0};
    selection one_sweep = {results, count, NULL, 1};
    selection primes = {results, count, "prime", 0};
    print_means("one sweep", one_sweep);
    print_means("all", all);

    puts("\nTargets for an H100");
    print_target("% of copy, slowest one-sweep case", spread_of(one_sweep, COPY_SHARE).least, 85,
                 false);
    print_target("ratio, mean of all", spread_of(all, AGAINST_CUFFT).mean, 1, false);
    print_target("ratio, mean of the prime family", spread_of(primes, AGAINST_CUFFT).mean, 1.5,
                 false);
    print_target("ms for a cached plan, slowest case", spread_of(all, CACHED_MS).most, 5, true);
}
