/* The text of the kernels around cuFFT, and its compilation by NVRTC. */
#include "kernels.h"

#include <err.h>
#include <inttypes.h>
#include <nvrtc.h>
#include <stdio.h>
#include <stdlib.h>

#define NVRTC(call) require_nvrtc(call, #call)

static void require_nvrtc(nvrtcResult status, const char *call) {
    if (status != NVRTC_SUCCESS)
        errx(EXIT_FAILURE, "%s gave %s", call, nvrtcGetErrorString(status));
}

static const char common_text[] =
    "constexpr unsigned BINS = N / 2 + 1;\n"
    "#define KERNEL extern \"C\" __global__ void __launch_bounds__(GROUP_THREADS) step\n"
    "#define THREAD const size_t i = (size_t)blockIdx.x * GROUP_THREADS + threadIdx.x; \\\n"
    "    if (i >= THREADS) return\n"
    "__device__ inline float power(float2 z) { return z.x * z.x + z.y * z.y; }\n";

/* Powers are taken where they are summed, which spares them a trip through memory. */
static const char *const texts[] = {
    [WINDOW_FRAMES] = "KERNEL(const float4 *signal, const float4 *window, float4 *frames) {\n"
                      "    THREAD;\n"
                      "    const float4 x = signal[i / (N / 4) * (HOP / 4) + i % (N / 4)];\n"
                      "    const float4 w = window[i % (N / 4)];\n"
                      "    frames[i] = make_float4(x.x * w.x, x.y * w.y, x.z * w.z, x.w * w.w);\n"
                      "}\n",
    [BAND_POWERS] =
        "KERNEL(const float2 *bins, const float *table, float *bands) {\n"
        "    __shared__ float powers[FRAMES_PER_GROUP * BINS];\n"
        "    const size_t first = (size_t)blockIdx.x * FRAMES_PER_GROUP;\n"
        "    const size_t left = FRAMES - first;\n"
        "    const unsigned frames = left < FRAMES_PER_GROUP ? left : FRAMES_PER_GROUP;\n"
        "    for (unsigned k = threadIdx.x; k < frames * BINS; k += GROUP_THREADS)\n"
        "        powers[k] = power(bins[first * BINS + k]);\n"
        "    __syncthreads();\n"
        "    for (unsigned k = threadIdx.x; k < frames * BANDS; k += GROUP_THREADS) {\n"
        "        const float *column = table + k % BANDS;\n"
        "        const int start = k / BANDS * BINS + (int)column[0], width = column[BANDS];\n"
        "        float sum = 0;\n"
        "        for (int j = 0; j < width; j++)\n"
        "            sum += column[(2 + j) * BANDS] * powers[start + j];\n"
        "        bands[first * BANDS + k] = sum;\n"
        "    }\n"
        "}\n",
    [SUM_POWERS] = "KERNEL(const float2 *bins, const float *, float *sums) {\n"
                   "    THREAD;\n"
                   "    float sum = 0;\n"
                   "    #pragma unroll 8\n"
                   "    for (size_t k = i; k < (size_t)FRAMES * BINS; k += THREADS)\n"
                   "        sum += power(bins[k]);\n"
                   "    sums[i] = sum;\n"
                   "}\n",
    [SCALE_SUMS] = "KERNEL(const float *sums, const float *factors, float *means) {\n"
                   "    THREAD;\n"
                   "    float sum = 0;\n"
                   "    #pragma unroll 16\n"
                   "    for (unsigned part = 0; part < PARTS; part++)\n"
                   "        sum += sums[part * BINS + i];\n"
                   "    means[i] = sum * factors[i];\n"
                   "}\n",
    [MULTIPLY_BINS] =
        "KERNEL(const float2 *bins, const float2 *factors, float2 *products) {\n"
        "    THREAD;\n"
        "    const float2 x = bins[i], h = factors[i % BINS];\n"
        "    products[i] = make_float2(x.x * h.x - x.y * h.y, x.x * h.y + x.y * h.x);\n"
        "}\n",
    [KEEP_HOPS] = "KERNEL(const float4 *frames, const float *, float4 *signal) {\n"
                  "    THREAD;\n"
                  "    signal[i] = frames[i + (i / (HOP / 4) + 1) * ((N - HOP) / 4)];\n"
                  "}\n"};

