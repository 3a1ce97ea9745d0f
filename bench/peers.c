/* Loads the peers, and plans with them through the guru calls of FFTW's manual. */
#include "peers.h"

#include <dlfcn.h>
#include <err.h>
#include <errno.h>
#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FFTW_FORWARD = -1, FFTW_MEASURE = 0 };

/* The values of fftw_r2r_kind. */
static const int peer_r2r_kinds[] = {[GYRE_TO_HALFCOMPLEX] = 0, [GYRE_FROM_HALFCOMPLEX] = 1,
                                     [GYRE_HARTLEY] = 2,        [GYRE_DCT1] = 3,
                                     [GYRE_DCT3] = 4,           [GYRE_DCT2] = 5,
                                     [GYRE_DCT4] = 6,           [GYRE_DST1] = 7,
                                     [GYRE_DST3] = 8,           [GYRE_DST2] = 9,
                                     [GYRE_DST4] = 10};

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
typedef int (*wisdom_function)(const char *path);

/* One precision of one peer. */
typedef struct library {
    void *handle;
    const char *prefix;
    bool threaded;
    char wisdom_path[PATH_MAX]; /* empty: none is kept */
} library;

static struct {
    char name[24];
    library precisions[2];
} peers[MAX_PEERS];
static int loaded;

static any_function find(const library *from, const char *name) {
    char symbol[64];
    snprintf(symbol, sizeof symbol, "%s%s", from->prefix, name);
    union {
        void *address;
        any_function function;
    } found = {dlsym(from->handle, symbol)};
    return found.function;
}

static any_function need(const library *from, const char *name) {
    any_function function = find(from, name);
    if (!function)
        errx(EXIT_FAILURE, "%s", dlerror());
    return function;
}

/* RTLD_NOW binds FFTW's calls to itself before MKL, on first use, makes the same names global.
 * A separate threads library finds its FFTW by soname, which builds share, so each such pair gets
 * a link namespace of its own. Returns NULL, with the reason in dlerror(), on failure. */
static void *open_library(const char *path, const char *prefix, int threads) {
    library plain = {.handle = dlopen(path, RTLD_NOW), .prefix = prefix};
    const char *suffix = strstr(basename(path), ".so");
    if (!plain.handle || threads == 1 || !suffix || find(&plain, "init_threads"))
        return plain.handle;
    char threads_path[PATH_MAX];
    snprintf(threads_path, sizeof threads_path, "%.*s_threads%s", (int)(suffix - path), path,
             suffix);
    void *isolated = dlmopen(LM_ID_NEWLM, path, RTLD_NOW);
    Lmid_t space = 0;
    if (!isolated || dlinfo(isolated, RTLD_DI_LMID, &space) != 0)
        return NULL;
    return dlmopen(space, threads_path, RTLD_NOW);
}

static bool listed(const word_list *names, const char *name) {
    for (int i = 0; i < names->count; i++)
        if (strcmp(names->words[i], name) == 0)
            return true;
    return false;
}

static bool is_loaded(const char *name) {
    for (int p = 0; p < loaded; p++)
        if (strcmp(peers[p].name, name) == 0)
            return true;
    return false;
}

/* Returns false, with the reason in dlerror(), if a library does not load. */
static bool add_peer(const bench_options *options, const char *name, const char *f64_path,
                     const char *f32_path) {
    if (options->only_peers.count > 0 && !listed(&options->only_peers, name))
        return true;
    if (loaded == MAX_PEERS)
        errx(EXIT_USAGE, "the peer '%s' is past the limit of %d", name, MAX_PEERS);
    if (is_loaded(name))
        errx(EXIT_USAGE, "two peers are named '%s'", name);
    for (int precision = GYRE_F32; precision <= GYRE_F64; precision++) {
        library *target = &peers[loaded].precisions[precision];
        target->prefix = precision == GYRE_F32 ? "fftwf_" : "fftw_";
        target->handle = open_library(precision == GYRE_F32 ? f32_path : f64_path, target->prefix,
                                      options->threads);
        if (!target->handle)
            return false;
        need(target, "execute");
        if (options->wisdom_folder)
            snprintf(target->wisdom_path, sizeof target->wisdom_path, "%s/%s-%s%d.wisdom",
                     options->wisdom_folder, name, target->prefix, options->threads);
    }
    snprintf(peers[loaded].name, sizeof peers[loaded].name, "%s", name);
    loaded++;
    return true;
}

