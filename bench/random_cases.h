/* Seeded random cases. */
#ifndef BENCH_RANDOM_CASES_H
#define BENCH_RANDOM_CASES_H

#include "cases.h"

/* Draws `count` cases for each family, all different from each other and from those `listed`. */
case_list draw_cases(const case_list *listed, int count, uint64_t seed);

/* Draws `count` cases of every kind, rank up to 3, and layout. The layout names the family. */
case_list draw_problems(int count, uint64_t seed);

#endif
