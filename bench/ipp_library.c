/* Transforms rows with Intel IPP: ippsFFT for powers of two, and ippsDFT for other lengths. Its
 * "CCS" form of a real signal's spectrum is Gyre's. */
#include "ipp_library.h"

#include <dlfcn.h>
#include <err.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "symbols.h"

/* A status below 0 is an error, and one above is a warning. */
enum { IPP_FFT_NODIV_BY_ANY = 8, IPP_ALG_HINT_NONE = 0 };
enum { DFT, FFT, METHOD_COUNT };
enum { KIND_COUNT = GYRE_C2R + 1 };

typedef int (*ipp_transform)(const void *in, void *out, const void *spec, void *buffer);

/* `size` is the length for a DFT, and its logarithm for an FFT. */
typedef struct ipp_method {
    int (*get_size)(int size, int flag, int hint, int *spec_bytes, int *init_bytes,
                    int *buffer_bytes);
    int (*init_dft)(int size, int flag, int hint, void *spec, void *init_memory);
    int (*init_fft)(void **spec, int size, int flag, int hint, void *spec_memory,
                    void *init_memory);
    ipp_transform transform;
} ipp_method;

typedef struct ipp_functions {
    ipp_method methods[2][KIND_COUNT][METHOD_COUNT]; /* by precision first */
    void *(*allocate)(int bytes);
    void (*release)(void *memory);
} ipp_functions;

typedef struct bound_plan {
    const ipp_functions *from;
    ipp_transform transform;
    void *spec, *spec_memory, *buffer;
    char *in, *out;
    int64_t rows, in_row_bytes, out_row_bytes;
} bound_plan;

static void require_ipp(int status) {
    if (status < 0)
        errx(EXIT_FAILURE, "IPP failed with the status %d", status);
}

static void run_one_row(void *state, int64_t calls) {
    const bound_plan p = *(bound_plan *)state;
    int status = 0;
    for (int64_t i = 0; i < calls && status >= 0; i++)
        status = p.transform(p.in, p.out, p.spec, p.buffer);
    require_ipp(status);
}

static void run_rows(void *state, int64_t calls) {
    const bound_plan p = *(bound_plan *)state;
    int status = 0;
    for (int64_t i = 0; i < calls; i++)
        for (int64_t row = 0; row < p.rows && status >= 0; row++)
            status = p.transform(p.in + row * p.in_row_bytes, p.out + row * p.out_row_bytes, p.spec,
                                 p.buffer);
    require_ipp(status);
}

static void destroy(void *state) {
    bound_plan *bound = state;
    bound->from->release(bound->spec_memory);
    bound->from->release(bound->buffer);
    free(bound);
}

static void *allocate(const ipp_functions *from, int bytes) {
    void *memory = bytes > 0 ? from->allocate(bytes) : NULL;
    if (bytes > 0 && !memory)
        errx(EXIT_FAILURE, "cannot allocate %d bytes for IPP", bytes);
    return memory;
}

static bool serves(const arrays *data) {
    const gyre_problem *problem = &data->problem;
    return problem->kind != GYRE_R2R && problem->rank == 1 && problem->dims[0].n <= INT_MAX &&
           problem->dims[0].in_stride == 1 && problem->dims[0].out_stride == 1 && !data->split &&
           !data->in_place;
}

static runner plan_case(const void *functions, const arrays *data, const bench_options *options,
                        int threads) {
    (void)options;
    (void)threads;
    if (!serves(data))
        return (runner){0};
    const ipp_functions *from = functions;
    const gyre_problem *problem = &data->problem;
    int n = (int)problem->dims[0].n;
    bool is_fft = (n & (n - 1)) == 0;
    int size = is_fft ? __builtin_ctz((unsigned)n) : n;
    const ipp_method *method = &from->methods[problem->precision][problem->kind][is_fft];
    int spec_bytes = 0, init_bytes = 0, buffer_bytes = 0;
    if (method->get_size(size, IPP_FFT_NODIV_BY_ANY, IPP_ALG_HINT_NONE, &spec_bytes, &init_bytes,
                         &buffer_bytes) < 0)
        return (runner){0}; /* too long */

    bound_plan *bound = resize_array(NULL, 1, sizeof *bound);
    int64_t real_size = (int64_t)real_bytes(problem->precision);
    *bound = (bound_plan){.from = from,
                          .transform = method->transform,
                          .spec_memory = allocate(from, spec_bytes),
                          .buffer = allocate(from, buffer_bytes),
                          .in = data->in.real,
                          .out = data->out.real,
                          .rows = data->in.rows,
                          .in_row_bytes = data->in.row_pitch * real_size,
                          .out_row_bytes = data->out.row_pitch * real_size};
    void *init_memory = allocate(from, init_bytes);
    bound->spec = bound->spec_memory;
    require_ipp(is_fft ? method->init_fft(&bound->spec, size, IPP_FFT_NODIV_BY_ANY,
                                          IPP_ALG_HINT_NONE, bound->spec_memory, init_memory)
                       : method->init_dft(size, IPP_FFT_NODIV_BY_ANY, IPP_ALG_HINT_NONE,
                                          bound->spec_memory, init_memory));
    from->release(init_memory);
    return (runner){
        .state = bound, .run = bound->rows == 1 ? run_one_row : run_rows, .destroy = destroy};
}

static ipp_method find_method(void *handle, gyre_precision precision, gyre_kind kind, int method) {
    static const char *const transforms[KIND_COUNT] = {
        [GYRE_C2C] = "Fwd_CToC", [GYRE_R2C] = "Fwd_RToCCS", [GYRE_C2R] = "Inv_CCSToR"};
    const char *name = method == FFT ? "FFT" : "DFT";
    int bits = precision == GYRE_F32 ? 32 : 64;
    char domain = kind == GYRE_C2C ? 'C' : 'R';
    const char *type = kind == GYRE_C2C ? "fc" : "f";
    ipp_method found = {0};
    NEED_FUNCTION(found.get_size, handle, "ipps%sGetSize_%c_%d%s", name, domain, bits, type);
    NEED_FUNCTION(found.transform, handle, "ipps%s%s_%d%s", name, transforms[kind], bits, type);
    if (method == FFT)
        NEED_FUNCTION(found.init_fft, handle, "ippsFFTInit_%c_%d%s", domain, bits, type);
    else
        NEED_FUNCTION(found.init_dft, handle, "ippsDFTInit_%c_%d%s", domain, bits, type);
    return found;
}

/* The libraries have no search path, so the second finds the first only once that is loaded. */
library load_ipp(const char *core_path, const char *signal_path) {
    void *core = dlopen(core_path, RTLD_NOW);
    void *handle = core ? dlopen(signal_path, RTLD_NOW) : NULL;
    if (!handle)
        errx(EXIT_USAGE, "%s", dlerror());
    ipp_functions *found = resize_array(NULL, 1, sizeof *found);
    NEED_FUNCTION(found->allocate, core, "ippMalloc");
    NEED_FUNCTION(found->release, core, "ippFree");
    for (gyre_precision precision = GYRE_F32; precision <= GYRE_F64; precision++)
        for (gyre_kind kind = GYRE_C2C; kind <= GYRE_C2R; kind++)
            for (int method = 0; method < METHOD_COUNT; method++)
                found->methods[precision][kind][method] =
                    find_method(handle, precision, kind, method);
    return (library){.path = strdup(signal_path), .functions = found, .plan = plan_case};
}