static void add_named_peer(const bench_options *options, const char *text) {
    char name[24];
    char paths[2][1024];
    if (sscanf(text, "%23[A-Za-z0-9_-]=%1023[^,],%1023[^,]", name, paths[0], paths[1]) != 3)
        errx(EXIT_USAGE, "--peer: '%s' is not NAME=F64LIB,F32LIB", text);
    if (!add_peer(options, name, paths[0], paths[1]))
        errx(EXIT_USAGE, "--peer %s: %s", name, dlerror());
}

static void add_built_peers(const bench_options *options, const char *folder) {
    char paths[2][PATH_MAX];
    snprintf(paths[0], PATH_MAX, "%s/fftw/lib/libfftw3.so.3", folder);
    snprintf(paths[1], PATH_MAX, "%s/fftw/lib/libfftw3f.so.3", folder);
    if (!add_peer(options, "fftw", paths[0], paths[1]))
        errx(EXIT_USAGE, "%s; run bench/build-peers.sh %s", dlerror(), folder);

    snprintf(paths[0], PATH_MAX, "%s/mkl/lib/libmkl_rt.so*", folder);
    glob_t matches;
    glob(paths[0], GLOB_NOCHECK, NULL, &matches);
    if (!add_peer(options, "mkl", matches.gl_pathv[0], matches.gl_pathv[0]))
        errx(EXIT_USAGE, "%s; run bench/build-peers.sh %s", dlerror(), folder);
    globfree(&matches);
}

static void import_wisdom(const library *target) {
    if (*target->wisdom_path && access(target->wisdom_path, F_OK) == 0 &&
        !((wisdom_function)need(target, "import_wisdom_from_filename"))(target->wisdom_path))
        errx(EXIT_FAILURE, "%s is damaged or from another build", target->wisdom_path);
}

static void note_character(char character, void *seen) {
    (void)character;
    *(bool *)seen = true;
}

/* MKL exports the calls for wisdom, but they do nothing. */
static bool has_wisdom(const library *target) {
    bool seen = false;
    any_function export_to_callback = find(target, "export_wisdom");
    if (export_to_callback)
        ((void (*)(void (*)(char, void *), void *))export_to_callback)(note_character, &seen);
    return seen;
}

static void start(library *target, int threads) {
    target->threaded = threads > 1;
    if (target->threaded && !((int (*)(void))need(target, "init_threads"))())
        errx(EXIT_FAILURE, "a peer's %sinit_threads failed", target->prefix);
    if (!has_wisdom(target))
        *target->wisdom_path = '\0';
    import_wisdom(target);
}

void load_peers(const bench_options *options) {
    setenv("MKL_THREADING_LAYER", options->threads > 1 ? "INTEL" : "SEQUENTIAL", 0);
    /* MKL's idle threads would spin for 200 ms, on cores that the next library needs. */
    setenv("KMP_BLOCKTIME", "1", 0);
    if (options->wisdom_folder && mkdir(options->wisdom_folder, 0777) != 0 && errno != EEXIST)
        err(EXIT_USAGE, "cannot create %s", options->wisdom_folder);

    /* First, since a bare soname would find another build that is already loaded. */
    if (!add_peer(options, "system", "libfftw3.so.3", "libfftw3f.so.3"))
        warnx("the system's FFTW is left out: %s", dlerror());
    for (int i = 0; i < options->peers.count; i++)
        add_named_peer(options, options->peers.words[i]);
    if (options->peers_folder && *options->peers_folder)
        add_built_peers(options, options->peers_folder);
    for (int i = 0; i < options->only_peers.count; i++)
        if (!is_loaded(options->only_peers.words[i]))
            errx(EXIT_USAGE, "--only: no peer is named '%s'", options->only_peers.words[i]);

    for (int p = 0; p < loaded; p++)
        for (int precision = GYRE_F32; precision <= GYRE_F64; precision++)
            start(&peers[p].precisions[precision], options->threads);
}

