/* Loads a library with FFTW's interface, and plans through the guru calls of FFTW's manual. */
#include "fftw_library.h"

#include <dlfcn.h>
#include <err.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "symbols.h"

enum { FFTW_FORWARD = -1, FFTW_MEASURE = 0, FFTW_ESTIMATE = 1 << 6 };

/* The values of fftw_r2r_kind. */
static const int fftw_r2r_kinds[] = {[GYRE_TO_HALFCOMPLEX] = 0, [GYRE_FROM_HALFCOMPLEX] = 1,
                                     [GYRE_HARTLEY] = 2,        [GYRE_DCT1] = 3,
                                     [GYRE_DCT3] = 4,           [GYRE_DCT2] = 5,
                                     [GYRE_DCT4] = 6,           [GYRE_DST1] = 7,
                                     [GYRE_DST3] = 8,           [GYRE_DST2] = 9,
                                     [GYRE_DST4] = 10};
static const char *const prefixes[] = {[GYRE_F32] = "fftwf_", [GYRE_F64] = "fftw_"};
static const char *const planner_names[] = {"dft", "dft_r2c", "dft_c2r", "r2r"};

typedef struct iodim {
    ptrdiff_t n, in_stride, out_stride;
} iodim;

typedef void (*any_function)(void);
#define DIMENSIONS int, const iodim *, int, const iodim *
typedef void *(*complex_planner)(DIMENSIONS, void *, void *, int, unsigned);
typedef void *(*real_planner)(DIMENSIONS, void *, void *, unsigned);
typedef void *(*split_complex_planner)(DIMENSIONS, void *, void *, void *, void *, unsigned);
typedef void *(*split_real_planner)(DIMENSIONS, void *, void *, void *, unsigned);
typedef void *(*r2r_planner)(DIMENSIONS, void *, void *, const int *, unsigned);

/* Of one precision. A library's `functions` are two of these. */
typedef struct fftw_functions {
    void *handle;
    const char *prefix;
    any_function planners[2][COUNT_OF(planner_names)]; /* by split, then kind; some may be NULL */
    void (*execute)(void *plan);
    void (*destroy_plan)(void *plan);
    void (*plan_with_nthreads)(int threads); /* NULL unless threads were started */
    char wisdom_path[PATH_MAX];              /* empty: none is kept */
} fftw_functions;

typedef struct bound_plan {
    const fftw_functions *from;
    void *plan;
} bound_plan;

static iodim to_iodim(gyre_dim dim) {
    return (iodim){dim.n, dim.in_stride, dim.out_stride};
}

static void *call_planner(any_function planner, const arrays *data, unsigned flags) {
    const gyre_problem *problem = &data->problem;
    origins at = origins_of(data);
    int rank = problem->rank;
    int loop_rank = problem->loop_rank;
    iodim dims[GYRE_MAX_RANK] = {0};
    iodim loops[GYRE_MAX_RANK] = {0};
    int kinds[GYRE_MAX_RANK] = {0};
    for (int d = 0; d < rank; d++) {
        dims[d] = to_iodim(problem->dims[d]);
        kinds[d] = fftw_r2r_kinds[problem->r2r_kinds[d]];
    }
    for (int d = 0; d < loop_rank; d++)
        loops[d] = to_iodim(problem->loops[d]);

    if (problem->kind == GYRE_R2R)
        return ((r2r_planner)planner)(rank, dims, loop_rank, loops, at.in, at.out, kinds, flags);
    if (problem->kind == GYRE_C2C && data->split)
        return ((split_complex_planner)planner)(rank, dims, loop_rank, loops, at.in, at.in_imag,
                                                at.out, at.out_imag, flags);
    if (problem->kind == GYRE_C2C)
        return ((complex_planner)planner)(rank, dims, loop_rank, loops, at.in, at.out, FFTW_FORWARD,
                                          flags);
    if (!data->split)
        return ((real_planner)planner)(rank, dims, loop_rank, loops, at.in, at.out, flags);
    if (problem->kind == GYRE_R2C)
        return ((split_real_planner)planner)(rank, dims, loop_rank, loops, at.in, at.out,
                                             at.out_imag, flags);
    return ((split_real_planner)planner)(rank, dims, loop_rank, loops, at.in, at.in_imag, at.out,
                                         flags);
}

static void run(void *state, int64_t calls) {
    const bound_plan bound = *(bound_plan *)state;
    for (int64_t i = 0; i < calls; i++)
        bound.from->execute(bound.plan);
}

static void destroy(void *state) {
    bound_plan *bound = state;
    bound->from->destroy_plan(bound->plan);
    free(bound);
}

static runner plan_case(const void *functions, const arrays *data, const bench_options *options,
                        int threads) {
    const fftw_functions *from = (const fftw_functions *)functions + data->problem.precision;
    if (options->threads > 1)
        from->plan_with_nthreads(threads);
    any_function planner = from->planners[data->split][data->problem.kind];
    /* FFTW 3.3.10 crashes on some problems with negative strides. */
    if (!planner || data->in.step < 0 || data->out.step < 0)
        return (runner){0};
    void *plan = call_planner(planner, data, options->once ? FFTW_ESTIMATE : FFTW_MEASURE);
    if (!plan)
        return (runner){0};
    bound_plan *bound = resize_array(NULL, 1, sizeof *bound);
    *bound = (bound_plan){.from = from, .plan = plan};
    return (runner){.state = bound, .run = run, .destroy = destroy};
}

