/* A stand-in for NVRTC, whose images are just the name of their format. */
#include <nvrtc.h>
#include <string.h>

#include "../check.h"
#include "mock.h"

bool mock_compiler_fails;

static const int ARCHITECTURES[] = {75, 80, 90};
static const char LOG[] = "gyre_kernel.cu(1): error: out of luck";
static bool made_cubin;

static nvrtcResult give_size(const char *text, size_t *size) {
    *size = strlen(text) + 1;
    return NVRTC_SUCCESS;
}

static nvrtcResult give(const char *text, char *room) {
    memcpy(room, text, strlen(text) + 1);
    return NVRTC_SUCCESS;
}

nvrtcResult nvrtcVersion(int *major, int *minor) {
    *major = 12;
    *minor = 4;
    return NVRTC_SUCCESS;
}

const char *nvrtcGetErrorString(nvrtcResult result) {
    return result == NVRTC_SUCCESS ? "NVRTC_SUCCESS" : "NVRTC_ERROR_COMPILATION";
}

nvrtcResult nvrtcGetNumSupportedArchs(int *numArchs) {
    *numArchs = COUNT(ARCHITECTURES);
    return NVRTC_SUCCESS;
}

nvrtcResult nvrtcGetSupportedArchs(int *supportedArchs) {
    memcpy(supportedArchs, ARCHITECTURES, sizeof ARCHITECTURES);
    return NVRTC_SUCCESS;
}

nvrtcResult nvrtcCreateProgram(nvrtcProgram *prog, const char *src, const char *name,
                               int numHeaders, const char *const *headers,
                               const char *const *includeNames) {
    CHECK(strstr(src, "__global__") && name && numHeaders == 0 && !headers && !includeNames);
    *prog = malloc(1);
    return NVRTC_SUCCESS;
}

nvrtcResult nvrtcCompileProgram(nvrtcProgram prog, int numOptions, const char *const *options) {
    CHECK(prog && numOptions == 2 && strcmp(options[1], "-std=c++17") == 0);
    made_cubin = strcmp(options[0], "--gpu-architecture=sm_90") == 0;
    CHECK(made_cubin || strcmp(options[0], "--gpu-architecture=compute_90") == 0);
    return mock_compiler_fails ? NVRTC_ERROR_COMPILATION : NVRTC_SUCCESS;
}

nvrtcResult nvrtcGetProgramLogSize(nvrtcProgram prog, size_t *logSizeRet) {
    CHECK(prog);
    return give_size(LOG, logSizeRet);
}

nvrtcResult nvrtcGetProgramLog(nvrtcProgram prog, char *log) {
    CHECK(prog);
    return give(LOG, log);
}

nvrtcResult nvrtcGetCUBINSize(nvrtcProgram prog, size_t *cubinSizeRet) {
    CHECK(prog && made_cubin);
    return give_size("cubin", cubinSizeRet);
}

nvrtcResult nvrtcGetCUBIN(nvrtcProgram prog, char *cubin) {
    CHECK(prog && made_cubin);
    return give("cubin", cubin);
}

nvrtcResult nvrtcGetPTXSize(nvrtcProgram prog, size_t *ptxSizeRet) {
    CHECK(prog);
    return give_size("ptx", ptxSizeRet);
}

nvrtcResult nvrtcGetPTX(nvrtcProgram prog, char *ptx) {
    CHECK(prog);
    return give("ptx", ptx);
}

nvrtcResult nvrtcDestroyProgram(nvrtcProgram *prog) {
    free(*prog);
    return NVRTC_SUCCESS;
}
