/* Draws a problem: its kind, flags and shape, then its strides, then the places of its arrays. */
#include "generate.h"

#include <stdint.h>
#include <stdlib.h>

#include "support/check.h"

/* Reals kept free around each array, where a stray store would show. */
enum { MARGIN = 32 };

static unsigned short state[3];

double generate_value(void) {
    return 2 * erand48(state) - 1;
}

static int between(int low, int high) {
    return low + (int)(erand48(state) * (high - low + 1));
}

static bool one_in(int n) {
    return between(1, n) == 1;
}

#define PICK(array) (array)[between(0, COUNT(array) - 1)]

static bool is_guru(const problem *p) {
    return p->planner == GURU64 || p->planner == GURU;
}

static bool is_half_complex(const problem *p) {
    return p->kind == R2C || p->kind == C2R;
}

static void shuffle(int *items, int count) {
    for (int i = 1; i < count; i++) {
        int j = between(0, i), item = items[i];
        items[i] = items[j];
        items[j] = item;
    }
}

static unsigned draw_flags(void) {
    static const unsigned efforts[] = {FFTW_ESTIMATE, FFTW_MEASURE};
    static const unsigned timed[] = {FFTW_PATIENT, FFTW_EXHAUSTIVE};
    static const unsigned input_rules[] = {0, 0, FFTW_DESTROY_INPUT, FFTW_PRESERVE_INPUT,
                                           FFTW_DESTROY_INPUT | FFTW_PRESERVE_INPUT};
    static const unsigned hints[] = {0, 0, FFTW_UNALIGNED, FFTW_CONSERVE_MEMORY, FFTW_NO_SIMD};
    unsigned flags = one_in(100) ? PICK(timed) : PICK(efforts);
    flags |= PICK(input_rules);
    return flags | PICK(hints);
}

static void draw_ranks(problem *p) {
    static const int ranks[] = {0, 1, 1, 1, 1, 1, 2, 2, 2, 3, 3, 4, 5};
    static const int loop_ranks[] = {0, 0, 1, 1, 1, 2, 2, 3};
    p->rank = p->planner == BASIC_FIXED_RANK ? between(1, 3) : PICK(ranks);
    p->loop_rank = is_guru(p) ? PICK(loop_ranks) : p->planner == ADVANCED;
    /* More dimensions than one of Gyre's own plans has. */
    if (p->planner != BASIC_FIXED_RANK && one_in(60)) {
        int many = between(9, 11), few = between(0, 2);
        bool loops = is_guru(p) && one_in(2);
        p->rank = loops ? few : many;
        if (is_guru(p))
            p->loop_rank = loops ? many : few;
    }
}

static int draw_length(int limit) {
    static const int notable[] = {16,  17,  32,  49,  60,   64,   97,   100,  128,  211,  243,
                                  256, 257, 360, 512, 1000, 1009, 1024, 2310, 4096, 8191, 16384};
    int n = one_in(2) ? between(1, 16) : one_in(2) ? between(1, 200) : PICK(notable);
    return n <= limit ? n : between(limit > 1 ? 2 : 1, limit);
}

static void draw_shape(problem *p) {
    const int count = p->rank + p->loop_rank;
    int order[MAX_DIMS] = {0}, room = one_in(40) ? 1 << 15 : count > 8 ? 1 << 13 : 1 << 11;
    for (int d = 0; d < count; d++)
        order[d] = d;
    shuffle(order, count);
    for (int i = 0; i < count; i++) {
        const int d = order[i];
        int n = draw_length(room >> (count - 1 - i));
        room /= n;
        p->dims[d].n = n;
        do
            p->r2r[d] = (fftw_r2r_kind)between(FFTW_R2HC, FFTW_RODFT11);
        while (n == 1 && p->r2r[d] == FFTW_REDFT00);
    }
    if (p->loop_rank && one_in(100))
        p->dims[count - 1].n = 0;
}

