/* cuFFT, with a check of its calls. */
#ifndef BENCH_CUDA_CUFFT_CALLS_H
#define BENCH_CUDA_CUFFT_CALLS_H

#include <cufftXt.h>
#include <err.h>
#include <stdlib.h>

/* Ends the program if the call fails. */
#define CUFFT(call) require_cufft(call, #call)

static inline void require_cufft(cufftResult status, const char *call) {
    if (status != CUFFT_SUCCESS)
        errx(EXIT_FAILURE, "%s gave error %d", call, (int)status);
}

#endif
