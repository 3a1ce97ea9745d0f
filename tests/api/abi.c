/* Pins the struct layouts and enum values that compiled programs rely on.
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
    SEQUENCE(0, GYRE_STORAGE_NATIVE, GYRE_STORAGE_I8, GYRE_STORAGE_U8, GYRE_STORAGE_I16,
             GYRE_STORAGE_I32, GYRE_STORAGE_F16, GYRE_STORAGE_BF16);
    SEQUENCE(0, GYRE_NO_FACTORS, GYRE_REAL_FACTORS, GYRE_COMPLEX_FACTORS);
    SEQUENCE(0, GYRE_VALUES, GYRE_POWER, GYRE_MAGNITUDE);
    SEQUENCE(0, GYRE_UNCENTRED, GYRE_CENTRED_ZEROS, GYRE_CENTRED_REFLECTION);
    SEQUENCE(0, GYRE_FULL, GYRE_SAME, GYRE_VALID, GYRE_CIRCULAR);
    SEQUENCE(0, GYRE_HANN, GYRE_HAMMING, GYRE_BLACKMAN, GYRE_BLACKMAN_HARRIS, GYRE_FLAT_TOP,
             GYRE_RECTANGULAR);
    SEQUENCE(0, GYRE_MEL_SLANEY, GYRE_MEL_HTK);
    CHECK((uint64_t)GYRE_FFT_ORDER == UINT64_C(1) << 63 && sizeof(gyre_convolver) == 8);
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
    FIELD(gyre_problem, in_storage, 512, 4);
    FIELD(gyre_problem, in_bias, 520, 8);
    FIELD(gyre_problem, in_factors, 528, 144);
    FIELD(gyre_problem, in_starts, 672, 64);
    FIELD(gyre_problem, out_starts, 736, 64);
    FIELD(gyre_problem, out_lengths, 800, 64);
    FIELD(gyre_problem, out_factors, 864, 144);
    FIELD(gyre_problem, output, 1008, 4);
    FIELD(gyre_problem, bands, 1016, 16);
    FIELD(gyre_problem, summed_loops, 1032, 4);
    FIELD(gyre_problem, out_storage, 1036, 4);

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
    FIELD(gyre_call, in_factors, 104, 8);
    FIELD(gyre_call, in_factors_offset, 112, 8);
    FIELD(gyre_call, out_factors, 120, 8);
    FIELD(gyre_call, out_factors_offset, 128, 8);

    FIELD(gyre_tensor, struct_size, 0, 8);
    FIELD(gyre_tensor, data, 8, 8);
    FIELD(gyre_tensor, offset, 16, 8);
    FIELD(gyre_tensor, type, 24, 4);
    FIELD(gyre_tensor, rank, 28, 4);
    FIELD(gyre_tensor, shape, 32, 8);
    FIELD(gyre_tensor, strides, 40, 8);
    FIELD(gyre_tensor, device, 48, 8);
    FIELD(gyre_tensor, storage, 56, 4);
}

static void check_job_layouts(void) {
    FIELD(gyre_factors, type, 0, 4);
    FIELD(gyre_factors, separable, 4, 4);
    FIELD(gyre_factors, values, 8, 8);
    FIELD(gyre_factors, strides, 16, 64);
    FIELD(gyre_factors, loop_strides, 80, 64);

    FIELD(gyre_bands, count, 0, 8);
    FIELD(gyre_bands, weights, 8, 8);

    FIELD(gyre_frames, struct_size, 0, 8);
    FIELD(gyre_frames, precision, 8, 4);
    FIELD(gyre_frames, is_complex, 12, 4);
    FIELD(gyre_frames, samples, 16, 8);
    FIELD(gyre_frames, channels, 24, 8);
    FIELD(gyre_frames, n, 32, 8);
    FIELD(gyre_frames, hop, 40, 8);
    FIELD(gyre_frames, window_length, 48, 8);
    FIELD(gyre_frames, window, 56, 8);
    FIELD(gyre_frames, frames, 64, 8);
    FIELD(gyre_frames, centring, 72, 4);
    FIELD(gyre_frames, storage, 76, 4);
    FIELD(gyre_frames, bias, 80, 8);
    FIELD(gyre_frames, removes_mean, 88, 4);
    FIELD(gyre_frames, two_sided, 92, 4);
    FIELD(gyre_frames, first_bin, 96, 8);
    FIELD(gyre_frames, bins, 104, 8);
    FIELD(gyre_frames, output, 112, 4);
    FIELD(gyre_frames, bands, 120, 16);
    FIELD(gyre_frames, sample_rate, 136, 8);
    FIELD(gyre_frames, signal_strides, 144, 16);
    FIELD(gyre_frames, spectrum_strides, 160, 24);

    FIELD(gyre_convolution, struct_size, 0, 8);
    FIELD(gyre_convolution, precision, 8, 4);
    FIELD(gyre_convolution, is_complex, 12, 4);
    FIELD(gyre_convolution, rank, 16, 4);
    FIELD(gyre_convolution, mode, 20, 4);
    FIELD(gyre_convolution, correlates, 24, 4);
    FIELD(gyre_convolution, filter_per_channel, 28, 4);
    FIELD(gyre_convolution, channels, 32, 8);
    FIELD(gyre_convolution, lengths, 40, 24);
    FIELD(gyre_convolution, taps, 64, 24);
    FIELD(gyre_convolution, filter, 88, 8);
    FIELD(gyre_convolution, in_strides, 96, 32);
    FIELD(gyre_convolution, out_strides, 128, 32);

    FIELD(gyre_chirp_z, struct_size, 0, 8);
    FIELD(gyre_chirp_z, precision, 8, 4);
    FIELD(gyre_chirp_z, is_complex, 12, 4);
    FIELD(gyre_chirp_z, samples, 16, 8);
    FIELD(gyre_chirp_z, bins, 24, 8);
    FIELD(gyre_chirp_z, channels, 32, 8);
    FIELD(gyre_chirp_z, start, 40, 8);
    FIELD(gyre_chirp_z, step, 48, 8);
    FIELD(gyre_chirp_z, radius, 56, 8);
    FIELD(gyre_chirp_z, ratio, 64, 8);
    FIELD(gyre_chirp_z, in_strides, 72, 16);
    FIELD(gyre_chirp_z, out_strides, 88, 16);
}

/* No padding follows the last field, so a new one cannot hide in an older caller's `struct_size`.
 */
#define LAST_FIELD(type, field, size)                                                              \
    CHECK(sizeof(type) == (size) && offsetof(type, field) + sizeof(((type *)0)->field) == (size))

static void check_webassembly_layouts(void) {
    LAST_FIELD(gyre_device_info, has_f64, 184);
    LAST_FIELD(gyre_problem, out_storage, 1040);
    LAST_FIELD(gyre_options, parallel_context, 64);
    LAST_FIELD(gyre_call, out_factors_offset, 72);
    LAST_FIELD(gyre_tensor, storage, 40);
    LAST_FIELD(gyre_frames, spectrum_strides, 184);
    LAST_FIELD(gyre_convolution, out_strides, 160);
    LAST_FIELD(gyre_chirp_z, out_strides, 104);
}

int main(void) {
    check_enums();
    if (sizeof(void *) == 8) {
        check_layouts();
        check_job_layouts();
    } else {
        check_webassembly_layouts();
    }
    return 0;
}
