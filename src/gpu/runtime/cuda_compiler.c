/* Chooses among the copies of NVRTC, and compiles to a CUBIN, or to PTX for a card that is newer
 * than them all. */
#include "gpu/runtime/cuda_compiler.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"

enum {
    FIRST_TENSOR_SM = 80, /* with TF32 and f64 */
    ANY_SM = 0,
    MAX_ARCHITECTURES = 256
};

static const char CUBIN_OPTION[] = "--gpu-architecture=sm_";
static const char PTX_OPTION[] = "--gpu-architecture=compute_";

static gyre_status find_functions(void *library, gy_nvrtc *nvrtc) {
    static const char *const names[] = {GY_NVRTC_FUNCTIONS(GY_FUNCTION_NAME) NULL};
    return gy_find_functions(library, "CUDA's compiler NVRTC", names, nvrtc);
}

gyre_status gy_nvrtc_functions(const gy_context *context, gy_nvrtc *nvrtc) {
    return find_functions(context->compiler, nvrtc);
}

/* ---- Choosing ---- */

typedef struct version {
    int major, minor;
} version;

typedef struct candidate {
    void *library;
    version version;
    int sm; /* the nearest to the card's that it knows, and no later */
} candidate;

typedef struct search {
    int sm;
    version driver;
    candidate best;
    char refusal[GY_MESSAGE_BYTES]; /* why the first copy cannot serve */
} search;

static int nearest_sm(const gy_nvrtc *nvrtc, int sm) {
    int count = 0;
    int known[MAX_ARCHITECTURES];
    if (nvrtc->nvrtcGetNumSupportedArchs(&count) != 0 || count > MAX_ARCHITECTURES ||
        nvrtc->nvrtcGetSupportedArchs(known) != 0) {
        return 0;
    }
    int nearest = 0;
    for (int i = 0; i < count; i++) {
        nearest = known[i] <= sm && known[i] > nearest ? known[i] : nearest;
    }
    return nearest;
}

/* A driver loads a CUBIN from any compiler of its major version, but no PTX from a later one. */
static const char *obstacle(const search *wanted, const candidate *copy) {
    if (copy->version.major > wanted->driver.major) {
        return "is too new for the driver";
    }
    if (copy->sm == wanted->sm) {
        return NULL;
    }
    if (copy->sm == 0) {
        return "is too new for the card";
    }
    return copy->version.major == wanted->driver.major && copy->version.minor > wanted->driver.minor
               ? "does not know the card, and its PTX is too new for the driver"
               : NULL;
}

static bool consider(void *library, void *argument) {
    search *wanted = argument;
    gy_nvrtc nvrtc;
    candidate copy = {.library = library};
    if (find_functions(library, &nvrtc) != GYRE_OK ||
        nvrtc.nvrtcVersion(&copy.version.major, &copy.version.minor) != 0) {
        return false;
    }
    copy.sm = nearest_sm(&nvrtc, wanted->sm);
    const char *reason = obstacle(wanted, &copy);
    if (reason && !wanted->refusal[0]) {
        (void)snprintf(wanted->refusal, sizeof wanted->refusal, "NVRTC %d.%d %s",
                       copy.version.major, copy.version.minor, reason);
    }
    if (!reason && (!wanted->best.library || copy.sm > wanted->best.sm)) {
        wanted->best = copy;
    }
    return !reason && copy.sm == wanted->sm;
}

static gyre_status find_best(const char *purpose, int sm, int driver_version, candidate *best) {
    search wanted = {.sm = sm, .driver = {driver_version / 1000, driver_version % 1000 / 10}};
    gy_visit_nvrtc(consider, &wanted);
    *best = wanted.best;
    if (best->library) {
        return GYRE_OK;
    }
    if (wanted.refusal[0]) {
        return gy_fail(GYRE_ERROR_NO_DEVICE, "no NVRTC serves %s with a driver of CUDA %d.%d: %s",
                       purpose, wanted.driver.major, wanted.driver.minor, wanted.refusal);
    }
    return gy_fail(GYRE_ERROR_NO_DEVICE,
                   "CUDA's compiler NVRTC is missing: install version 11.2 or later, or set "
                   "GYRE_NVRTC to its file");
}