/* Nests the dimensions without overlap: in row-major order or another, with gaps and reversals
 * unless `dense`. `innermost`, unless negative, gets the smallest stride. */
static void draw_strides(problem *p, side which, bool dense, int innermost) {
    const int count = p->rank + p->loop_rank;
    int order[MAX_DIMS] = {0};
    for (int i = 0; i < count; i++)
        order[i] = i < p->rank ? p->rank - 1 - i : count - 1 - (i - p->rank);
    if (dense || one_in(2))
        shuffle(order + (innermost >= 0), count - (innermost >= 0));
    const bool gaps = !dense && one_in(2), reversals = !dense && one_in(3);
    ptrdiff_t stride = gaps && innermost < 0 ? between(1, 3) : 1;
    for (int i = 0; i < count; i++) {
        const int d = order[i];
        *side_stride(p, which, d) = reversals && d != innermost && one_in(2) ? -stride : stride;
        ptrdiff_t length = side_length(p, which, d);
        stride = stride * (length ? length : 1) + (gaps ? between(0, 3) : 0);
    }
}

/* Lets the two sides of a real transform share their rows, the real ones padded. */
static void draw_padded_rows(problem *p) {
    const side complex = p->kind == R2C ? OUTPUT : INPUT, real = p->kind == R2C ? INPUT : OUTPUT;
    draw_strides(p, complex, false, p->rank - 1);
    for (int d = 0; d < p->rank + p->loop_rank; d++)
        *side_stride(p, real, d) = *side_stride(p, complex, d) * (d == p->rank - 1 ? 1 : 2);
}

static void draw_guru_strides(problem *p) {
    const int count = p->rank + p->loop_rank;
    if (p->in_place && one_in(3)) {
        const bool transposed = !one_in(4);
        draw_strides(p, INPUT, transposed, -1);
        draw_strides(p, OUTPUT, transposed, -1);
    } else if (p->in_place && is_half_complex(p)) {
        draw_padded_rows(p);
    } else if (p->in_place) {
        draw_strides(p, INPUT, false, -1);
        for (int d = 0; d < count; d++)
            p->dims[d].os = p->dims[d].is;
    } else {
        draw_strides(p, INPUT, false, -1);
        draw_strides(p, OUTPUT, false, -1);
        /* A repeated input, or overlapping frames. */
        if (count && !problem_may_destroy_input(p) && one_in(10))
            p->dims[count - 1].is = between(0, 2);
    }
}

/* Sets the strides that the side's embedding stands for, and returns the size of one array. */
static ptrdiff_t apply_embedding(problem *p, side which) {
    const embedding *e = which == INPUT ? &p->in.embedding : &p->out.embedding;
    ptrdiff_t stride = e->stride;
    for (int d = p->rank - 1; d >= 0; d--) {
        *side_stride(p, which, d) = stride;
        stride *= e->n[d];
    }
    return labs(stride);
}

/* The advanced planners' layouts. Those of the basic planners are the plainest of them. */
static void draw_embeddings(problem *p) {
    const bool advanced = p->planner == ADVANCED, interleaved = advanced && one_in(3);
    const int batch = advanced ? (int)p->dims[p->rank].n : 1;
    /* In place the sides mostly agree, and so draw the same choices. */
    const bool alike = p->in_place && !one_in(8);
    bool is_null = true;
    int stride = 1, gap = 0, padding[MAX_DIMS] = {0};
    for (side which = INPUT; which <= OUTPUT; which++) {
        if (advanced && (which == INPUT || !alike)) {
            is_null = one_in(3);
            gap = between(0, 2);
            stride = interleaved ? batch + gap + !batch : one_in(2) ? 1 : between(1, 3);
            stride *= one_in(8) ? -1 : 1;
            for (int d = 0; d < p->rank; d++)
                padding[d] = is_null || (p->rank > 5 && d > 1) ? 0 : between(0, 2);
        }
        embedding *e = which == INPUT ? &p->in.embedding : &p->out.embedding;
        *e = (embedding){.is_null = is_null, .stride = stride};
        for (int d = 0; d < p->rank; d++)
            e->n[d] = (int)side_length(p, which, d) + padding[d];
        const bool padded = p->in_place && is_half_complex(p) && !side_is_complex(p, which);
        if (padded && p->rank)
            e->n[p->rank - 1] = 2 * ((int)p->dims[p->rank - 1].n / 2 + 1 + padding[p->rank - 1]);
        const ptrdiff_t size = apply_embedding(p, which);
        if (advanced)
            *side_stride(p, which, p->rank) = interleaved ? 1 : size + gap * (padded ? 2 : 1);
    }
}

