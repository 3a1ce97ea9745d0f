/* Straight-line forward DFTs of small radices, as complex multiply-adds. */
#ifndef GYRE_GEN_BUTTERFLY_H
#define GYRE_GEN_BUTTERFLY_H

#include "base/text.h"

typedef struct gy_butterfly_cost {
    int operations;
    int multiplications; /* those whose factor is not 1 or -1; the others are plain additions */
} gy_butterfly_cost;

/* Prints the statements of a function body, for a radix up to 32. They leave the meaning of these
 * names to the reader: the types cvec and real; load(p, leg) and store(p, leg, value); add, sub,
 * add_i and sub_i of (a, b); add_times and add_times_i of (a, factor, b). All loads come before the
 * first store. */
gy_butterfly_cost gy_print_butterfly(int radix, gy_text *text);

#endif
