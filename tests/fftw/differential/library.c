/* Opens an FFTW library, and hands a problem to the planner that it names. */
#include "library.h"

#include <dlfcn.h>
#include <limits.h>

#include "support/check.h"

/* Both sides have the same sonames and symbols. Opened by path and kept out of the global scope,
 * neither can stand in for the other, not even in the other's calls to itself. */
library library_open(const char *folder, bool single) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/libfftw3%s.so.3", folder, single ? "f" : "");
    library self = {dlopen(path, RTLD_NOW | RTLD_LOCAL), single};
    if (!self.handle)
        fprintf(stderr, "%s\n", dlerror());
    CHECK(self.handle);
    CHECK(!dlsym(RTLD_DEFAULT, single ? "fftwf_execute" : "fftw_execute"));
    return self;
}

bool library_uses_gyre(library self) {
    return dlsym(self.handle, "gyre_execute");
}

void *library_symbol(library self, const char *name) {
    char full_name[64];
    snprintf(full_name, sizeof full_name, "fftw%s_%s", self.single ? "f" : "", name);
    void *address = dlsym(self.handle, full_name);
    CHECK(address);
    return address;
}

/* The guru and guru64 planners take the same arguments but for the type of the dimensions. */
#define GURU_PLANNER(guru, iodim)                                                                  \
    static fftw_plan plan_##guru(library self, const problem *p, arrays at) {                      \
        iodim dims[MAX_DIMS];                                                                      \
        for (int d = 0; d < p->rank + p->loop_rank; d++)                                           \
            dims[d] = (iodim){(int)p->dims[d].n, (int)p->dims[d].is, (int)p->dims[d].os};          \
        const iodim *loops = dims + p->rank;                                                       \
        const int rank = p->rank, loop_rank = p->loop_rank;                                        \
        if (p->kind == R2R)                                                                        \
            return CALL(self, plan_##guru##_r2r)(rank, dims, loop_rank, loops, at.in_re,           \
                                                 at.out_re, p->r2r, p->flags);                     \
        if (p->kind == C2C && p->split)                                                            \
            return CALL(self, plan_##guru##_split_dft)(rank, dims, loop_rank, loops, at.in_re,     \
                                                       at.in_im, at.out_re, at.out_im, p->flags);  \
        if (p->kind == C2C)                                                                        \
            return CALL(self, plan_##guru##_dft)(rank, dims, loop_rank, loops, at.in_re,           \
                                                 at.out_re, p->sign, p->flags);                    \
        if (p->kind == R2C && p->split)                                                            \
            return CALL(self, plan_##guru##_split_dft_r2c)(rank, dims, loop_rank, loops, at.in_re, \
                                                           at.out_re, at.out_im, p->flags);        \
        if (p->kind == R2C)                                                                        \
            return CALL(self, plan_##guru##_dft_r2c)(rank, dims, loop_rank, loops, at.in_re,       \
                                                     at.out_re, p->flags);                         \
        if (p->split)                                                                              \
            return CALL(self, plan_##guru##_split_dft_c2r)(rank, dims, loop_rank, loops, at.in_re, \
                                                           at.in_im, at.out_re, p->flags);         \
        return CALL(self, plan_##guru##_dft_c2r)(rank, dims, loop_rank, loops, at.in_re,           \
                                                 at.out_re, p->flags);                             \
    }

GURU_PLANNER(guru, fftw_iodim)
GURU_PLANNER(guru64, fftw_iodim64)

static fftw_plan plan_many(library self, const problem *p, const int *n, void *in, void *out) {
    const fftw_iodim64 batch = p->dims[p->rank];
    const embedding *from = &p->in.embedding, *to = &p->out.embedding;
#define ARGUMENTS                                                                                  \
    p->rank, n, (int)batch.n, in, from->is_null ? NULL : from->n, from->stride, (int)batch.is,     \
        out, to->is_null ? NULL : to->n, to->stride, (int)batch.os
    switch (p->kind) {
    case C2C:
        return CALL(self, plan_many_dft)(ARGUMENTS, p->sign, p->flags);
    case R2C:
        return CALL(self, plan_many_dft_r2c)(ARGUMENTS, p->flags);
    case C2R:
        return CALL(self, plan_many_dft_c2r)(ARGUMENTS, p->flags);
    default:
        return CALL(self, plan_many_r2r)(ARGUMENTS, p->r2r, p->flags);
    }
#undef ARGUMENTS
}

static fftw_plan plan_basic(library self, const problem *p, const int *n, void *in, void *out) {
    const fftw_r2r_kind *kinds = p->r2r;
    const unsigned flags = p->flags;
    const int fixed_rank = p->planner == BASIC_FIXED_RANK ? p->rank : 0;
#define BY_RANK(name, ...)                                                                         \
    (fixed_rank == 1   ? CALL(self, name##_1d)(n[0], __VA_ARGS__)                                  \
     : fixed_rank == 2 ? CALL(self, name##_2d)(n[0], n[1], __VA_ARGS__)                            \
     : fixed_rank == 3 ? CALL(self, name##_3d)(n[0], n[1], n[2], __VA_ARGS__)                      \
                       : CALL(self, name)(p->rank, n, __VA_ARGS__))
    if (p->kind == C2C)
        return BY_RANK(plan_dft, in, out, p->sign, flags);
    if (p->kind == R2C)
        return BY_RANK(plan_dft_r2c, in, out, flags);
    if (p->kind == C2R)
        return BY_RANK(plan_dft_c2r, in, out, flags);
#undef BY_RANK
    switch (fixed_rank) {
    case 1:
        return CALL(self, plan_r2r_1d)(n[0], in, out, kinds[0], flags);
    case 2:
        return CALL(self, plan_r2r_2d)(n[0], n[1], in, out, kinds[0], kinds[1], flags);
    case 3:
        return CALL(self, plan_r2r_3d)(n[0], n[1], n[2], in, out, kinds[0], kinds[1], kinds[2],
                                       flags);
    default:
        return CALL(self, plan_r2r)(p->rank, n, in, out, kinds, flags);
    }
}

fftw_plan library_plan(library self, const problem *p, arrays at) {
    int n[MAX_DIMS] = {0};
    for (int d = 0; d < p->rank; d++)
        n[d] = (int)p->dims[d].n;
    switch (p->planner) {
    case GURU64:
        return plan_guru64(self, p, at);
    case GURU:
        return plan_guru(self, p, at);
    case ADVANCED:
        return plan_many(self, p, n, at.in_re, at.out_re);
    default:
        return plan_basic(self, p, n, at.in_re, at.out_re);
    }
}

void library_execute_on(library self, const problem *p, fftw_plan plan, arrays at) {
    if (p->kind == R2R)
        CALL(self, execute_r2r)(plan, at.in_re, at.out_re);
    else if (p->kind == C2C && p->split)
        CALL(self, execute_split_dft)(plan, at.in_re, at.in_im, at.out_re, at.out_im);
    else if (p->kind == C2C)
        CALL(self, execute_dft)(plan, at.in_re, at.out_re);
    else if (p->kind == R2C && p->split)
        CALL(self, execute_split_dft_r2c)(plan, at.in_re, at.out_re, at.out_im);
    else if (p->kind == R2C)
        CALL(self, execute_dft_r2c)(plan, at.in_re, at.out_re);
    else if (p->split)
        CALL(self, execute_split_dft_c2r)(plan, at.in_re, at.in_im, at.out_re);
    else
        CALL(self, execute_dft_c2r)(plan, at.in_re, at.out_re);
}
