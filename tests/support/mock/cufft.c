/* A stand-in for cuFFT's transforms out of place. It copies the arrays through the driver, computes
 * with Gyre on the CPU, and ends the test at a call that breaks cuFFT's rules. */
#include <gyre.h>

#include "../check.h"
#include "cufftXt.h"

enum { MAX_RANK = 3, MAX_PLANS = 8, DIRT = 0xFF };

typedef struct recipe {
    bool is_taken;
    gyre_problem problem;
    size_t pair_bytes, in_bytes, out_bytes;
    CUstream stream;
} recipe;

static recipe recipes[MAX_PLANS];

static recipe *recipe_of(cufftHandle plan) {
    CHECK(plan >= 0 && plan < MAX_PLANS && recipes[plan].is_taken);
    return &recipes[plan];
}

cufftResult cufftCreate(cufftHandle *handle) {
    for (*handle = 0; recipes[*handle].is_taken;) {
        CHECK(++*handle < MAX_PLANS);
    }
    recipes[*handle] = (recipe){.is_taken = true};
    return CUFFT_SUCCESS;
}

typedef struct layout {
    int64_t strides[MAX_RANK], distance;
    int64_t reach; /* in elements */
} layout;

/* With no embedding the array is packed, whatever its stride and its distance. */
static layout lay_out(int rank, const long long *n, bool is_halved, const long long *embedding,
                      int64_t stride, int64_t distance, int64_t batch) {
    layout found = {.reach = 1};
    stride = embedding ? stride : 1;
    for (int d = rank - 1; d >= 0; d--) {
        const int64_t length = is_halved && d == rank - 1 ? n[d] / 2 + 1 : n[d];
        CHECK(!embedding || embedding[d] >= length);
        found.strides[d] = stride;
        found.reach += (length - 1) * stride;
        stride *= embedding ? embedding[d] : length;
    }
    found.distance = embedding ? distance : stride;
    found.reach += (batch - 1) * found.distance;
    return found;
}

cufftResult cufftMakePlanMany64(cufftHandle plan, int rank, long long *n, long long *inembed,
                                long long istride, long long idist, long long *onembed,
                                long long ostride, long long odist, cufftType type, long long batch,
                                size_t *workSize) {
    CHECK(rank >= 1 && rank <= MAX_RANK && batch >= 1 && !inembed == !onembed);
    const bool real_in = type == CUFFT_R2C || type == CUFFT_D2Z;
    const bool real_out = type == CUFFT_C2R || type == CUFFT_Z2D;
    const bool is_double = type == CUFFT_Z2Z || type == CUFFT_D2Z || type == CUFFT_Z2D;
    const layout in = lay_out(rank, n, real_out, inembed, istride, idist, batch);
    const layout out = lay_out(rank, n, real_in, onembed, ostride, odist, batch);
    recipe *r = recipe_of(plan);
    r->problem = (gyre_problem){.struct_size = sizeof r->problem,
                                .kind = real_in    ? GYRE_R2C
                                        : real_out ? GYRE_C2R
                                                   : GYRE_C2C,
                                .precision = is_double ? GYRE_F64 : GYRE_F32,
                                .rank = rank,
                                .loop_rank = 1,
                                .loops = {{batch, in.distance, out.distance}}};
    for (int d = 0; d < rank; d++) {
        r->problem.dims[d] = (gyre_dim){n[d], in.strides[d], out.strides[d]};
    }
    r->pair_bytes = 2 * (is_double ? sizeof(double) : sizeof(float));
    r->in_bytes = (size_t)in.reach * r->pair_bytes / (real_in ? 2 : 1);
    r->out_bytes = (size_t)out.reach * r->pair_bytes / (real_out ? 2 : 1);
    *workSize = 0;
    return CUFFT_SUCCESS;
}

cufftResult cufftSetStream(cufftHandle plan, CUstream stream) {
    recipe_of(plan)->stream = stream;
    return CUFFT_SUCCESS;
}

/* Even a real array must be aligned as a complex one. */
static void *download(const recipe *r, const void *array, size_t bytes) {
    void *values = malloc(bytes);
    CHECK(values && (uintptr_t)array % r->pair_bytes == 0);
    CHECK(cuMemcpyDtoHAsync(values, (uintptr_t)array, bytes, r->stream) == CUDA_SUCCESS);
    return values;
}

cufftResult cufftXtExec(cufftHandle plan, void *input, void *output, int direction) {
    recipe *r = recipe_of(plan);
    CHECK(input != output && (direction == CUFFT_FORWARD || direction == CUFFT_INVERSE));
    const gyre_kind kind = r->problem.kind;
    const bool inverts = kind == GYRE_C2C ? direction == CUFFT_INVERSE : kind == GYRE_C2R;
    r->problem.direction = inverts ? GYRE_INVERSE : GYRE_FORWARD;
    void *in = download(r, input, r->in_bytes);
    void *out = download(r, output, r->out_bytes); /* for what lies between its elements */
    const gyre_options options = {.struct_size = sizeof options, .placement = GYRE_OUT_OF_PLACE};
    gyre_plan on_cpu;
    CHECK(gyre_plan_general(&on_cpu, &r->problem, &options) == GYRE_OK);
    CHECK(gyre_execute(on_cpu, in, out) == GYRE_OK && gyre_destroy(on_cpu) == GYRE_OK);
    CHECK(cuMemcpyHtoDAsync((uintptr_t)output, out, r->out_bytes, r->stream) == CUDA_SUCCESS);
    if (kind == GYRE_C2R) { /* cuFFT's overwrites its input */
        CHECK(cuMemsetD8Async((uintptr_t)input, DIRT, r->in_bytes, r->stream) == CUDA_SUCCESS);
    }
    free(in);
    free(out);
    return CUFFT_SUCCESS;
}

cufftResult cufftDestroy(cufftHandle plan) {
    recipe_of(plan)->is_taken = false;
    return CUFFT_SUCCESS;
}
