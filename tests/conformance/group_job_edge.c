/* Inputs that have broken other libraries' stages and jobs, and the corners of each storage. */
#include <math.h>

#include "case_job.h"
#include "check_job.h"
#include "storage.h"

enum { CODES = 1 << 16, NEIGHBOURS = 4 };

/* ---- Storage ---- */

static double every_f16(int64_t index) {
    return short_float_value((uint16_t)index, GYRE_STORAGE_F16);
}

static double every_bf16(int64_t index) {
    return short_float_value((uint16_t)index, GYRE_STORAGE_BF16);
}

static double every_i8(int64_t index) {
    return (double)(index % 256 - 128);
}

static double every_u8(int64_t index) {
    return (double)(index % 256);
}

static double every_i16(int64_t index) {
    return (double)(index % CODES - 32768);
}

/* From INT32_MIN up, and exact in f32. */
static double some_i32(int64_t index) {
    return every_i16(index) * CODES;
}

/* Each value of the storage, the tie beyond it, and the tie's two neighbours in the precision. In
 * f64 those would become ties if they were rounded to f32 first. */
static double near_tie(int64_t index, format f) {
    uint16_t code = (uint16_t)(index / NEIGHBOURS);
    double value = short_float_value(code, f.storage);
    double next = short_float_value((uint16_t)(code + 1), f.storage);
    if (index % NEIGHBOURS == 0 || !isfinite(value))
        return value;
    double tie = (value + (isinf(next) ? copysign(short_float_limit(f.storage), next) : next)) / 2;
    double towards = index % NEIGHBOURS == 1 ? tie : index % NEIGHBOURS == 2 ? value : next;
    return f.precision == GYRE_F32 ? nextafterf((float)tie, (float)towards)
                                   : nextafter(tie, towards);
}

static format tie_format;

static double near_ties(int64_t index) {
    return near_tie(index, tie_format);
}

/* Every power of two that the precision has, times 1.5, far outside the storage's range too. */
static double all_sizes(int64_t index) {
    double value = ldexp(index % 2 ? -1.5 : 1.5, (int)(index / 2 % 2100) - 1075);
    return tie_format.precision == GYRE_F32 ? (float)value : value;
}

/* Copies real numbers that are packed, and then complex ones that are not. */
static void submit_copies(gyre_problem stages, int64_t numbers, double (*input)(int64_t)) {
    for (int is_complex = 0; is_complex <= 1; is_complex++) {
        test_case c = case_packed(
            variant_of(is_complex ? GYRE_C2C : GYRE_R2R, stages.precision, GYRE_FORWARD),
            (shape){.rows = numbers >> is_complex});
        c.problem.loops->in_stride = is_complex ? -1 : 1;
        c.problem.loops->out_stride = is_complex ? 2 : 1;
        c.problem.in_storage = stages.in_storage;
        c.problem.in_bias = stages.in_bias;
        c.problem.out_storage = stages.out_storage;
        c.job = (job_case){.type = JOB_STAGES, .input = input, .is_exact = true};
        c.at_end = true;
        submit_job(&c);
    }
}

static void storages(gyre_precision precision) {
    static double (*const inputs[])(int64_t) = {
        [GYRE_STORAGE_I8] = every_i8,   [GYRE_STORAGE_U8] = every_u8,
        [GYRE_STORAGE_I16] = every_i16, [GYRE_STORAGE_I32] = some_i32,
        [GYRE_STORAGE_F16] = every_f16, [GYRE_STORAGE_BF16] = every_bf16};
    for (gyre_storage storage = GYRE_STORAGE_I8; storage <= GYRE_STORAGE_BF16; storage++) {
        gyre_problem in = {.precision = precision,
                           .in_storage = storage,
                           .in_bias = storage == GYRE_STORAGE_U8 ? -127.5 : 0};
        submit_copies(in, storage <= GYRE_STORAGE_U8 ? 256 : CODES, inputs[storage]);
        if (!is_short_float(storage))
            continue;
        gyre_problem out = {.precision = precision, .out_storage = storage};
        tie_format = (format){precision, storage};
        submit_copies(out, NEIGHBOURS * CODES, near_ties);
        submit_copies(out, 4200, all_sizes);
    }
}

static double unit_f16(int64_t index) {
    return floor(2048 * to_unit(mix(1, (uint64_t)index))) / 2048;
}

