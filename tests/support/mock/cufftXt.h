/* Stands in for cuFFT's header, with the part of its interface that bench/cuda uses. */
#ifndef GYRE_TESTS_SUPPORT_MOCK_CUFFT_XT_H
#define GYRE_TESTS_SUPPORT_MOCK_CUFFT_XT_H

#include <cuda.h>

enum { CUFFT_FORWARD = -1, CUFFT_INVERSE = 1 };

typedef int cufftHandle;
typedef enum cufftResult_t { CUFFT_SUCCESS = 0 } cufftResult;
typedef enum cufftType_t {
    CUFFT_C2C = 0x29,
    CUFFT_R2C = 0x2a,
    CUFFT_C2R = 0x2c,
    CUFFT_Z2Z = 0x69,
    CUFFT_D2Z = 0x6a,
    CUFFT_Z2D = 0x6c
} cufftType;

cufftResult cufftCreate(cufftHandle *handle);
cufftResult cufftMakePlanMany64(cufftHandle plan, int rank, long long *n, long long *inembed,
                                long long istride, long long idist, long long *onembed,
                                long long ostride, long long odist, cufftType type, long long batch,
                                size_t *workSize);
cufftResult cufftSetStream(cufftHandle plan, CUstream stream);
cufftResult cufftXtExec(cufftHandle plan, void *input, void *output, int direction);
cufftResult cufftDestroy(cufftHandle plan);

#endif
