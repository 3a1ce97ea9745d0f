/* Compiles a spread of the CUDA kernels for the architecture named, and reads the compiler's
 * report: nothing may spill, and matrix kernels must use the tensor cores. */
#include <limits.h>

#include "gpu/runtime/cuda_compiler.h"
#include "offline.h"

enum { SM_OF_THE_FUTURE = 990 }; /* unknown to the compiler, so it gets PTX */

static const char *const spread[] = {
    /* one sweep, from the smallest to the largest */
    "c2c f32 2 99 rows", "c2c f32 16 99 rows", "c2c f32 1024 9 rows", "c2c f32 8192 9 rows",
    "c2c f32 16384 9 rows", "c2c f64 64 99 rows", "c2c f64 8192 9 rows",
    /* mixed radices */
    "c2c f32 360 9 rows", "c2c f32 2431 9 rows", "c2c f32 15000 9 rows", "c2c f64 1001 9 rows",
    /* real */
    "r2c f32 4096 9 rows", "c2r f32 2048 9 rows", "r2c f64 567 9 rows", "c2r f64 400 9 rows",
    /* columns and planes */
    "c2c f32 4096 256 cols", "r2c f64 1024 128 cols", "c2c f32 128x128 2 rows",
    "r2c f32 64x64 2 rows", "c2r f64 24x20 2 rows",
    /* two and three sweeps */
    "c2c f32 16777216 1 rows", "r2c f64 48000 1 rows", "c2c f32 134217728 1 rows",
    /* convolutions */
    "c2c f32 997 9 rows", "r2c f64 211 9 rows", "c2c f32 39601 2 rows", "c2c f32 257 9 rows rader",
    "c2r f64 47 9 rows rader",
    /* real to real */
    "dct1 f32 1025 9 rows", "dct2 f32 32768 9 rows", "dct3 f32 32768 9 rows",
    "dst4 f64 16384 9 rows", "dst1 f64 100 9 rows", "dst3 f64 512 64 cols", "dst4 f64 567 9 rows",
    "dht f32 8 99 rows", "dct3 f32 1048576 1 rows",
    /* a copy and a transposition */
    "copy f32 1000 100 rows", "copy f64 1000 100 cols",
    /* jobs */
    "stft f32 1024", "istft f32 2048", "mel f32 400", "welch f64 4096", "convolution f32 255",
    "chirp-z f32 1000", "f16 f32 1000", "bf16 f64 64",
    /* tensor cores */
    "c2c f32 32 99 rows matrix", "c2c f64 1024 9 rows matrix", "c2c f32 199 9 rows matrix",
    "r2c f64 199 9 cols matrix", "c2c f32 39601 2 rows matrix", "c2c f32 211 9 rows matrix"};

static gy_nvrtc nvrtc;
static bool may_spill;

static char *read_text(void *program, int (*size_of)(void *, size_t *),
                       int (*get)(void *, char *)) {
    size_t size = 0;
    CHECK(size_of(program, &size) == 0);
    char *text = dirty_memory(size);
    CHECK(get(program, text) == 0);
    return text;
}

/* ptxas reports once on each function. */
static bool stays_in_registers(const char *log) {
    static const char clean[] = " 0 bytes stack frame, 0 bytes spill stores, 0 bytes spill loads";
    int reports = 0;
    for (const char *at = log; (at = strstr(at, "stack frame")) != NULL; at++) {
        reports++;
    }
    int clean_reports = 0;
    for (const char *at = log; (at = strstr(at, clean)) != NULL; at++) {
        clean_reports++;
    }
    return reports > 0 && clean_reports == reports;
}

static bool has_mma(void *program, gyre_precision precision) {
    char *ptx = read_text(program, nvrtc.nvrtcGetPTXSize, nvrtc.nvrtcGetPTX);
    const bool found =
        strstr(ptx, precision == GYRE_F32 ? "mma.sync.aligned.m16n8k8.row.col.f32.tf32"
                                          : "mma.sync.aligned.m8n8k4.row.col.f64");
    free(ptx);
    return found;
}