/* The sum of the values passes the range of f16, but their mean does not. */
static void scaling_before_rounding(gyre_precision precision) {
    test_case c =
        case_packed(variant_of(GYRE_R2C, precision, GYRE_FORWARD), (shape){1, {64, 64, 64}, 1});
    c.problem.in_storage = c.problem.out_storage = GYRE_STORAGE_F16;
    c.options.scaling = GYRE_SCALE_BY_N;
    c.job = (job_case){.type = JOB_STAGES, .input = unit_f16};
    submit_job(&c);
}

/* Short floats at lengths of one sweep and of several, smooth and prime. */
static void short_floats_at_any_length(gyre_precision precision) {
    static const int64_t lengths[] = {3, 1000, 1009, 20011, 65536};
    for (int i = 0; i < 2 * COUNT(lengths); i++) {
        test_case c =
            case_packed(variant_of(i % 4 < 2 ? GYRE_C2C : GYRE_R2C, precision, GYRE_FORWARD),
                        (shape){1 + 300 / lengths[i / 2], {lengths[i / 2]}, 1});
        c.problem.in_storage = c.problem.out_storage = i % 2 ? GYRE_STORAGE_BF16 : GYRE_STORAGE_F16;
        c.job.type = JOB_STAGES;
        submit_job(&c);
    }
}

/* Their squares leave the precision's range, but they do not. Neighbouring transforms share
 * vectors. */
static void extreme_magnitudes(gyre_precision precision) {
    for (int i = 0; i < 16; i++) {
        test_case c = case_packed(variant_of(GYRE_C2C, precision, GYRE_FORWARD),
                                  i % 2 ? (shape){1, {64}, 19} : (shape){50, {7}, 1});
        c.problem.output = GYRE_MAGNITUDE;
        c.options.scaling = GYRE_SCALE_FACTOR;
        c.options.scale_factor =
            ldexp(1, (precision == GYRE_F32 ? 80 : 700) * (i < 2 ? -1 : i < 4));
        c.job.type = JOB_STAGES;
        c.poisoned_count = 1;
        submit_job(&c);
    }
}

/* ---- Jobs ---- */

static void submit_guarded(test_case c) {
    c.workspace = WORKSPACE_LENT;
    c.at_end = c.run_twice = true;
    submit_job(&c);
}

static void short_time(gyre_precision precision) {
    static const gyre_frames cases[] = {
        {.samples = 3000, .n = 256, .hop = 64},
        {.samples = 150079, .n = 512, .hop = 320, .centring = GYRE_CENTRED_REFLECTION},
        {.samples = 44100, .n = 2048, .window_length = 1024, .hop = 256},
        {.samples = 50, .n = 400, .hop = 10, .centring = GYRE_CENTRED_REFLECTION},
        {.samples = 1, .n = 400, .hop = 10, .centring = GYRE_CENTRED_REFLECTION},
        {.samples = 3000, .n = 64, .hop = 100}};
    for (int i = 0; i < COUNT(cases); i++)
        for (gyre_direction direction = GYRE_FORWARD; direction <= GYRE_INVERSE; direction++) {
            gyre_frames frames = cases[i];
            frames.precision = precision;
            submit_guarded(case_of_frames(JOB_STFT, frames, direction));
        }
}

/* Sums of very many terms: wide bands, the mean of a long frame, and frames that overlap deeply. */
static void long_sums(gyre_precision precision) {
    gyre_frames frames = {.precision = precision,
                          .samples = 1 << 16,
                          .n = 1 << 16,
                          .hop = 1,
                          .output = GYRE_MAGNITUDE,
                          .bands.count = 3};
    test_case c = case_of_frames(JOB_STFT, frames, GYRE_FORWARD);
    c.job.input = unit_f16;
    submit_guarded(c);
    frames.output = GYRE_VALUES;
    frames.bands.count = 0;
    frames.removes_mean = 1;
    frames.bias = 100;
    submit_guarded(case_of_frames(JOB_STFT, frames, GYRE_FORWARD));
    frames = (gyre_frames){.precision = precision, .samples = 1100, .n = 512, .hop = 1};
    submit_guarded(case_of_frames(JOB_STFT, frames, GYRE_INVERSE));
}

