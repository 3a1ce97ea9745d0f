/* The stand-in driver's modules and launches. A module is its own function. */
#include <string.h>

#include "private.h"

enum { MAX_ARGUMENTS = 32, MAX_ARGUMENT_BYTES = 1024 };

struct CUmod_st {
    CUcontext context;
    ptx_kernel *kernel; /* if the driver computes */
    bool from_ptx;
    int shared_limit;
};

/* Aborting lets the conformance suite name its case. */
static void require(bool done, const ptx_fault *fault) {
    if (!done) {
        fprintf(stderr, "%s\n", fault->text);
        abort();
    }
}

CUresult cuModuleLoadData(CUmodule *module, const void *image) {
    EXCLUSIVE;
    *module = malloc(sizeof **module);
    CHECK(*module);
    **module = (struct CUmod_st){
        .context = current(), .from_ptx = strcmp(image, "cubin") != 0, .shared_limit = 48 << 10};
    if (MOCK_COMPUTES) {
        ptx_fault fault;
        (*module)->kernel = ptx_load(image, &fault);
        require((*module)->kernel, &fault);
    } else {
        CHECK(!(*module)->from_ptx || strcmp(image, "ptx") == 0);
    }
    return created();
}

CUresult cuModuleGetFunction(CUfunction *hfunc, CUmodule hmod, const char *name) {
    CHECK(hmod->kernel ? ptx_is_named(hmod->kernel, name) : strcmp(name, "gyre_kernel") == 0);
    return ANSWER(hfunc, (CUfunction)hmod);
}

CUresult cuModuleUnload(CUmodule hmod) {
    EXCLUSIVE;
    if (hmod->kernel) {
        ptx_unload(hmod->kernel);
    }
    return destroyed(hmod->context, hmod);
}

CUresult cuFuncGetAttribute(int *pi, CUfunction_attribute attrib, CUfunction hfunc) {
    const bool asks_threads = attrib == CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK;
    CHECK(hfunc && (asks_threads || attrib == CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES));
    const ptx_kernel *kernel = ((CUmodule)hfunc)->kernel;
    if (kernel) {
        return ANSWER(pi, asks_threads ? ptx_max_threads(kernel) : ptx_static_shared_bytes(kernel));
    }
    return ANSWER(pi, asks_threads ? 1024 : 0);
}

CUresult cuFuncSetAttribute(CUfunction hfunc, CUfunction_attribute attrib, int value) {
    EXCLUSIVE;
    CUmodule module = (CUmodule)hfunc;
    int most = 0, fixed = 0;
    cuDeviceGetAttribute(&most, CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN,
                         module->context->device);
    cuFuncGetAttribute(&fixed, CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, hfunc);
    CHECK(attrib == CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES && fixed + value <= most);
    return ANSWER(&module->shared_limit, value);
}

/* It holds its arguments by value, as a graph does. */
typedef struct queued_launch {
    CUmodule module;
    ptx_launch shape;
    char arguments[MAX_ARGUMENTS][MAX_ARGUMENT_BYTES];
} queued_launch;

static void copy_arguments(queued_launch *to, void *const *arguments) {
    for (int i = 0, bytes; (bytes = ptx_parameter_bytes(to->module->kernel, i)) > 0; i++) {
        CHECK(i < MAX_ARGUMENTS && bytes <= MAX_ARGUMENT_BYTES);
        memcpy(to->arguments[i], arguments[i], (size_t)bytes);
    }
}

static void interpret(const void *work) {
    const queued_launch *queued = work;
    if (!queued->module->kernel) {
        return;
    }
    static ptx_region regions[MAX_ALLOCATIONS];
    const void *arguments[MAX_ARGUMENTS];
    for (int i = 0; i < MAX_ARGUMENTS; i++) {
        arguments[i] = queued->arguments[i];
    }
    ptx_launch launch = queued->shape;
    launch.arguments = arguments;
    launch.regions = regions;
    launch.region_count = list_regions(queued->module->context->device, regions);
    ptx_fault fault;
    require(ptx_run(queued->module->kernel, &launch, &fault), &fault);
}

CUresult cuLaunchKernel(CUfunction f, unsigned gridDimX, unsigned gridDimY, unsigned gridDimZ,
                        unsigned blockDimX, unsigned blockDimY, unsigned blockDimZ,
                        unsigned sharedMemBytes, CUstream hStream, void **kernelParams,
                        void **extra) {
    EXCLUSIVE;
    CUmodule module = (CUmodule)f;
    CHECK(module->context == current() && !extra);
    CHECK(gridDimX >= 1 && gridDimX <= INT32_MAX && gridDimY == 1 && gridDimZ == 1);
    CHECK(blockDimX >= 1 && blockDimX <= 1024 && blockDimY == 1 && blockDimZ == 1);
    CHECK(sharedMemBytes <= (unsigned)module->shared_limit);
    queued_launch work = {.module = module,
                          .shape = {.groups = gridDimX,
                                    .threads = (int)blockDimX,
                                    .shared_bytes = (int)sharedMemBytes}};
    mock.launches++;
    mock.before_last = mock.last;
    mock.last = (mock_launch){.context = current(),
                              .stream = hStream,
                              .groups = gridDimX,
                              .shared_bytes = sharedMemBytes,
                              .from_ptx = module->from_ptx};
    if (module->kernel) {
        copy_arguments(&work, kernelParams);
    } else { /* the arguments are then those of a plain transform */
        mock.last.first_group = ((const int64_t *)kernelParams[6])[5];
        memcpy(&mock.last.src, kernelParams[0], sizeof(CUdeviceptr));
        memcpy(&mock.last.dst, kernelParams[2], sizeof(CUdeviceptr));
        memcpy(&mock.last.work, kernelParams[4], sizeof(CUdeviceptr));
    }
    return submit(hStream, interpret, &work, sizeof work);
}
