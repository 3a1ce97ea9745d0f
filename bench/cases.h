/* Benchmark cases and their text form: "family kind precision shape batch layout". */
#ifndef BENCH_CASES_H
#define BENCH_CASES_H

#include <stdbool.h>

#include "support.h"

/* Of the input or the output. */
typedef struct case_layout {
    bool columns; /* the transforms of a group are interleaved, instead of following each other */
    int step;     /* along the last dimension: 2 skips every other place, and -1 reverses */
} case_layout;

typedef struct bench_case {
    char family[24];
    gyre_kind kind;         /* C2R is run inverse, the others forward */
    gyre_r2r_kind r2r_kind; /* of every dimension, or 0 */
    gyre_precision precision;
    int rank;
    int64_t shape[GYRE_MAX_RANK];
    int64_t batch;
    int64_t groups; /* equal parts of the batch, which follow each other */
    case_layout in, out;
} bench_case;

/* Packed rows, with the transform and the batch still to be set. */
static const bench_case packed_case = {.groups = 1, .in.step = 1, .out.step = 1};

typedef struct case_list {
    bench_case *cases;
    size_t count;
} case_list;

typedef struct case_label {
    char text[192];
} case_label;

/* Ends the program, naming `origin`, if the text is not a case. The family may be left out. */
bench_case parse_case(const char *text, const char *origin);

case_label label_case(const bench_case *subject, char separator);
const char *kind_name(const bench_case *subject);

bool has_equal_sides(const bench_case *subject);

/* Whether it is plain "rows" or "cols", in one group. */
bool has_plain_layout(const bench_case *subject);

/* The same transforms, as packed rows. */
bench_case as_packed_rows(bench_case subject);

void append_case(case_list *list, const bench_case *subject);
void read_cases(case_list *list, const char *path);

#endif