static double tone(int64_t index) {
    return index % 2 ? 0 : index % 4 ? -0.7F : 0.7F;
}

static void long_average(void) {
    for (int64_t segments = 10; segments <= 1000000; segments *= 100000) {
        gyre_frames frames = {.samples = segments + 3, .n = 4, .hop = 1};
        test_case c = case_of_frames(JOB_WELCH, frames, GYRE_FORWARD);
        c.job.input = tone;
        submit_guarded(c);
    }
}

/* By direct sums, overlap-save and one transform, with planar and interleaved channels. */
static void poisoned_channels(gyre_precision precision) {
    static const int64_t taps[] = {5, 300, 5000};
    for (int i = 0; i < COUNT(taps); i++)
        for (int64_t interleaved = 0; interleaved <= 1; interleaved++) {
            test_case c = case_of_convolution(
                JOB_CONVOLUTION, (gyre_convolution){.precision = precision,
                                                    .channels = 4,
                                                    .lengths = {6000},
                                                    .taps = {taps[i]},
                                                    .in_strides = {interleaved, 4 * interleaved},
                                                    .out_strides = {interleaved, 4 * interleaved}});
            c.poisoned_count = 1;
            submit_guarded(c);
        }
}

static void submit_convolver(gyre_precision precision, int64_t taps, bool has_last_tap_only) {
    test_case c = case_of_convolution(
        JOB_CONVOLVER,
        (gyre_convolution){.precision = precision, .lengths = {taps + 1200}, .taps = {taps}});
    memcpy(c.job.call_samples, (int64_t[]){1, 7, 64, 1000}, sizeof c.job.call_samples);
    c.job.has_last_tap_only = has_last_tap_only;
    submit_job(&c);
}

/* Partitions are powers of two, and a level holds a few dozen at most. The precisions take turns.
 */
static void convolvers(void) {
    for (int64_t end = 64, size = 64, turn = 0; end <= 1 << 15; end += size, turn++) {
        for (int64_t taps = end - 1; taps <= end + 1; taps++)
            submit_convolver(turn % 2 ? GYRE_F64 : GYRE_F32, taps, true);
        size *= end == 32 * size ? 2 : 1;
    }
    submit_convolver(GYRE_F32, 1, true);
    submit_convolver(GYRE_F32, 3000, false);
    submit_convolver(GYRE_F64, 120000, false);
}

static gyre_chirp_z steep_spiral(gyre_precision precision, double ratio) {
    return (gyre_chirp_z){
        .precision = precision, .samples = 512, .bins = 512, .step = 1.0 / 512, .ratio = ratio};
}

static verdict check_range_is_exceeded(const test_case *c, const void *context) {
    (void)context;
    gyre_plan plan = 0;
    gyre_status status = gyre_plan_chirp_z(&plan, &c->job.chirp_z, &c->options);
    if (status == GYRE_ERROR_TOO_LARGE && strstr(gyre_last_error(), "range is exceeded"))
        return PASSED;
    if (status == GYRE_OK)
        gyre_destroy(plan);
    return suite_fail("z^-j reaches 1e1140, but planning gave %s", gyre_status_name(status));
}

static void spirals(gyre_precision precision) {
    test_case inwards = case_of_chirp_z(steep_spiral(precision, 0.99));
    suite_submit(&inwards, check_range_is_exceeded, NULL);
    submit_guarded(case_of_chirp_z(steep_spiral(precision, 1 / 0.99)));
    /* Terms grow to 1e27 and 1e270, where an exponent rounded to a double would miss the bound. */
    for (int i = 1; i <= 8; i++) {
        gyre_chirp_z growing = steep_spiral(precision, i % 2 ? 1.1 : 1);
        growing.samples = 10;
        growing.bins = 8;
        growing.radius = i * (precision == GYRE_F64 ? 1e-30 : 1e-3);
        submit_guarded(case_of_chirp_z(growing));
    }
}

void group_job_edge(void) {
    for (gyre_precision precision = GYRE_F32; precision <= GYRE_F64; precision++) {
        storages(precision);
        scaling_before_rounding(precision);
        short_floats_at_any_length(precision);
        extreme_magnitudes(precision);
        short_time(precision);
        long_sums(precision);
        poisoned_channels(precision);
        spirals(precision);
    }
    long_average();
    if (settings.device.type == GYRE_CPU)
        convolvers();
}
