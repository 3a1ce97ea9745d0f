/* Finds and loads the libraries that the command line asks for. */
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

#include "baseline.h"
#include "fftw_library.h"
#include "gyre_library.h"
#include "ipp_library.h"

static struct {
    char name[24];
    library loaded;
    bool has_fftw_interface;
} peers[MAX_PEERS];
static int count;
static library gyre;

static bool is_wanted(const bench_options *options, const char *name) {
    for (int i = 0; i < options->only_peers.count; i++)
        if (strcmp(options->only_peers.words[i], name) == 0)
            return true;
    return options->only_peers.count == 0;
}

static bool is_loaded(const char *name) {
    for (int p = 0; p < count; p++)
        if (strcmp(peers[p].name, name) == 0)
            return true;
    return false;
}

static void add_peer(const char *name, library loaded, bool has_fftw_interface) {
    if (count == MAX_PEERS)
        errx(EXIT_USAGE, "the peer '%s' is past the limit of %d", name, MAX_PEERS);
    if (is_loaded(name))
        errx(EXIT_USAGE, "two peers are named '%s'", name);
    snprintf(peers[count].name, sizeof peers[count].name, "%s", name);
    peers[count].loaded = loaded;
    peers[count++].has_fftw_interface = has_fftw_interface;
}

/* Returns false, with the reason in dlerror(), if a file does not load. */
static bool add_fftw_peer(const bench_options *options, const char *name, const char *f64_path,
                          const char *f32_path) {
    if (!is_wanted(options, name))
        return true;
    library loaded;
    if (!load_fftw(&loaded, f64_path, f32_path, options->threads))
        return false;
    add_peer(name, loaded, true);
    return true;
}

static void add_named_peer(const bench_options *options, const char *text) {
    char name[24];
    char paths[2][1024];
    if (sscanf(text, "%23[A-Za-z0-9_-]=%1023[^,],%1023[^,]", name, paths[0], paths[1]) != 3)
        errx(EXIT_USAGE, "--peer: '%s' is not NAME=F64LIB,F32LIB", text);
    if (!add_fftw_peer(options, name, paths[0], paths[1]))
        errx(EXIT_USAGE, "--peer %s: %s", name, dlerror());
}

typedef struct file_path {
    char text[PATH_MAX];
} file_path;

/* The first match, or the pattern itself for the loader to complain about. */
static file_path find_file(const char *folder, const char *pattern) {
    file_path path;
    snprintf(path.text, sizeof path.text, "%s/%s", folder, pattern);
    glob_t matches;
    if (glob(path.text, 0, NULL, &matches) == 0)
        snprintf(path.text, sizeof path.text, "%s", matches.gl_pathv[0]);
    globfree(&matches);
    return path;
}

static bool has_file(const char *folder, const char *pattern) {
    return access(find_file(folder, pattern).text, F_OK) == 0;
}

static void add_built_fftw_peer(const bench_options *options, const char *name,
                                const char *f64_pattern, const char *f32_pattern) {
    const char *folder = options->peers_folder;
    if (has_file(folder, name) && !add_fftw_peer(options, name, find_file(folder, f64_pattern).text,
                                                 find_file(folder, f32_pattern).text))
        errx(EXIT_USAGE, "%s; run bench/build-peers.sh %s %s", dlerror(), folder, name);
}

static void add_built_peers(const bench_options *options) {
    const char *folder = options->peers_folder;
    if (!has_file(folder, "fftw") && !has_file(folder, "mkl") && !has_file(folder, "ipp"))
        errx(EXIT_USAGE, "%s holds no peer; run bench/build-peers.sh %s", folder, folder);
    add_built_fftw_peer(options, "fftw", "fftw/lib/libfftw3.so.3", "fftw/lib/libfftw3f.so.3");
    add_built_fftw_peer(options, "mkl", "mkl/lib/libmkl_rt.so*", "mkl/lib/libmkl_rt.so*");
    if (has_file(folder, "ipp") && is_wanted(options, "ipp"))
        add_peer("ipp",
                 load_ipp(find_file(folder, "ipp/lib/libippcore.so*").text,
                          find_file(folder, "ipp/lib/libipps.so*").text),
                 false);
}

static void load_peers(const bench_options *options) {
    setenv("MKL_THREADING_LAYER", options->threads > 1 ? "INTEL" : "SEQUENTIAL", 0);
    /* MKL's idle threads would spin for 200 ms, on cores that the next library needs. */
    setenv("KMP_BLOCKTIME", "1", 0);
    if (options->baseline_path && is_wanted(options, "baseline"))
        add_peer("baseline", load_gyre(options->baseline_path), false);
    /* Before the others, since a bare soname would find a build that is already loaded. */
    if (!add_fftw_peer(options, "system", "libfftw3.so.3", "libfftw3f.so.3"))
        warnx("the system's FFTW is left out: %s", dlerror());
    for (int i = 0; i < options->peers.count; i++)
        add_named_peer(options, options->peers.words[i]);
    if (options->peers_folder && *options->peers_folder)
        add_built_peers(options);
    for (int i = 0; i < options->only_peers.count; i++)
        if (!is_loaded(options->only_peers.words[i]))
            errx(EXIT_USAGE, "--only: no peer is named '%s'", options->only_peers.words[i]);
}

void load_libraries(const bench_options *options) {
    if (options->wisdom_folder && mkdir(options->wisdom_folder, 0777) != 0 && errno != EEXIST)
        err(EXIT_USAGE, "cannot create %s", options->wisdom_folder);
    if (options->use_peers)
        load_peers(options);
    gyre = linked_gyre();
    const char *layer = options->layer_folder;
    if (layer && !load_fftw(&gyre, find_file(layer, "libfftw3.so.3").text,
                            find_file(layer, "libfftw3f.so.3").text, options->threads))
        errx(EXIT_USAGE, "--layer: %s", dlerror());

    if (layer)
        start_fftw(&gyre, "layer", options);
    for (int p = 0; p < count; p++)
        if (peers[p].has_fftw_interface)
            start_fftw(&peers[p].loaded, peers[p].name, options);
}

const library *timed_gyre(void) {
    return &gyre;
}

int peer_count(void) {
    return count;
}

const char *peer_name(int peer) {
    return peers[peer].name;
}

const library *peer_library(int peer) {
    return &peers[peer].loaded;
}

void save_wisdom(void) {
    for (int p = 0; p < count; p++)
        if (peers[p].has_fftw_interface)
            save_fftw_wisdom(&peers[p].loaded);
}
