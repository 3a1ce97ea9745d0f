/* Benchmark cases and their text form: "family kind precision shape batch layout". */
#ifndef BENCH_CASES_H
#define BENCH_CASES_H

#include <stdbool.h>

#include "support.h"

typedef struct bench_case {
    char family[24];
    gyre_kind kind;         /* C2R is run inverse, the others forward */
    gyre_r2r_kind r2r_kind; /* of every dimension, or 0 */
    gyre_precision precision;
    int rank;
    int64_t shape[GYRE_MAX_RANK];
    int64_t batch;
    bool columns; /* the transforms are interleaved, instead of following each other */
} bench_case;

typedef struct case_list {
    bench_case *cases;
    size_t count;
} case_list;

typedef struct case_label {
    char text[160];
} case_label;

/* Ends the program, naming `origin`, if the text is not a case. The family may be left out. */
bench_case parse_case(const char *text, const char *origin);

case_label label_case(const bench_case *subject, char separator);

void append_case(case_list *list, const bench_case *subject);
void read_cases(case_list *list, const char *path);

/* Draws `count` cases for each family, all different from each other and from those `listed`. */
case_list draw_cases(const case_list *listed, int count, uint64_t seed);

#endif