/* Widens [*low, *high] to the offsets, in reals, that the side reaches from its first element. */
static void reach(const problem *p, side which, ptrdiff_t *low, ptrdiff_t *high) {
    ptrdiff_t below = 0, above = 0;
    for (int d = 0; d < p->rank + p->loop_rank; d++) {
        ptrdiff_t length = side_length(p, which, d);
        ptrdiff_t last = length ? (length - 1) * side_step(p, which, d) : 0;
        *(last < 0 ? &below : &above) += last;
    }
    *low = below < *low ? below : *low;
    *high = above > *high ? above : *high;
}

/* Adds room for an array to the block, often at a poorly aligned address. */
static ptrdiff_t reserve(problem *p, side which) {
    ptrdiff_t low = 0, high = 0;
    reach(p, which, &low, &high);
    if (p->in_place)
        reach(p, which == INPUT ? OUTPUT : INPUT, &low, &high);
    ptrdiff_t first = (p->block_reals - low + MARGIN) / 16 * 16;
    first += one_in(2) ? between(0, 15) : 0;
    p->block_reals = first + high + MARGIN;
    return first;
}

/* The split planners also take interleaved arrays, with either part first. */
static void draw_places(problem *p) {
    const bool apart = p->split && !one_in(3);
    for (side which = INPUT; which <= OUTPUT; which++) {
        if (p->split && !apart && side_is_complex(p, which)) {
            for (int d = 0; d < p->rank + p->loop_rank; d++)
                *side_stride(p, which, d) *= 2;
        }
    }
    for (side which = INPUT; which <= OUTPUT; which++) {
        place *at = which == INPUT ? &p->in : &p->out;
        if (which == OUTPUT && p->in_place) {
            at->re = p->in.re;
            at->im = p->in.im;
            continue;
        }
        at->re = reserve(p, which);
        at->im = apart ? reserve(p, which) : at->re + 1;
        if (p->split && !(p->in_place && is_half_complex(p)) && one_in(2)) {
            const ptrdiff_t first = at->re;
            at->re = at->im;
            at->im = first;
        }
    }
}

problem generate_problem(planner which, int number) {
    static const transform_kind kinds[] = {C2C, C2C, R2C, R2C, C2R, C2R, R2R, R2R, R2R};
    /* Neighbouring seeds would give related streams. */
    const uint64_t seed = ((uint64_t)number * PLANNER_COUNT + which + 1) * 0x9e3779b97f4a7c15;
    for (int i = 0; i < COUNT(state); i++)
        state[i] = (unsigned short)((seed ^ seed >> 29) >> 16 * i);

    problem p = {.planner = which};
    p.kind = PICK(kinds);
    p.single = one_in(2);
    p.split = is_guru(&p) && p.kind != R2R && one_in(3);
    p.in_place = one_in(2);
    p.new_arrays = one_in(2);
    p.sign = one_in(2) ? FFTW_FORWARD : FFTW_BACKWARD;
    p.flags = draw_flags();
    draw_ranks(&p);
    draw_shape(&p);
    if (is_guru(&p))
        draw_guru_strides(&p);
    else
        draw_embeddings(&p);
    draw_places(&p);
    return p;
}