/* RTLD_NOW binds FFTW's calls to itself before MKL, on first use, makes the same names global.
 * A separate threads library finds its FFTW by soname, which builds share, so each such pair gets
 * a link namespace of its own. Returns NULL, with the reason in dlerror(), on failure. */
static void *open_file(const char *path, const char *prefix, int threads) {
    void *plain = dlopen(path, RTLD_NOW);
    const char *suffix = strstr(basename(path), ".so");
    if (!plain || threads == 1 || !suffix || find_symbol(plain, "%sinit_threads", prefix))
        return plain;
    char threads_path[PATH_MAX];
    snprintf(threads_path, sizeof threads_path, "%.*s_threads%s", (int)(suffix - path), path,
             suffix);
    void *isolated = dlmopen(LM_ID_NEWLM, path, RTLD_NOW);
    Lmid_t space = 0;
    if (!isolated || dlinfo(isolated, RTLD_DI_LMID, &space) != 0)
        return NULL;
    return dlmopen(space, threads_path, RTLD_NOW);
}

static fftw_functions find_functions(void *handle, const char *prefix) {
    fftw_functions found = {.handle = handle, .prefix = prefix};
    NEED_FUNCTION(found.execute, handle, "%sexecute", prefix);
    NEED_FUNCTION(found.destroy_plan, handle, "%sdestroy_plan", prefix);
    for (int split = 0; split < 2; split++)
        for (size_t kind = 0; kind < COUNT_OF(planner_names); kind++)
            FIND_FUNCTION(found.planners[split][kind], handle, "%splan_guru64_%s%s", prefix,
                          split ? "split_" : "", planner_names[kind]);
    return found;
}

bool load_fftw(library *loaded, const char *f64_path, const char *f32_path, int threads) {
    void *f32 = open_file(f32_path, prefixes[GYRE_F32], threads);
    void *f64 = f32 ? open_file(f64_path, prefixes[GYRE_F64], threads) : NULL;
    if (!f64)
        return false;
    fftw_functions *both = resize_array(NULL, 2, sizeof *both);
    both[GYRE_F32] = find_functions(f32, prefixes[GYRE_F32]);
    both[GYRE_F64] = find_functions(f64, prefixes[GYRE_F64]);
    Dl_info info = {.dli_fname = ""};
    dladdr(find_symbol(f64, "fftw_execute"), &info);
    *loaded = (library){
        .path = info.dli_fname, .functions = both, .plan = plan_case, .threads_tiny_cases = true};
    return true;
}

static void import_wisdom(const fftw_functions *to) {
    if (!*to->wisdom_path || access(to->wisdom_path, F_OK) != 0)
        return;
    int (*import_file)(const char *path);
    NEED_FUNCTION(import_file, to->handle, "%simport_wisdom_from_filename", to->prefix);
    if (!import_file(to->wisdom_path))
        errx(EXIT_FAILURE, "%s is damaged or from another build", to->wisdom_path);
}

static void note_character(char character, void *seen) {
    (void)character;
    *(bool *)seen = true;
}

/* MKL exports the calls for wisdom, but they do nothing. */
static bool has_wisdom(const fftw_functions *from) {
    bool seen = false;
    void (*export_to_callback)(void (*)(char, void *), void *);
    FIND_FUNCTION(export_to_callback, from->handle, "%sexport_wisdom", from->prefix);
    if (export_to_callback)
        export_to_callback(note_character, &seen);
    return seen;
}

static void start_threads(fftw_functions *from) {
    int (*init_threads)(void);
    NEED_FUNCTION(init_threads, from->handle, "%sinit_threads", from->prefix);
    NEED_FUNCTION(from->plan_with_nthreads, from->handle, "%splan_with_nthreads", from->prefix);
    if (!init_threads())
        errx(EXIT_FAILURE, "a peer's %sinit_threads failed", from->prefix);
}

void start_fftw(const library *loaded, const char *name, const bench_options *options) {
    fftw_functions *both = loaded->functions;
    for (fftw_functions *from = both; from < both + 2; from++) {
        if (options->threads > 1)
            start_threads(from);
        if (options->wisdom_folder && has_wisdom(from))
            snprintf(from->wisdom_path, sizeof from->wisdom_path, "%s/%s-%s%d.wisdom",
                     options->wisdom_folder, name, from->prefix, options->threads);
        import_wisdom(from);
    }
}

/* Merges and renames, so that runs side by side keep each other's plans. */
static void export_wisdom(const fftw_functions *from) {
    if (!*from->wisdom_path)
        return;
    import_wisdom(from);
    int (*export_file)(const char *path);
    NEED_FUNCTION(export_file, from->handle, "%sexport_wisdom_to_filename", from->prefix);
    char draft[PATH_MAX + 16];
    snprintf(draft, sizeof draft, "%s.%d", from->wisdom_path, (int)getpid());
    if (!export_file(draft) || rename(draft, from->wisdom_path) != 0)
        err(EXIT_FAILURE, "cannot write %s", from->wisdom_path);
}

void save_fftw_wisdom(const library *loaded) {
    const fftw_functions *both = loaded->functions;
    export_wisdom(&both[GYRE_F32]);
    export_wisdom(&both[GYRE_F64]);
}
