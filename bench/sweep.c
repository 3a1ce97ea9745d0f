/* Chooses the lengths of a sweep, and ranks the results by how much each one stands out. */
#include "sweep.h"

#include <math.h>
#include <stdlib.h>

#include "report.h"

enum { NEIGHBOURS_EACH_SIDE = 6, SHOWN = 12, LARGEST_SMOOTH_FACTOR = 13 };

static int by_length(const void *left, const void *right) {
    int64_t a = ((const bench_case *)left)->shape[0];
    int64_t b = ((const bench_case *)right)->shape[0];
    return (a > b) - (a < b);
}

/* Appends the first length from n up that the options admit, and returns it. */
static int64_t append_next(case_list *list, const bench_options *options, int64_t n) {
    while (n <= options->longest && largest_prime_factor(n) > options->max_factor)
        n++;
    bench_case subject = options->sweep_case;
    subject.shape[0] = n;
    if (n <= options->longest)
        append_case(list, &subject);
    return n;
}

case_list sweep_cases(const bench_options *options) {
    case_list list = {0};
    if (options->samples == 0) {
        for (int64_t n = options->shortest; n <= options->longest;)
            n = append_next(&list, options, n) + 1;
        return list;
    }
    uint64_t state = options->seed;
    for (int i = 0; i < options->samples; i++)
        append_next(&list, options, random_size(&state, options->shortest, options->longest));
    if (list.count == 0)
        return list;
    qsort(list.cases, list.count, sizeof *list.cases, by_length);
    size_t distinct = 1;
    for (size_t i = 1; i < list.count; i++)
        if (by_length(&list.cases[i], &list.cases[distinct - 1]) != 0)
            list.cases[distinct++] = list.cases[i];
    list.count = distinct;
    return list;
}

static double cost(const result *measured) {
    double n = (double)measured->subject.shape[0];
    return measured->gyre / (n * log2(n));
}

/* Scores the lengths of one class by their cost over the median of their neighbours'. Lengths with
 * a large prime factor cost several times more by nature, so the classes are kept apart. */
static void score_against_neighbours(const result *results, size_t count, bool smooth,
                                     double *scores) {
    size_t *members = resize_array(NULL, count, sizeof *members);
    size_t member_count = 0;
    for (size_t i = 0; i < count; i++) {
        scores[i] = 0;
        if ((largest_prime_factor(results[i].subject.shape[0]) <= LARGEST_SMOOTH_FACTOR) == smooth)
            members[member_count++] = i;
    }
    for (size_t m = 0; m < member_count; m++) {
        double costs[2 * NEIGHBOURS_EACH_SIDE + 1];
        size_t taken = 0;
        size_t first = m > NEIGHBOURS_EACH_SIDE ? m - NEIGHBOURS_EACH_SIDE : 0;
        for (size_t k = first; k < member_count && k <= m + NEIGHBOURS_EACH_SIDE; k++)
            costs[taken++] = cost(&results[members[k]]);
        scores[members[m]] = cost(&results[members[m]]) / median(costs, taken);
    }
    free(members);
}

/* Prints the results with the highest positive scores, and clears those scores. */
static void print_highest(const char *title, const result *results, size_t count, double *scores,
                          const bench_options *options) {
    for (int shown = 0; shown < SHOWN; shown++) {
        size_t highest = 0;
        for (size_t i = 1; i < count; i++)
            if (scores[i] > scores[highest])
                highest = i;
        if (scores[highest] <= 0)
            return;
        if (shown == 0) {
            printf("\n%s", title);
            print_heading(options);
        }
        result marked = results[highest];
        snprintf(marked.subject.family, sizeof marked.subject.family, "%6.2f:", scores[highest]);
        print_result(&marked, options);
        scores[highest] = 0;
    }
}

void print_cliffs(const result *results, size_t count, const bench_options *options) {
    double *scores = resize_array(NULL, count, sizeof *scores);
    score_against_neighbours(results, count, true, scores);
    print_highest("Time/(N log N) over the neighbours', prime factors up to 13", results, count,
                  scores, options);
    score_against_neighbours(results, count, false, scores);
    print_highest("Time/(N log N) over the neighbours', larger prime factors", results, count,
                  scores, options);
    for (size_t i = 0; i < count; i++)
        scores[i] = best_ratio(&results[i]) > 0 ? 1 / best_ratio(&results[i]) : 0;
    print_highest("Time over the fastest peer's", results, count, scores, options);
    for (size_t i = 0; i < count; i++)
        scores[i] = results[i].planning * 1e3;
    print_highest("Planning, in milliseconds", results, count, scores, options);
    free(scores);
}
