/* Gives the same random problems to FFTW and to Gyre's replacement, and compares all of the memory
 * around them afterwards.
 *
 * Usage: fftw_differential GYRE_FOLDER FFTW_FOLDER PLANNER FIRST COUNT */
#include <float.h>
#include <math.h>
#include <stdint.h>
#include <string.h>

#include "generate.h"
#include "library.h"
#include "support/check.h"

enum { IS_INPUT = 1, IS_OUTPUT = 2, ALIGNMENT = 64, MAX_FAILURES = 10 };

/* Each side may err by 1.5 on the scale of Gyre's accuracy bound. A problem with only a few values
 * scatters more. */
static const double TOLERANCE = 4;

/* Copies of a problem's block of memory, and where its two sides lie in each. */
typedef struct blocks {
    size_t real_size;
    size_t bytes;
    char *original;
    char *expected;
    char *actual;
    char *spare;
    offsets in;
    offsets out;
} blocks;

static double value_at(const problem *p, const void *block, ptrdiff_t i) {
    return p->single ? ((const float *)block)[i] : ((const double *)block)[i];
}

static blocks make_blocks(const problem *p) {
    blocks b = {.real_size = p->single ? sizeof(float) : sizeof(double)};
    b.bytes = (p->block_reals * b.real_size / ALIGNMENT + 1) * ALIGNMENT;
    void *memory = aligned_alloc(ALIGNMENT, 4 * b.bytes);
    CHECK(memory);
    for (size_t i = 0; i < b.bytes / b.real_size; i++) {
        if (p->single)
            ((float *)memory)[i] = (float)generate_value();
        else
            ((double *)memory)[i] = generate_value();
    }
    b.original = memory;
    b.expected = memcpy(b.original + b.bytes, memory, b.bytes);
    b.actual = memcpy(b.expected + b.bytes, memory, b.bytes);
    b.spare = memcpy(b.actual + b.bytes, memory, b.bytes);
    b.in = side_offsets(p, INPUT);
    b.out = side_offsets(p, OUTPUT);
    return b;
}

static void free_blocks(const blocks *b) {
    free(b->original);
    free(b->in.at);
    free(b->out.at);
}

static arrays arrays_in(const problem *p, const blocks *b, char *block) {
    return (arrays){block + p->in.re * b->real_size, block + p->in.im * b->real_size,
                    block + p->out.re * b->real_size, block + p->out.im * b->real_size};
}

static bool run_fftw(library fftw, problem p, arrays at) {
    p.flags = (p.flags & ~(FFTW_PATIENT | FFTW_EXHAUSTIVE)) | FFTW_ESTIMATE;
    fftw_plan plan = library_plan(fftw, &p, at);
    if (!plan)
        return false;
    CALL(fftw, execute)(plan);
    CALL(fftw, destroy_plan)(plan);
    return true;
}

static void run_fftw_on_packed_copy(library fftw, const problem *p, const blocks *b) {
    const size_t size = b->real_size;
    char *in = malloc((b->in.count + b->out.count + 1) * size);
    CHECK(in);
    char *out = in + b->in.count * size;
    for (size_t i = 0; i < b->in.count; i++)
        memcpy(in + i * size, b->original + b->in.at[i] * size, size);
    CHECK(run_fftw(fftw, problem_packed(p), (arrays){.in_re = in, .out_re = out}));
    for (size_t i = 0; i < b->out.count; i++)
        memcpy(b->expected + b->out.at[i] * size, out + i * size, size);
    free(in);
}

/* FFTW 3.3.10 overflows its stack in planning some problems that have several dimensions and a
 * negative stride, or that move data in place; and it gets some of the latter wrong. */
static bool fftw_is_reliable(const problem *p) {
    const int count = p->rank + p->loop_rank;
    for (int d = 0; d < count; d++) {
        const ptrdiff_t in = side_step(p, INPUT, d), out = side_step(p, OUTPUT, d);
        const bool packs_pairs = d == p->rank - 1 && ((p->kind == R2C && in == 1 && out == 2) ||
                                                      (p->kind == C2R && in == 2 && out == 1));
        if ((count > 1 && (in < 0 || out < 0)) || (p->in_place && in != out && !packs_pairs))
            return false;
    }
    return true;
}

