/* The part of CUDA's driver API and of NVRTC that the library uses, so that it builds without the
 * toolkit. All objects are plain pointers here, and a device is an int. */
#ifndef GYRE_GPU_RUNTIME_CUDA_API_H
#define GYRE_GPU_RUNTIME_CUDA_API_H

typedef unsigned long long gy_cuda_address;

enum {
    CUDA_ERROR_OUT_OF_MEMORY = 2,
    CUDA_ERROR_STREAM_CAPTURE_IMPLICIT = 906,
    CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK = 1,
    CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT = 16,
    CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR = 75,
    CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR = 76,
    CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN = 97,
    CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK = 0,
    CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES = 1,
    CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES = 8,
    CU_STREAM_NON_BLOCKING = 1,
    CU_STREAM_LEGACY = 1,
    CU_STREAM_PER_THREAD = 2,
    CU_STREAM_CAPTURE_MODE_RELAXED = 2,
    CU_STREAM_CAPTURE_STATUS_NONE = 0,
    CU_EVENT_DISABLE_TIMING = 2
};

#define GY_CUDA_FUNCTIONS(F)                                                                       \
    F(int, cuInit, (unsigned))                                                                     \
    F(int, cuGetErrorName, (int, const char **))                                                   \
    F(int, cuDriverGetVersion, (int *))                                                            \
    F(int, cuDeviceGetCount, (int *))                                                              \
    F(int, cuDeviceGet, (int *, int))                                                              \
    F(int, cuDeviceGetName, (char *, int, int))                                                    \
    F(int, cuDeviceTotalMem_v2, (size_t *, int))                                                   \
    F(int, cuDeviceGetAttribute, (int *, int, int))                                                \
    F(int, cuDevicePrimaryCtxRetain, (void **, int))                                               \
    F(int, cuDevicePrimaryCtxRelease_v2, (int))                                                    \
    F(int, cuCtxGetCurrent, (void **))                                                             \
    F(int, cuCtxGetDevice, (int *))                                                                \
    F(int, cuCtxPushCurrent_v2, (void *))                                                          \
    F(int, cuCtxPopCurrent_v2, (void **))                                                          \
    F(int, cuMemAlloc_v2, (gy_cuda_address *, size_t))                                             \
    F(int, cuMemFree_v2, (gy_cuda_address))                                                        \
    F(int, cuMemcpyHtoDAsync_v2, (gy_cuda_address, const void *, size_t, void *))                  \
    F(int, cuMemcpyDtoHAsync_v2, (void *, gy_cuda_address, size_t, void *))                        \
    F(int, cuMemcpyDtoDAsync_v2, (gy_cuda_address, gy_cuda_address, size_t, void *))               \
    F(int, cuModuleLoadData, (void **, const void *))                                              \
    F(int, cuModuleGetFunction, (void **, void *, const char *))                                   \
    F(int, cuModuleUnload, (void *))                                                               \
    F(int, cuFuncGetAttribute, (int *, int, void *))                                               \
    F(int, cuFuncSetAttribute, (void *, int, int))                                                 \
    F(int, cuLaunchKernel,                                                                         \
      (void *, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, void *,       \
       const void *const *, void **))                                                              \
    F(int, cuStreamCreate, (void **, unsigned))                                                    \
    F(int, cuStreamGetCtx, (void *, void **))                                                      \
    F(int, cuStreamIsCapturing, (void *, int *))                                                   \
    F(int, cuThreadExchangeStreamCaptureMode, (int *))                                             \
    F(int, cuStreamSynchronize, (void *))                                                          \
    F(int, cuStreamDestroy_v2, (void *))                                                           \
    F(int, cuEventCreate, (void **, unsigned))                                                     \
    F(int, cuEventRecord, (void *, void *))                                                        \
    F(int, cuEventQuery, (void *))                                                                 \
    F(int, cuEventSynchronize, (void *))                                                           \
    F(int, cuEventDestroy_v2, (void *))

#define GY_NVRTC_FUNCTIONS(F)                                                                      \
    F(int, nvrtcVersion, (int *, int *))                                                           \
    F(const char *, nvrtcGetErrorString, (int))                                                    \
    F(int, nvrtcGetNumSupportedArchs, (int *))                                                     \
    F(int, nvrtcGetSupportedArchs, (int *))                                                        \
    F(int, nvrtcCreateProgram,                                                                     \
      (void **, const char *, const char *, int, const char *const *, const char *const *))        \
    F(int, nvrtcCompileProgram, (void *, int, const char *const *))                                \
    F(int, nvrtcGetProgramLogSize, (void *, size_t *))                                             \
    F(int, nvrtcGetProgramLog, (void *, char *))                                                   \
    F(int, nvrtcGetCUBINSize, (void *, size_t *))                                                  \
    F(int, nvrtcGetCUBIN, (void *, char *))                                                        \
    F(int, nvrtcGetPTXSize, (void *, size_t *))                                                    \
    F(int, nvrtcGetPTX, (void *, char *))                                                          \
    F(int, nvrtcDestroyProgram, (void **))

#endif