gyre_status gy_nvrtc_require(int driver_version) {
    candidate any;
    return find_best("this machine", ANY_SM, driver_version, &any);
}

gyre_status gy_nvrtc_choose(gy_context *context, int sm, int driver_version) {
    char card[GY_MESSAGE_BYTES];
    (void)snprintf(card, sizeof card, "%s (sm_%d)", context->info.name, sm);
    candidate best;
    GY_TRY(find_best(card, sm, driver_version, &best));
    gy_open_nvrtc_builtins(best.library, best.version.major, best.version.minor);
    context->compiler = best.library;
    context->limits.has_tensor_cores = best.sm >= FIRST_TENSOR_SM;
    (void)snprintf(context->target, sizeof context->target, "%s%d",
                   best.sm == sm ? CUBIN_OPTION : PTX_OPTION, best.sm);
    gy_text_printf(&(gy_text){.data = context->identity, .capacity = sizeof context->identity},
                   "cuda %s %s; %s; NVRTC %d.%d", GY_NVRTC_DIALECT, context->target,
                   context->info.name, best.version.major, best.version.minor);
    return GYRE_OK;
}

/* ---- Compiling ---- */

static gyre_status check(const gy_nvrtc *nvrtc, const char *function, int code) {
    return code == 0 ? GYRE_OK
                     : gy_fail(GYRE_ERROR_DEVICE, "%s failed with %s", function,
                               nvrtc->nvrtcGetErrorString(code));
}

#define CALL(nvrtc, function, ...) check(nvrtc, #function, (nvrtc)->function(__VA_ARGS__))

static gyre_status report(const gy_nvrtc *nvrtc, const gy_context *context, void *program,
                          int code) {
    size_t bytes = 0;
    nvrtc->nvrtcGetProgramLogSize(program, &bytes);
    char *log = calloc(1, bytes + 1);
    if (log) {
        nvrtc->nvrtcGetProgramLog(program, log);
    }
    const gyre_status status =
        gy_compile_failure(context, log && log[0] ? log : nvrtc->nvrtcGetErrorString(code));
    free(log);
    return status;
}

static gyre_status make_image(const gy_nvrtc *nvrtc, const gy_context *context, void *program,
                              gy_binary *image) {
    const char *const options[] = {context->target, GY_NVRTC_DIALECT};
    const int code =
        nvrtc->nvrtcCompileProgram(program, sizeof options / sizeof options[0], options);
    if (code != 0) {
        return report(nvrtc, context, program, code);
    }
    const bool is_cubin = strncmp(context->target, CUBIN_OPTION, strlen(CUBIN_OPTION)) == 0;
    GY_TRY(is_cubin ? CALL(nvrtc, nvrtcGetCUBINSize, program, &image->bytes)
                    : CALL(nvrtc, nvrtcGetPTXSize, program, &image->bytes));
    image->data = malloc(image->bytes);
    if (!image->data) {
        return gy_out_of_memory("a kernel", image->bytes);
    }
    return is_cubin ? CALL(nvrtc, nvrtcGetCUBIN, program, image->data)
                    : CALL(nvrtc, nvrtcGetPTX, program, image->data);
}

gyre_status gy_nvrtc_compile(const gy_context *context, const char *source, gy_binary *image) {
    gy_nvrtc nvrtc;
    void *program = NULL;
    GY_TRY(gy_nvrtc_functions(context, &nvrtc));
    GY_TRY(CALL(&nvrtc, nvrtcCreateProgram, &program, source, "gyre_kernel.cu", 0, NULL, NULL));
    const gyre_status status = make_image(&nvrtc, context, program, image);
    nvrtc.nvrtcDestroyProgram(&program);
    return status;
}
