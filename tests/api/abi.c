/* Pins the struct layouts (for 64-bit targets) and enum values that compiled programs rely on.
 * Fields and values may be added, but none of these may ever change. Compiled as strict C99. */
#include "gyre.h"

#include "support/check.h"

#define FIELD(type, field, offset, size)                                                           \
    CHECK(offsetof(type, field) == (offset) && sizeof(((type *)0)->field) == (size))

/* The enumerators count up from `first`. */
#define SEQUENCE(first, ...)                                                                       \
    do {                                                                                           \
        const int values[] = {__VA_ARGS__};                                                        \
        for (int i = 0; i < COUNT(values); i++) {                                                  \
            CHECK(values[i] == (first) + i);                                                       \
        }                                                                                          \
    } while (0)

static void check_enums(void) {
    SEQUENCE(0, GYRE_OK, GYRE_ERROR_INVALID_ARGUMENT, GYRE_ERROR_INVALID_HANDLE,
             GYRE_ERROR_OUT_OF_MEMORY, GYRE_ERROR_TOO_LARGE, GYRE_ERROR_UNSUPPORTED,
             GYRE_ERROR_WORKSPACE, GYRE_ERROR_MISMATCH, GYRE_ERROR_NO_DEVICE, GYRE_ERROR_DEVICE,
             GYRE_ERROR_WISDOM, GYRE_ERROR_FILE);
    SEQUENCE(0, GYRE_CPU, GYRE_CUDA, GYRE_OPENCL);
    SEQUENCE(0, GYRE_HOST_TO_DEVICE, GYRE_DEVICE_TO_HOST, GYRE_DEVICE_TO_DEVICE);
    SEQUENCE(0, GYRE_C2C, GYRE_R2C, GYRE_C2R, GYRE_R2R);
    SEQUENCE(1, GYRE_DCT1, GYRE_DCT2, GYRE_DCT3, GYRE_DCT4, GYRE_DST1, GYRE_DST2, GYRE_DST3,
             GYRE_DST4, GYRE_TO_HALFCOMPLEX, GYRE_FROM_HALFCOMPLEX, GYRE_HARTLEY);
    SEQUENCE(0, GYRE_F32, GYRE_F64);
    SEQUENCE(0, GYRE_FORWARD, GYRE_INVERSE);
    SEQUENCE(0, GYRE_SCALE_NONE, GYRE_SCALE_BY_N, GYRE_SCALE_BY_SQRT_N, GYRE_SCALE_FACTOR);
    SEQUENCE(0, GYRE_INTERLEAVED, GYRE_SPLIT);
    SEQUENCE(0, GYRE_PLACE_EITHER, GYRE_OUT_OF_PLACE, GYRE_IN_PLACE, GYRE_DESTROY_INPUT);
    SEQUENCE(0, GYRE_ALGORITHM_AUTO, GYRE_ALGORITHM_BUTTERFLIES, GYRE_ALGORITHM_MATRIX,
             GYRE_ALGORITHM_BLUESTEIN, GYRE_ALGORITHM_RADER);
    SEQUENCE(0, GYRE_EFFORT_ESTIMATE, GYRE_EFFORT_MEASURE);
    SEQUENCE(0, GYRE_ACCURACY_FULL, GYRE_ACCURACY_RELAXED);
    SEQUENCE(0, GYRE_REAL_F32, GYRE_REAL_F64, GYRE_COMPLEX_F32, GYRE_COMPLEX_F64);
    SEQUENCE(1, GYRE_LOG_ERROR, GYRE_LOG_PLAN);
    SEQUENCE(-1, GYRE_ALL_CORES);
}

static void check_layouts(void) {
    FIELD(gyre_device, type, 0, 4);
    FIELD(gyre_device, index, 4, 4);

    FIELD(gyre_dim, n, 0, 8);
    FIELD(gyre_dim, in_stride, 8, 8);
    FIELD(gyre_dim, out_stride, 16, 8);

    FIELD(gyre_device_info, struct_size, 0, 8);
    FIELD(gyre_device_info, name, 8, 128);
    FIELD(gyre_device_info, instruction_set, 136, 32);
    FIELD(gyre_device_info, memory_bytes, 168, 8);
    FIELD(gyre_device_info, cores, 176, 4);
    FIELD(gyre_device_info, has_f64, 180, 4);

    FIELD(gyre_problem, struct_size, 0, 8);
    FIELD(gyre_problem, kind, 8, 4);
    FIELD(gyre_problem, precision, 12, 4);
    FIELD(gyre_problem, direction, 16, 4);
    FIELD(gyre_problem, rank, 20, 4);
    FIELD(gyre_problem, loop_rank, 24, 4);
    FIELD(gyre_problem, reserved, 28, 4);
    FIELD(gyre_problem, dims, 32, 192);
    FIELD(gyre_problem, loops, 224, 192);
    FIELD(gyre_problem, in_lengths, 416, 64);
    FIELD(gyre_problem, r2r_kinds, 480, 32);

    FIELD(gyre_options, struct_size, 0, 8);
    FIELD(gyre_options, device, 8, 8);
    FIELD(gyre_options, threads, 16, 4);
    FIELD(gyre_options, scaling, 20, 4);
    FIELD(gyre_options, scale_factor, 24, 8);
    FIELD(gyre_options, layout, 32, 4);
    FIELD(gyre_options, placement, 36, 4);
    FIELD(gyre_options, algorithm, 40, 4);
    FIELD(gyre_options, effort, 44, 4);
    FIELD(gyre_options, accuracy, 48, 4);
    FIELD(gyre_options, orthogonal, 52, 4);
    FIELD(gyre_options, parallel_for, 56, 8);
    FIELD(gyre_options, parallel_context, 64, 8);

    FIELD(gyre_call, struct_size, 0, 8);
    FIELD(gyre_call, in, 8, 8);
    FIELD(gyre_call, in_offset, 16, 8);
    FIELD(gyre_call, out, 24, 8);
    FIELD(gyre_call, out_offset, 32, 8);
    FIELD(gyre_call, in_imag, 40, 8);
    FIELD(gyre_call, in_imag_offset, 48, 8);
    FIELD(gyre_call, out_imag, 56, 8);
    FIELD(gyre_call, out_imag_offset, 64, 8);
    FIELD(gyre_call, workspace, 72, 8);
    FIELD(gyre_call, workspace_offset, 80, 8);
    FIELD(gyre_call, workspace_size, 88, 8);
    FIELD(gyre_call, stream, 96, 8);

    FIELD(gyre_tensor, struct_size, 0, 8);
    FIELD(gyre_tensor, data, 8, 8);
    FIELD(gyre_tensor, offset, 16, 8);
    FIELD(gyre_tensor, type, 24, 4);
    FIELD(gyre_tensor, rank, 28, 4);
    FIELD(gyre_tensor, shape, 32, 8);
    FIELD(gyre_tensor, strides, 40, 8);
    FIELD(gyre_tensor, device, 48, 8);
}

int main(void) {
    check_enums();
    check_layouts();
    return 0;
}
