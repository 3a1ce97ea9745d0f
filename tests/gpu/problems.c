/* Adds copies and algorithms to the benchmark's cases. */
#include "problems.h"

#include "arrays.h"

/* Cuts the last word off if it names an algorithm. */
static gyre_algorithm take_algorithm(char *text) {
    static const char *const names[] = {[GYRE_ALGORITHM_AUTO] = "auto",
                                        [GYRE_ALGORITHM_BUTTERFLIES] = "butterflies",
                                        [GYRE_ALGORITHM_MATRIX] = "matrix",
                                        [GYRE_ALGORITHM_BLUESTEIN] = "bluestein",
                                        [GYRE_ALGORITHM_RADER] = "rader"};
    char *space = strrchr(text, ' ');
    for (int i = 0; space && i < COUNT(names); i++) {
        if (strcmp(space + 1, names[i]) == 0) {
            *space = '\0';
            return (gyre_algorithm)i;
        }
    }
    return GYRE_ALGORITHM_AUTO;
}

gpu_case parse_gpu_case(const char *text) {
    /* A copy has the arrays of any transform from real to real. */
    const bool copies = strncmp(text, "copy ", strlen("copy ")) == 0;
    char line[128];
    CHECK(snprintf(line, sizeof line, "%s%s", copies ? "dht" : "",
                   copies ? text + strlen("copy") : text) < COUNT(line));
    gpu_case parsed = {.algorithm = take_algorithm(line)};
    parsed.subject = parse_case(line, text);
    if (copies) {
        parsed.subject.r2r_kind = 0;
        parsed.subject.out = packed_case.out;
    }
    return parsed;
}

gyre_problem general_problem(const bench_case *subject) {
    gyre_problem problem = lay_out_arrays(subject, &(bench_options){0}).problem;
    problem.loop_rank += problem.loop_rank == 0;
    const bool copies = subject->kind == GYRE_R2R && !subject->r2r_kind;
    while (copies && problem.rank > 0) {
        problem.loops[problem.loop_rank++] = problem.dims[--problem.rank];
    }
    return problem;
}
