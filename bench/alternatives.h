/* Times a case's default plan beside the others that the public interface can bring about. */
#ifndef BENCH_ALTERNATIVES_H
#define BENCH_ALTERNATIVES_H

#include "options.h"

typedef struct planning {
    const char *instruction_set;
    bool timed; /* with GYRE_EFFORT_MEASURE */
} planning;

/* The default plan and its best alternative. Times are in seconds for one call. */
typedef struct duel {
    bench_case subject;
    planning alternative; /* with no instruction set if every plan is the default one */
    double default_seconds, alternative_seconds;
    char *default_text, *alternative_text; /* for free_duel */
    bool wrong;                            /* some plan's values are not the default plan's */
} duel;

/* Takes a short time, so that noise may flatter the winner. */
duel find_best_alternative(const bench_case *subject, const bench_options *options);

/* Times both again at length, with new arrays and plans. */
void repeat_duel(duel *pair, const bench_options *options);

void free_duel(duel *pair);

#endif
