/* Builds and runs a list of cuFFT's transforms and of kernels. */
#include "pipeline.h"

CUdeviceptr add_buffer(pipeline *line, const float *values, int64_t floats) {
    if (line->buffer_count == MAX_BUFFERS)
        errx(EXIT_FAILURE, "a pipeline has over %d buffers", MAX_BUFFERS);
    CUdeviceptr *buffer = &line->buffers[line->buffer_count++];
    size_t bytes = (size_t)floats * sizeof(float);
    DRIVER(cuMemAlloc(buffer, bytes));
    if (values) {
        DRIVER(cuMemcpyHtoDAsync(*buffer, values, bytes, line->at->native));
        DRIVER(cuStreamSynchronize(line->at->native));
    }
    return *buffer;
}

static void add_step(pipeline *line, pipeline_step step) {
    if (line->step_count == MAX_STEPS)
        errx(EXIT_FAILURE, "a pipeline has over %d steps", MAX_STEPS);
    line->steps[line->step_count++] = step;
}

void add_kernel(pipeline *line, kernel_kind kind, CUdeviceptr in, CUdeviceptr table,
                CUdeviceptr out) {
    add_step(line,
             (pipeline_step){
                 .code = compile_kernel(kind, &line->sizes), .in = in, .table = table, .out = out});
}

/* Packed frames get cuFFT's basic layout, which it may serve faster than the same one spelt out. */
void add_transform(pipeline *line, cufftType type, int64_t distance, CUdeviceptr in,
                   CUdeviceptr out) {
    bool is_forward = type == CUFFT_R2C, is_packed = distance == line->sizes.n;
    long long n = line->sizes.n, bins = n / 2 + 1;
    long long in_length = is_forward ? n : bins, out_length = is_forward ? bins : n;
    pipeline_step step = {
        .direction = is_forward ? CUFFT_FORWARD : CUFFT_INVERSE, .in = in, .out = out};
    size_t workspace_bytes;
    CUFFT(cufftCreate(&step.transform));
    CUFFT(cufftMakePlanMany64(step.transform, 1, &n, is_packed ? NULL : &in_length, 1,
                              is_forward ? distance : bins, is_packed ? NULL : &out_length, 1,
                              is_forward ? bins : distance, type, line->sizes.frames,
                              &workspace_bytes));
    CUFFT(cufftSetStream(step.transform, line->at->native));
    add_step(line, step);
}

void run_pipeline(const void *state) {
    const pipeline *line = state;
    for (int i = 0; i < line->step_count; i++) {
        pipeline_step step = line->steps[i];
        void *arguments[] = {&step.in, &step.table, &step.out};
        if (step.code.module)
            DRIVER(cuLaunchKernel(step.code.function, step.code.groups, 1, 1, GROUP_THREADS, 1, 1,
                                  0, line->at->native, arguments, NULL));
        else
            CUFFT(cufftXtExec(step.transform, as_pointer(step.in), as_pointer(step.out),
                              step.direction));
    }
}

void destroy_pipeline(const pipeline *line) {
    DRIVER(cuStreamSynchronize(line->at->native));
    for (int i = 0; i < line->step_count; i++) {
        if (line->steps[i].code.module)
            DRIVER(cuModuleUnload(line->steps[i].code.module));
        else
            CUFFT(cufftDestroy(line->steps[i].transform));
    }
    for (int i = 0; i < line->buffer_count; i++)
        DRIVER(cuMemFree(line->buffers[i]));
}
