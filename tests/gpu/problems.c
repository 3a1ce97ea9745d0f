/* Reads a problem from a line of text, and lays out its arrays. */
#include "problems.h"

#include "plan/r2r_kind.h"

static int index_of(const char *word, const char *const *words) {
    int index = 0;
    while (strcmp(word, words[index]) != 0) {
        CHECK(words[++index] != NULL);
    }
    return index;
}

#define INDEX_OF(word, ...) index_of(word, (const char *const[]){__VA_ARGS__, NULL})

static gyre_r2r_kind r2r_kind_named(const char *name) {
    for (gyre_r2r_kind kind = GYRE_DCT1; kind <= GYRE_HARTLEY; kind++) {
        if (strcmp(name, gy_r2r_name(kind)) == 0) {
            return kind;
        }
    }
    return 0;
}

packed_problem parse_problem(const char *text) {
    char kind[16], precision[16], shape[64], batch[24], layout[16], algorithm[16] = "auto";
    CHECK(sscanf(text, "%15s %15s %63s %23s %15s %15s", kind, precision, shape, batch, layout,
                 algorithm) >= 5);
    const gyre_r2r_kind r2r_kind = r2r_kind_named(kind);
    packed_problem packed = {
        .kind = r2r_kind ? GYRE_R2R : INDEX_OF(kind, "c2c", "r2c", "c2r", "copy"),
        .r2r_kind = r2r_kind,
        .precision = INDEX_OF(precision, "f32", "f64"),
        .batch = strtoll(batch, NULL, 10),
        .columns = INDEX_OF(layout, "rows", "cols"),
        .algorithm = INDEX_OF(algorithm, "auto", "butterflies", "matrix", "bluestein", "rader")};
    for (char *at = shape; *at; at += *at == 'x') {
        CHECK(packed.rank < COUNT(packed.lengths));
        packed.lengths[packed.rank++] = strtoll(at, &at, 10);
    }
    return packed;
}

gyre_problem general_problem(const packed_problem *packed) {
    gyre_problem problem = {.kind = packed->kind,
                            .precision = packed->precision,
                            .direction = packed->kind == GYRE_C2R ? GYRE_INVERSE : GYRE_FORWARD,
                            .rank = packed->rank,
                            .loop_rank = 1};
    const bool copies = packed->kind == GYRE_R2R && !packed->r2r_kind;
    int64_t in = packed->columns ? packed->batch : 1;
    int64_t out = copies ? 1 : in;
    for (int d = packed->rank - 1; d >= 0; d--) {
        const int64_t n = packed->lengths[d];
        const int64_t bins = d == packed->rank - 1 ? n / 2 + 1 : n;
        problem.dims[d] = (gyre_dim){n, in, out};
        problem.r2r_kinds[d] = packed->r2r_kind;
        in *= packed->kind == GYRE_C2R ? bins : n;
        out *= packed->kind == GYRE_R2C ? bins : n;
    }
    problem.loops[0] =
        (gyre_dim){packed->batch, packed->columns ? 1 : in, packed->columns && !copies ? 1 : out};
    while (copies && problem.rank > 0) {
        problem.loops[problem.loop_rank++] = problem.dims[--problem.rank];
    }
    return problem;
}
