/* What FFTW's manual says about the arrays of a problem. */
#include "problem.h"

#include "support/check.h"

const char *const planner_names[PLANNER_COUNT] = {"guru64", "guru", "advanced", "basic",
                                                  "fixed_rank"};

bool side_is_complex(const problem *p, side which) {
    return p->kind == C2C || p->kind == (which == INPUT ? C2R : R2C);
}

ptrdiff_t side_length(const problem *p, side which, int dim) {
    bool halved = p->kind != C2C && side_is_complex(p, which) && dim == p->rank - 1;
    return halved ? p->dims[dim].n / 2 + 1 : p->dims[dim].n;
}

ptrdiff_t *side_stride(problem *p, side which, int dim) {
    return which == INPUT ? &p->dims[dim].is : &p->dims[dim].os;
}

ptrdiff_t side_step(const problem *p, side which, int dim) {
    ptrdiff_t stride = which == INPUT ? p->dims[dim].is : p->dims[dim].os;
    return side_is_complex(p, which) && !p->split ? 2 * stride : stride;
}

offsets side_offsets(const problem *p, side which) {
    const place *first = which == INPUT ? &p->in : &p->out;
    size_t total = 2;
    for (int d = 0; d < p->rank + p->loop_rank; d++)
        total *= side_length(p, which, d);
    offsets list = {side_is_complex(p, which) ? 2 : 1, calloc(total + 2, sizeof(ptrdiff_t))};
    CHECK(list.at);
    list.at[0] = first->re;
    list.at[1] = first->im;
    for (int d = p->rank + p->loop_rank - 1; d >= 0; d--) {
        const size_t inner = list.count;
        const ptrdiff_t step = side_step(p, which, d);
        list.count = total ? inner * side_length(p, which, d) : 0;
        for (size_t i = inner; i < list.count; i++)
            list.at[i] = list.at[i - inner] + step;
    }
    return list;
}

bool problem_may_destroy_input(const problem *p) {
    if (p->in_place)
        return true;
    if (p->flags & FFTW_PRESERVE_INPUT)
        return false;
    bool by_default = p->kind == C2R;
    for (int d = 0; p->kind == R2R && d < p->rank; d++)
        by_default |= p->r2r[d] == FFTW_HC2R;
    return by_default || p->flags & FFTW_DESTROY_INPUT;
}

problem problem_packed(const problem *p) {
    problem packed = *p;
    packed.planner = GURU64;
    packed.sign = p->split ? FFTW_FORWARD : p->sign;
    packed.split = packed.in_place = false;
    packed.flags = FFTW_ESTIMATE;
    for (side which = INPUT; which <= OUTPUT; which++) {
        ptrdiff_t stride = 1;
        for (int d = p->rank + p->loop_rank - 1; d >= 0; d--) {
            *side_stride(&packed, which, d) = stride;
            stride *= side_length(p, which, d);
        }
    }
    return packed;
}

void problem_print(const problem *p) {
    static const char *const kinds[] = {"c2c", "r2c", "c2r", "r2r"};
    printf("  %s %s %s%s%s%s, sign %d, flags %#x, input at %td and %td, output at %td and %td\n",
           planner_names[p->planner], kinds[p->kind], p->single ? "f32" : "f64",
           p->split ? ", split" : "", p->in_place ? ", in place" : "",
           p->new_arrays ? ", new arrays" : "", p->sign, p->flags, p->in.re, p->in.im, p->out.re,
           p->out.im);
    for (int d = 0; d < p->rank + p->loop_rank; d++) {
        printf("  %s n %td, is %td, os %td", d < p->rank ? "axis" : "loop", p->dims[d].n,
               p->dims[d].is, p->dims[d].os);
        if (p->kind == R2R && d < p->rank)
            printf(", r2r kind %d", p->r2r[d]);
        printf("\n");
    }
    fflush(stdout);
}