static int64_t count_threads(kernel_kind kind, const job_sizes *sizes) {
    int64_t bins = sizes->n / 2 + 1;
    const int64_t threads[] = {[WINDOW_FRAMES] = sizes->frames * sizes->n / 4,
                               [BAND_POWERS] = (sizes->frames + FRAMES_PER_GROUP - 1) /
                                               FRAMES_PER_GROUP * GROUP_THREADS,
                               [SUM_POWERS] = sizes->parts * bins,
                               [SCALE_SUMS] = bins,
                               [MULTIPLY_BINS] = sizes->frames * bins,
                               [KEEP_HOPS] = sizes->frames * sizes->hop / 4};
    return threads[kind];
}

static int device_sm(void) {
    CUdevice device;
    int major, minor;
    DRIVER(cuCtxGetDevice(&device));
    DRIVER(cuDeviceGetAttribute(&major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, device));
    DRIVER(cuDeviceGetAttribute(&minor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, device));
    return 10 * major + minor;
}

/* The latest that NVRTC knows, up to `sm`. */
static int known_sm(int sm) {
    int count;
    NVRTC(nvrtcGetNumSupportedArchs(&count));
    int *ascending = resize_array(NULL, (size_t)count, sizeof *ascending);
    NVRTC(nvrtcGetSupportedArchs(ascending));
    int found = 0;
    for (int i = 0; i < count && ascending[i] <= sm; i++)
        found = ascending[i];
    free(ascending);
    return found;
}

static void compile(nvrtcProgram program, const char *option) {
    if (nvrtcCompileProgram(program, 1, &option) == NVRTC_SUCCESS)
        return;
    size_t bytes;
    NVRTC(nvrtcGetProgramLogSize(program, &bytes));
    char *log = resize_array(NULL, bytes, 1);
    NVRTC(nvrtcGetProgramLog(program, log));
    errx(EXIT_FAILURE, "NVRTC fails with %s:\n%s", option, log);
}

/* A CUBIN where NVRTC knows the card, since a driver refuses the PTX of a later toolkit. */
static CUmodule load_module(const char *source) {
    int sm = device_sm(), target = known_sm(sm);
    bool is_cubin = target == sm;
    char option[48];
    snprintf(option, sizeof option, "--gpu-architecture=%s_%d", is_cubin ? "sm" : "compute",
             target);
    nvrtcProgram program;
    NVRTC(nvrtcCreateProgram(&program, source, "step.cu", 0, NULL, NULL));
    compile(program, option);
    size_t bytes;
    NVRTC((is_cubin ? nvrtcGetCUBINSize : nvrtcGetPTXSize)(program, &bytes));
    char *image = resize_array(NULL, bytes, 1);
    NVRTC((is_cubin ? nvrtcGetCUBIN : nvrtcGetPTX)(program, image));
    NVRTC(nvrtcDestroyProgram(&program));
    CUmodule module;
    DRIVER(cuModuleLoadData(&module, image));
    free(image);
    return module;
}

kernel compile_kernel(kernel_kind kind, const job_sizes *sizes) {
    int64_t threads = count_threads(kind, sizes);
    char *source;
    if (asprintf(&source,
                 "constexpr size_t THREADS = %" PRId64 ", FRAMES = %" PRId64 ";\n"
                 "constexpr unsigned N = %" PRId64 ", HOP = %" PRId64 ", BANDS = %" PRId64
                 ", PARTS = %" PRId64 ", GROUP_THREADS = %d, FRAMES_PER_GROUP = %d;\n%s%s",
                 threads, sizes->frames, sizes->n, sizes->hop, sizes->bands, sizes->parts,
                 GROUP_THREADS, FRAMES_PER_GROUP, common_text, texts[kind]) < 0)
        err(EXIT_FAILURE, "cannot print a kernel");
    kernel made = {.module = load_module(source),
                   .groups = (unsigned)((threads + GROUP_THREADS - 1) / GROUP_THREADS)};
    free(source);
    DRIVER(cuModuleGetFunction(&made.function, made.module, "step"));
    return made;
}
