/* The calls that plan a job, and that fill its window and its bands. */
#include <math.h>

#include "api/device.h"
#include "api/plan.h"
#include "api/record.h"
#include "math/windows.h"
#include "plan/jobs/common.h"

typedef struct request {
    const void *record; /* the caller's */
    gyre_direction direction;
} request;

static gyre_status plan_job(gyre_plan *handle, gy_job_maker make, request wanted,
                            const gyre_options *given) {
    GY_TRY(gy_check_pointer("plan", handle));
    *handle = 0;
    gyre_options options;
    GY_TRY(gy_options_read(given, &options));
    GY_TRY(gy_device_check(options.device));
    if (options.placement == GYRE_PLACE_EITHER) {
        options.placement = GYRE_OUT_OF_PLACE;
    }
    gy_plan *plan = NULL;
    GY_TRY(gy_plan_create_job(make, &wanted, &options, &plan));
    return gy_plan_publish(plan, handle);
}

static gyre_status make_stft(gy_job *job, void *argument, const gyre_options *options) {
    const request *wanted = argument;
    gyre_frames frames;
    GY_TRY(gy_record_read("frames", GY_FRAMES_RECORD, wanted->record, &frames));
    return gy_stft_job(job, &frames, wanted->direction, options);
}

static gyre_status make_welch(gy_job *job, void *argument, const gyre_options *options) {
    gyre_frames frames;
    GY_TRY(gy_record_read("frames", GY_FRAMES_RECORD, ((request *)argument)->record, &frames));
    return gy_welch_job(job, &frames, options);
}

static gyre_status make_convolution(gy_job *job, void *argument, const gyre_options *options) {
    gyre_convolution convolution;
    GY_TRY(gy_record_read("convolution", GY_CONVOLUTION_RECORD, ((request *)argument)->record,
                          &convolution));
    return gy_convolution_job(job, &convolution, options);
}

static gyre_status make_chirp_z(gy_job *job, void *argument, const gyre_options *options) {
    gyre_chirp_z chirp_z;
    GY_TRY(gy_record_read("chirp_z", GY_CHIRP_Z_RECORD, ((request *)argument)->record, &chirp_z));
    return gy_chirp_z_job(job, &chirp_z, options);
}

gyre_status gyre_plan_stft(gyre_plan *plan, const gyre_frames *frames, gyre_direction direction,
                           const gyre_options *options) {
    return plan_job(plan, make_stft, (request){frames, direction}, options);
}

gyre_status gyre_plan_welch(gyre_plan *plan, const gyre_frames *frames,
                            const gyre_options *options) {
    return plan_job(plan, make_welch, (request){.record = frames}, options);
}

gyre_status gyre_plan_convolution(gyre_plan *plan, const gyre_convolution *convolution,
                                  const gyre_options *options) {
    return plan_job(plan, make_convolution, (request){.record = convolution}, options);
}

gyre_status gyre_plan_chirp_z(gyre_plan *plan, const gyre_chirp_z *chirp_z,
                              const gyre_options *options) {
    return plan_job(plan, make_chirp_z, (request){.record = chirp_z}, options);
}

gyre_status gyre_fill_window(void *values, gyre_precision precision, int64_t n, gyre_window window,
                             int32_t symmetric) {
    GY_TRY(gy_check_pointer("values", values));
    GY_TRY(gy_check_range("precision", (int)precision, GYRE_F32, GYRE_F64));
    GY_TRY(gy_check_length("n", n));
    GY_TRY(gy_check_range("window", (int)window, GYRE_HANN, GYRE_RECTANGULAR));
    GY_TRY(gy_check_range("symmetric", symmetric, 0, 1));
    gy_fill_window(values, precision, n, window, symmetric);
    return GYRE_OK;
}

gyre_status gyre_fill_mel_bands(void *weights, gyre_precision precision, int64_t count, int64_t n,
                                double sample_rate, double low, double high, gyre_mel_scale scale) {
    GY_TRY(gy_check_pointer("weights", weights));
    GY_TRY(gy_check_range("precision", (int)precision, GYRE_F32, GYRE_F64));
    GY_TRY(gy_check_length("count", count));
    GY_TRY(gy_check_length("n", n));
    const int64_t bins = n / 2 + 1;
    GY_TRY(gy_check_product("count times the bins", (double)count * (double)bins));
    GY_TRY(gy_check_range("scale", (int)scale, GYRE_MEL_SLANEY, GYRE_MEL_HTK));
    if (!(sample_rate > 0 && isfinite(sample_rate))) {
        return gy_fail(GYRE_ERROR_INVALID_ARGUMENT,
                       "sample_rate is %g, but must be finite and positive", sample_rate);
    }
    high = high == 0 ? sample_rate / 2 : high;
    if (!(low >= 0 && low < high && isfinite(high))) {
        return gy_fail(GYRE_ERROR_INVALID_ARGUMENT,
                       "low is %g and high is %g, but they must be finite with 0 <= low < high",
                       low, high);
    }
    gy_fill_mel_bands(weights, precision, count, n, sample_rate, low, high, scale);
    return GYRE_OK;
}