static const char *compare(const problem *p, const blocks *b) {
    uint8_t *marks = calloc(p->block_reals, 1);
    CHECK(marks);
    for (size_t i = 0; i < b->in.count; i++)
        marks[b->in.at[i]] |= IS_INPUT;
    for (size_t i = 0; i < b->out.count; i++)
        marks[b->out.at[i]] |= IS_OUTPUT;
    const bool keeps_input = !problem_may_destroy_input(p);
    const char *fault = NULL;
    double error = 0, norm = 0, outputs = 0, points = 1;
    for (ptrdiff_t i = 0; i < p->block_reals; i++) {
        const double actual = value_at(p, b->actual, i), expected = value_at(p, b->expected, i);
        if (marks[i] & IS_OUTPUT) {
            error += (actual - expected) * (actual - expected);
            norm += expected * expected;
            outputs++;
        } else if (actual != value_at(p, b->original, i) && (keeps_input || !marks[i])) {
            fault = marks[i] ? "the input changed" : "memory outside the arrays changed";
        }
    }
    free(marks);
    for (int d = 0; d < p->rank; d++)
        points *= (double)p->dims[d].n;
    const double bound =
        TOLERANCE * (p->single ? FLT_EPSILON : DBL_EPSILON) * sqrt(fmax(2, log2(points)));
    /* Where a few outputs cancel by chance, the error is still of the size of the inputs'. */
    return error <= bound * bound * fmax(norm, outputs / 3) ? fault : "the outputs differ";
}

static const char *find_fault(library gyre, library fftw, const problem *p, const blocks *b,
                              int *compared) {
    /* Gyre also plans some problems that FFTW does not. */
    if (!fftw_is_reliable(p) || !run_fftw(fftw, *p, arrays_in(p, b, b->expected)))
        run_fftw_on_packed_copy(fftw, p, b);
    char *planned = p->new_arrays ? b->spare : b->actual;
    fftw_plan plan = library_plan(gyre, p, arrays_in(p, b, planned));
    if (!plan)
        return run_fftw(fftw, *p, arrays_in(p, b, planned)) ? "only FFTW has a plan" : NULL;
    const bool planner_wrote = memcmp(planned, b->original, b->bytes) != 0;
    if (p->new_arrays)
        library_execute_on(gyre, p, plan, arrays_in(p, b, b->actual));
    else
        CALL(gyre, execute)(plan);
    CALL(gyre, destroy_plan)(plan);
    if (planner_wrote)
        return "planning changed the arrays";
    if (memcmp(b->spare, b->original, b->bytes) != 0)
        return "a run on new arrays changed the old ones";
    ++*compared;
    return compare(p, b);
}

int main(int argc, char **argv) {
    CHECK(argc == 6);
    library gyre[2], fftw[2];
    for (int single = 0; single < 2; single++) {
        gyre[single] = library_open(argv[1], single);
        fftw[single] = library_open(argv[2], single);
        CHECK(library_uses_gyre(gyre[single]) && !library_uses_gyre(fftw[single]));
        CHECK(library_symbol(gyre[single], "execute") != library_symbol(fftw[single], "execute"));
        printf("%s against %s\n", (const char *)library_symbol(gyre[single], "version"),
               (const char *)library_symbol(fftw[single], "version"));
    }
    planner which = GURU64;
    while (strcmp(argv[3], planner_names[which]) != 0)
        CHECK(++which < PLANNER_COUNT);
    const int first = (int)strtol(argv[4], NULL, 10), count = (int)strtol(argv[5], NULL, 10);

    int done = 0, compared = 0, failures = 0;
    for (; done < count && failures < MAX_FAILURES; done++) {
        const problem p = generate_problem(which, first + done);
        const blocks b = make_blocks(&p);
        const char *fault = find_fault(gyre[p.single], fftw[p.single], &p, &b, &compared);
        if (fault) {
            printf("problem %d: %s\n", first + done, fault);
            problem_print(&p);
            failures++;
        }
        free_blocks(&b);
    }
    printf("%d problems, %d compared, %d failed\n", done, compared, failures);
    return failures || !compared;
}
