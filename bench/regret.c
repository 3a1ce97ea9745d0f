/* Finds each case's regret, times the outliers again, and reports. */
#include "regret.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "alternatives.h"

enum { LABEL_WIDTH = 52 };
/* Regret above the first is timed again, and what is then above the second once more. */
static const double doubtful_above[] = {1.05, 1.25};
static const double counted_above[] = {1.1, 1.25, 1.5, 2};

static double regret_of(const duel *pair) {
    return fmax(1, pair->default_seconds / pair->alternative_seconds);
}

static void show_progress(const char *stage, size_t done, size_t count) {
    if (isatty(STDERR_FILENO))
        fprintf(stderr, "\r%s %zu of %zu%s", stage, done, count, done == count ? "\r\033[K" : "");
}

/* Each pass comes after the whole of the last, so that one slow spell cannot meet a case twice. */
static void time_outliers_again(duel *pairs, size_t count, const bench_options *options) {
    for (size_t pass = 0; pass < COUNT_OF(doubtful_above); pass++) {
        for (size_t i = 0; i < count; i++) {
            if (regret_of(&pairs[i]) > doubtful_above[pass])
                repeat_duel(&pairs[i], options);
            show_progress("timing again:", i + 1, count);
        }
    }
}

/* Of a family, or with "" of all. */
static void print_statistics(const duel *pairs, size_t count, const char *family) {
    int members = 0;
    int above[COUNT_OF(counted_above)] = {0};
    double sum = 0, log_sum = 0, worst = 1;
    for (const duel *pair = pairs; pair < pairs + count; pair++) {
        if (*family && strcmp(pair->subject.family, family) != 0)
            continue;
        double regret = regret_of(pair);
        members++;
        sum += regret;
        log_sum += log(regret);
        worst = fmax(worst, regret);
        for (size_t i = 0; i < COUNT_OF(above); i++)
            above[i] += regret > counted_above[i];
    }
    printf("%-12s %6d %7.3f %10.3f %7.2f", *family ? family : "all", members, sum / members,
           exp(log_sum / members), worst);
    for (size_t i = 0; i < COUNT_OF(above); i++)
        printf(" %7d", above[i]);
    putchar('\n');
}

static void print_families(const duel *pairs, size_t count) {
    printf("\n%-12s %6s %7s %10s %7s", "regret", "cases", "mean", "geometric", "worst");
    for (size_t i = 0; i < COUNT_OF(counted_above); i++)
        printf("  > %.2f", counted_above[i]);
    putchar('\n');
    for (size_t i = 0; i < count; i++) {
        size_t first = 0;
        while (strcmp(pairs[first].subject.family, pairs[i].subject.family) != 0)
            first++;
        if (first == i)
            print_statistics(pairs, count, pairs[i].subject.family);
    }
    print_statistics(pairs, count, "");
}

static int by_falling_regret(const void *left, const void *right) {
    double a = regret_of(left);
    double b = regret_of(right);
    return (a < b) - (a > b);
}

static void print_duel(const duel *pair, bool describe) {
    char argument[sizeof(case_label) + 16];
    snprintf(argument, sizeof argument, "--case '%s'", label_case(&pair->subject, ' ').text);
    printf("%-*s %7.2f %11.3f", LABEL_WIDTH, argument, regret_of(pair),
           pair->default_seconds * 1e6);
    const planning *how = &pair->alternative;
    if (how->instruction_set)
        printf(" %11.3f  %s%s", pair->alternative_seconds * 1e6, how->instruction_set,
               how->timed ? ", timed" : "");
    putchar('\n');
    if (describe)
        printf("default: %s", pair->default_text);
    if (describe && how->instruction_set)
        printf("other: %s\n", pair->alternative_text);
}

size_t search_for_regret(const case_list *list, const bench_options *options) {
    size_t count = list->count;
    duel *pairs = resize_array(NULL, count, sizeof *pairs);
    for (size_t i = 0; i < count; i++) {
        pairs[i] = find_best_alternative(&list->cases[i], options);
        show_progress("case", i + 1, count);
    }
    time_outliers_again(pairs, count, options);
    print_families(pairs, count);

    qsort(pairs, count, sizeof *pairs, by_falling_regret);
    printf("\n%-*s %7s %11s %11s\n", LABEL_WIDTH, "the worst; times in microseconds", "regret",
           "default", "other");
    size_t wrong = 0;
    for (size_t i = 0; i < count; i++) {
        if (i < (size_t)options->worst_count)
            print_duel(&pairs[i], options->describe);
        wrong += pairs[i].wrong;
        free_duel(&pairs[i]);
    }
    free(pairs);
    return wrong;
}