static bool check_kernel(const char *text, const gy_launch *launch, const card *target) {
    char architecture[64];
    snprintf(architecture, sizeof architecture, "--gpu-architecture=%s", target->architecture);
    const char *const options[] = {architecture, GY_NVRTC_DIALECT, "--ptxas-options=-v"};
    void *program = NULL;
    CHECK(nvrtc.nvrtcCreateProgram(&program, launch->source, "kernel.cu", 0, NULL, NULL) == 0);
    const bool compiled = nvrtc.nvrtcCompileProgram(program, COUNT(options), options) == 0;
    char *log = read_text(program, nvrtc.nvrtcGetProgramLogSize, nvrtc.nvrtcGetProgramLog);
    const char *fault = NULL;
    if (!compiled) {
        fault = "does not compile";
    } else if (!may_spill && !stays_in_registers(log)) {
        fault = "spills or has a stack frame";
    } else if (strstr(text, "matrix") &&
               !has_mma(program, parse_gpu_case(text).subject.precision)) {
        fault = "has no mma instruction";
    }
    printf("%s, %s (%s): %s\n%s", target->architecture, text, launch->note, fault ? fault : "ok",
           fault ? log : "");
    free(log);
    CHECK(nvrtc.nvrtcDestroyProgram(&program) == 0);
    return !fault;
}

static int count_faults(const char *text, const card *target) {
    gy_gpu_plan plan = plan_text(text, &target->limits);
    const gy_launches *launches = &plan.launches[0];
    CHECK(launches->count > 0);
    int faults = 0;
    for (int i = 0; i < launches->count; i++) {
        faults += !check_kernel(text, &launches->list[i], target);
    }
    gy_gpu_plan_destroy(&plan);
    return faults;
}

/* The image that the library itself would hand to the driver of a device. */
static void check_image(const card *target, int sm, const char *mark) {
    gy_gpu_plan plan = plan_text("c2c f32 32 9 rows matrix", &target->limits);
    gy_context context = {0};
    gy_binary image = {0};
    OK(gy_nvrtc_choose(&context, sm, INT_MAX));
    CHECK(context.limits.has_tensor_cores);
    OK(gy_nvrtc_compile(&context, plan.launches[0].list->source, &image));
    CHECK(memmem(image.data, image.bytes, mark, strlen(mark)) != NULL);
    free(image.data);
    gy_gpu_plan_destroy(&plan);
}

/* Usage: gpu_nvrtc [--compile-only] ARCHITECTURE [PROBLEM...] */
int main(int argc, char **argv) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    may_spill = argc > 1 && strcmp(argv[1], "--compile-only") == 0;
    argc -= may_spill;
    argv += may_spill;
    CHECK(argc > 1);
    setenv("CUDA_CACHE_DISABLE", "1", 1); /* a cached kernel comes without a report */
    const card *target = &cards[strcmp(argv[1], cards[A100].architecture) == 0 ? A100 : H100];
    CHECK(strcmp(argv[1], target->architecture) == 0);
    const int sm = (int)strtol(argv[1] + strlen("sm_"), NULL, 10);
    gy_context context = {0};
    OK(gy_nvrtc_choose(&context, sm, INT_MAX));
    OK(gy_nvrtc_functions(&context, &nvrtc));
    puts(context.identity);
    int faults = 0;
    for (int i = 0; i < (argc > 2 ? argc - 2 : COUNT(spread)); i++) {
        faults += count_faults(argc > 2 ? argv[i + 2] : spread[i], target);
    }
    printf("%d faulty kernels\n", faults);
    check_image(target, sm, "\177ELF");
    check_image(target, SM_OF_THE_FUTURE, ".entry gyre_kernel");
    return faults ? EXIT_FAILURE : EXIT_SUCCESS;
}
