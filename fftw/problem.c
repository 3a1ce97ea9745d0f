/* Builds problems from the planners' arguments, and converts between split and interleaved ones.
 * Stored wisdom holds hashes of the result, so the form of a problem must never change. */
#include "problem.h"

#include <math.h>

#include "r2r_kinds.h"

/* In elements. No array is larger, and below it no sum or product of strides overflows. */
static const double MAX_SPAN = 0x1p53;

problem problem_begin(gyre_kind kind, int sign, bool split) {
    const bool inverse = kind == GYRE_C2R || (kind == GYRE_C2C && sign != FFTW_FORWARD);
    return (problem){.kind = kind,
                     .direction = inverse ? GYRE_INVERSE : GYRE_FORWARD,
                     .split = split,
                     .energy = 1,
                     .elements = 1};
}

static void append(problem *p, gyre_dim dim, gyre_r2r_kind kind) {
    const double stride = fmax(fabs((double)dim.in_stride), fabs((double)dim.out_stride));
    p->elements *= (double)dim.n;
    p->invalid |= p->elements > (double)GYRE_MAX_ELEMENTS || stride * (double)dim.n > MAX_SPAN;
    if (!p->invalid) {
        p->r2r_kinds[p->count] = kind;
        p->dims[p->count++] = dim;
    }
}

void problem_add_dim(problem *p, gyre_dim dim, api_kind kind) {
    const bool is_r2r = p->kind == GYRE_R2R;
    if (dim.n < 1 ||
        (is_r2r && ((unsigned)kind > FFTW_RODFT11 || (kind == FFTW_REDFT00 && dim.n == 1)))) {
        p->invalid = true;
    } else if (dim.n > 1) {
        append(p, dim, is_r2r ? R2R_KINDS[kind].kind : 0);
    } else if (is_r2r) {
        p->energy *= R2R_KINDS[kind].energy_of_one;
    } else if (has_halved_dim(p->kind) && p->count == 0) {
        append(p, (gyre_dim){.n = 1}, 0);
    }
    p->rank = p->count;
}

void problem_add_loop(problem *p, gyre_dim loop, bool in_place) {
    const bool only_repeats = !in_place && loop.in_stride == 0 && loop.out_stride == 0;
    p->invalid |= loop.n < 0;
    p->empty |= loop.n == 0;
    if (loop.n > 1 && !only_repeats) {
        append(p, loop, 0);
    }
}

/* In reals; the pointers may be unrelated or NULL. */
static bool is_next(const real *first, const real *second) {
    return (uintptr_t)second - (uintptr_t)first == sizeof(real);
}

bool arrays_interleave(gyre_kind kind, arrays *a, gyre_direction *direction) {
    /* In place by way of an imaginary part, the interleaved arrays would only overlap. */
    if (is_in_place(a) && a->in != a->out) {
        return false;
    }
    if (kind == GYRE_C2C && is_next(a->in_imag, a->in) && is_next(a->out_imag, a->out)) {
        *a = (arrays){.in = a->in_imag, .out = a->out_imag};
        *direction = GYRE_INVERSE;
        return true;
    }
    if ((has_complex_input(kind) && !is_next(a->in, a->in_imag)) ||
        (has_complex_output(kind) && !is_next(a->out, a->out_imag))) {
        return false;
    }
    *a = (arrays){.in = a->in, .out = a->out};
    *direction = kind == GYRE_C2R ? GYRE_INVERSE : GYRE_FORWARD;
    return true;
}

void problem_interleave(problem *p, arrays *a) {
    const int in_reals = has_complex_input(p->kind) ? 2 : 1;
    const int out_reals = has_complex_output(p->kind) ? 2 : 1;
    for (int i = 0; i < p->count; i++) {
        if (p->dims[i].in_stride % in_reals != 0 || p->dims[i].out_stride % out_reals != 0) {
            return;
        }
    }
    if (arrays_interleave(p->kind, a, &p->direction)) {
        p->split = false;
        for (int i = 0; i < p->count; i++) {
            p->dims[i].in_stride /= in_reals;
            p->dims[i].out_stride /= out_reals;
        }
    }
}

problem problem_as_split(const problem *p) {
    problem split = *p;
    split.split = true;
    split.direction = p->kind == GYRE_C2C ? GYRE_FORWARD : p->direction;
    for (int i = 0; i < p->count && !p->split; i++) {
        split.dims[i].in_stride *= has_complex_input(p->kind) ? 2 : 1;
        split.dims[i].out_stride *= has_complex_output(p->kind) ? 2 : 1;
    }
    return split;
}

/* Split radix takes about 4 log2 n operations for each complex value. A large prime factor needs a
 * convolution, which is two transforms of up to twice the length. */
static double operations_per_value(int64_t n) {
    enum { LARGEST_BUTTERFLY = 13, CONVOLUTION_FACTOR = 3 };
    int64_t rough = n;
    for (int factor = 2; factor <= LARGEST_BUTTERFLY; factor++) {
        while (rough % factor == 0) {
            rough /= factor;
        }
    }
    return 4 * (log2((double)n) + (CONVOLUTION_FACTOR - 1) * log2((double)rough));
}

double problem_operations(const problem *p) {
    double per_value = 0;
    for (int i = 0; i < p->rank && !p->empty; i++) {
        per_value += operations_per_value(p->dims[i].n);
    }
    return round(per_value * p->elements * (p->kind == GYRE_C2C ? 1 : 0.5));
}
