/* Compiles to a CUBIN, or to PTX for a device that is newer than the compiler. */
#include "gpu/runtime/cuda_compiler.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "gpu/runtime/cuda_api.h"

enum { FIRST_TENSOR_SM = 80 }; /* with TF32 and f64 */

static const char CUBIN_OPTION[] = "--gpu-architecture=sm_";
static const char PTX_OPTION[] = "--gpu-architecture=compute_";

static struct { GY_NVRTC_FUNCTIONS(GY_FUNCTION_POINTER) } nvrtc;
static int major, minor;

static gyre_status check(const char *function, int code) {
    return code == 0 ? GYRE_OK
                     : gy_fail(GYRE_ERROR_DEVICE, "%s failed with %s", function,
                               nvrtc.nvrtcGetErrorString(code));
}

#define CALL(function, ...) check(#function, nvrtc.function(__VA_ARGS__))

static gyre_status adopt(void *library, int driver_major) {
    static const char *const names[] = {GY_NVRTC_FUNCTIONS(GY_FUNCTION_NAME) NULL};
    GY_TRY(gy_find_functions(library, "CUDA's compiler NVRTC", names, &nvrtc));
    GY_TRY(CALL(nvrtcVersion, &major, &minor));
    return major <= driver_major
               ? GYRE_OK
               : gy_fail(GYRE_ERROR_NO_DEVICE, "NVRTC %d.%d is too new for a driver of CUDA %d",
                         major, minor, driver_major);
}

gyre_status gy_nvrtc_open(int driver_major) {
    static const char *const files[] = {"libnvrtc.so", "libnvrtc.so.13", "libnvrtc.so.12",
                                        "libnvrtc.so.11.2", "/usr/local/cuda/lib64/libnvrtc.so"};
    bool found = false;
    for (size_t i = 0; i < sizeof files / sizeof files[0]; i++) {
        void *library = dlopen(files[i], RTLD_NOW | RTLD_LOCAL);
        if (library) {
            if (adopt(library, driver_major) == GYRE_OK) {
                return GYRE_OK;
            }
            found = true;
            dlclose(library);
        }
    }
    return found ? GYRE_ERROR_NO_DEVICE
                 : gy_fail(GYRE_ERROR_NO_DEVICE,
                           "CUDA's compiler NVRTC is missing: no libnvrtc.so of version 11.2 or "
                           "later is on the library path");
}

gyre_status gy_nvrtc_choose_target(gy_context *context, int sm) {
    int count = 0;
    GY_TRY(CALL(nvrtcGetNumSupportedArchs, &count));
    int *known = calloc((size_t)count, sizeof *known);
    if (!known) {
        return gy_out_of_memory("a device", (size_t)count * sizeof *known);
    }
    const gyre_status status = CALL(nvrtcGetSupportedArchs, known);
    int nearest = 0;
    for (int i = 0; i < count; i++) {
        nearest = known[i] <= sm && known[i] > nearest ? known[i] : nearest;
    }
    free(known);
    GY_TRY(status);
    if (nearest == 0) {
        return gy_fail(GYRE_ERROR_NO_DEVICE, "%s has sm_%d, which is too old for NVRTC %d.%d",
                       context->info.name, sm, major, minor);
    }
    context->limits.has_tensor_cores = nearest >= FIRST_TENSOR_SM;
    (void)snprintf(context->target, sizeof context->target, "%s%d",
                   nearest == sm ? CUBIN_OPTION : PTX_OPTION, nearest);
    gy_text_printf(&(gy_text){.data = context->identity, .capacity = sizeof context->identity},
                   "cuda %s; %s; NVRTC %d.%d", context->target, context->info.name, major, minor);
    return GYRE_OK;
}

static gyre_status report(const gy_context *context, void *program, int code) {
    size_t bytes = 0;
    nvrtc.nvrtcGetProgramLogSize(program, &bytes);
    char *log = calloc(1, bytes + 1);
    if (log) {
        nvrtc.nvrtcGetProgramLog(program, log);
    }
    const gyre_status status =
        gy_compile_failure(context, log && log[0] ? log : nvrtc.nvrtcGetErrorString(code));
    free(log);
    return status;
}

static gyre_status make_image(const gy_context *context, void *program, gy_binary *image) {
    const char *const options[] = {context->target};
    const int code = nvrtc.nvrtcCompileProgram(program, 1, options);
    if (code != 0) {
        return report(context, program, code);
    }
    const bool is_cubin = strncmp(context->target, CUBIN_OPTION, strlen(CUBIN_OPTION)) == 0;
    GY_TRY(is_cubin ? CALL(nvrtcGetCUBINSize, program, &image->bytes)
                    : CALL(nvrtcGetPTXSize, program, &image->bytes));
    image->data = malloc(image->bytes);
    if (!image->data) {
        return gy_out_of_memory("a kernel", image->bytes);
    }
    return is_cubin ? CALL(nvrtcGetCUBIN, program, image->data)
                    : CALL(nvrtcGetPTX, program, image->data);
}

gyre_status gy_nvrtc_compile(const gy_context *context, const char *source, gy_binary *image) {
    void *program = NULL;
    GY_TRY(CALL(nvrtcCreateProgram, &program, source, "gyre_kernel.cu", 0, NULL, NULL));
    const gyre_status status = make_image(context, program, image);
    nvrtc.nvrtcDestroyProgram(&program);
    return status;
}