int peer_count(void) {
    return loaded;
}

const char *peer_name(int peer) {
    return peers[peer].name;
}

const char *peer_path(int peer) {
    Dl_info info = {.dli_fname = ""};
    dladdr(dlsym(peers[peer].precisions[GYRE_F64].handle, "fftw_execute"), &info);
    return info.dli_fname;
}

static iodim to_iodim(gyre_dim dim) {
    return (iodim){dim.n, dim.in_stride, dim.out_stride};
}

static void *call_planner(any_function planner, const arrays *data) {
    const gyre_problem *problem = &data->problem;
    const side *in = &data->in;
    const side *out = &data->out;
    int rank = problem->rank;
    int loops = problem->loop_rank;
    iodim loop = to_iodim(problem->loops[0]);
    iodim dims[GYRE_MAX_RANK] = {0};
    int kinds[GYRE_MAX_RANK] = {0};
    for (int d = 0; d < rank; d++) {
        dims[d] = to_iodim(problem->dims[d]);
        kinds[d] = peer_r2r_kinds[problem->r2r_kinds[d]];
    }

    if (problem->kind == GYRE_R2R)
        return ((r2r_planner)planner)(rank, dims, loops, &loop, in->real, out->real, kinds,
                                      FFTW_MEASURE);
    if (problem->kind == GYRE_C2C && data->split)
        return ((split_complex_planner)planner)(rank, dims, loops, &loop, in->real, in->imag,
                                                out->real, out->imag, FFTW_MEASURE);
    if (problem->kind == GYRE_C2C)
        return ((complex_planner)planner)(rank, dims, loops, &loop, in->real, out->real,
                                          FFTW_FORWARD, FFTW_MEASURE);
    if (!data->split)
        return ((real_planner)planner)(rank, dims, loops, &loop, in->real, out->real, FFTW_MEASURE);
    if (problem->kind == GYRE_R2C)
        return ((split_real_planner)planner)(rank, dims, loops, &loop, in->real, out->real,
                                             out->imag, FFTW_MEASURE);
    return ((split_real_planner)planner)(rank, dims, loops, &loop, in->real, in->imag, out->real,
                                         FFTW_MEASURE);
}

peer_plan plan_peer(int peer, const arrays *data, int threads) {
    static const char *const kinds[] = {"dft", "dft_r2c", "dft_c2r", "r2r"};
    const library *from = &peers[peer].precisions[data->problem.precision];
    if (from->threaded)
        ((void (*)(int))need(from, "plan_with_nthreads"))(threads);
    char name[40];
    snprintf(name, sizeof name, "plan_guru64_%s%s", data->split ? "split_" : "",
             kinds[data->problem.kind]);
    any_function planner = find(from, name);
    return (peer_plan){.handle = planner ? call_planner(planner, data) : NULL,
                       .execute = (void (*)(void *))need(from, "execute"),
                       .destroy = (void (*)(void *))need(from, "destroy_plan")};
}

/* Merges and renames, so that runs side by side keep each other's plans. */
static void export_wisdom(const library *from) {
    if (!*from->wisdom_path)
        return;
    import_wisdom(from);
    char draft[PATH_MAX + 16];
    snprintf(draft, sizeof draft, "%s.%d", from->wisdom_path, (int)getpid());
    if (!((wisdom_function)need(from, "export_wisdom_to_filename"))(draft) ||
        rename(draft, from->wisdom_path) != 0)
        err(EXIT_FAILURE, "cannot write %s", from->wisdom_path);
}

void save_wisdom(void) {
    for (int p = 0; p < loaded; p++)
        for (int precision = GYRE_F32; precision <= GYRE_F64; precision++)
            export_wisdom(&peers[p].precisions[precision]);
}
