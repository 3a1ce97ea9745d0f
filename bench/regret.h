/* The search for regret: the default plan's time over the best plan's that Gyre could have made. */
#ifndef BENCH_REGRET_H
#define BENCH_REGRET_H

#include "options.h"

/* Prints the means and the worst cases. Returns the number of cases whose plans disagree. */
size_t search_for_regret(const case_list *list, const bench_options *options);

#endif
