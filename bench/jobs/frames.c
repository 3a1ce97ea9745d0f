/* Short-time and averaged jobs beside their bare transforms: a plain plan for the same frames of a
 * native signal, with no window, to complex spectra. Signal and spectra stay in the second cache.
 */
#include <stdio.h>

#include "contest.h"
#include "parts.h"

enum { SPECTRA_BYTES = 256 << 10, MEL_BANDS = 80 };

typedef struct variant {
    const char *name;
    gyre_frames frames; /* without its sizes */
    bool is_inverse, averages, has_bands;
} variant;

static const variant VARIANTS[] = {
    {.name = "complex", .frames = {.centring = GYRE_CENTRED_REFLECTION}},
    {.name = "power", .frames = {.output = GYRE_POWER}},
    {.name = "magnitude", .frames = {.output = GYRE_MAGNITUDE}},
    {.name = "i16 stereo",
     .frames = {.output = GYRE_POWER,
                .storage = GYRE_STORAGE_I16,
                .channels = 2,
                .signal_strides = {1, 2}}},
    {.name = "mel", .frames = {.output = GYRE_POWER}, .has_bands = true},
    {.name = "inverse", .frames = {.centring = GYRE_CENTRED_ZEROS}, .is_inverse = true},
    {.name = "Welch", .frames = {.removes_mean = 1}, .averages = true},
    {.name = "Welch IQ", .frames = {.is_complex = 1, .removes_mean = 1}, .averages = true},
    {.name = "Welch u8 IQ",
     .frames = {.is_complex = 1, .storage = GYRE_STORAGE_U8, .bias = -127.5},
     .averages = true},
};

static const int64_t SIZES[][2] = {{64, 32},    {256, 128},  {400, 160},  {512, 128},
                                   {1024, 256}, {2048, 512}, {4096, 2048}};

typedef struct call {
    gyre_plan plan;
    const void *in;
    void *out;
} call;

static void run_call(void *state) {
    const call *c = state;
    require(gyre_execute(c->plan, c->in, c->out));
}

static gyre_plan plan_job(const variant *v, gyre_frames frames) {
    const int64_t bins = frames.n / 2 + 1;
    void *weights = random_reals(frames.precision, MEL_BANDS * bins);
    if (v->has_bands) {
        frames.bands = (gyre_bands){bins / 2 < MEL_BANDS ? bins / 2 : MEL_BANDS, weights};
        require(gyre_fill_mel_bands(weights, frames.precision, frames.bands.count, frames.n, 16000,
                                    0, 0, GYRE_MEL_SLANEY));
    }
    gyre_plan plan = 0;
    require(v->averages ? gyre_plan_welch(&plan, &frames, NULL)
                        : gyre_plan_stft(&plan, &frames,
                                         v->is_inverse ? GYRE_INVERSE : GYRE_FORWARD, NULL));
    free_reals(weights);
    return plan;
}

/* An inverse's frames cannot overlap, so its bare transforms write them apart. */
static gyre_plan plan_bare(const variant *v, const gyre_frames *frames, int64_t count) {
    const int64_t n = frames->n;
    const int64_t bins = frames->is_complex ? n : n / 2 + 1;
    const gyre_problem problem = {.struct_size = sizeof problem,
                                  .kind = frames->is_complex ? GYRE_C2C
                                          : v->is_inverse    ? GYRE_C2R
                                                             : GYRE_R2C,
                                  .precision = frames->precision,
                                  .direction = v->is_inverse ? GYRE_INVERSE : GYRE_FORWARD,
                                  .rank = 1,
                                  .dims = {{n, 1, 1}},
                                  .loop_rank = 1,
                                  .loops = {v->is_inverse ? (gyre_dim){count, bins, n}
                                                          : (gyre_dim){count, frames->hop, bins}}};
    gyre_plan plan = 0;
    require(gyre_plan_general(&plan, &problem, NULL));
    return plan;
}

static double ratio_of(const variant *v, gyre_precision precision, int64_t n, int64_t hop) {
    gyre_frames frames = v->frames;
    const int64_t channels = frames.channels ? frames.channels : 1;
    const int64_t count = SPECTRA_BYTES / (n * (4 << precision << frames.is_complex)) / channels;
    frames.struct_size = sizeof frames;
    frames.precision = precision;
    frames.n = n;
    frames.hop = hop;
    frames.samples = (count - 1) * hop + (frames.centring ? 0 : n);
    const int64_t reals = 2 * (n + 2) * count * channels;
    void *in = random_reals(precision, reals);
    void *out = random_reals(precision, reals);
    call calls[] = {{plan_job(v, frames), in, out},
                    {plan_bare(v, &frames, count * channels), in, out}};
    double seconds[2];
    time_ways((const way[]){{run_call, &calls[0]}, {run_call, &calls[1]}}, seconds);
    require(gyre_destroy(calls[0].plan));
    require(gyre_destroy(calls[1].plan));
    free_reals(in);
    free_reals(out);
    return seconds[0] / seconds[1];
}

void bench_frames(void) {
    for (gyre_precision precision = GYRE_F32; precision <= GYRE_F64; precision++) {
        printf("A job's time over its bare transforms' (target: at most 1.6, and 2 for mel)\n%-12s",
               precision == GYRE_F32 ? "f32" : "f64");
        for (size_t s = 0; s < COUNT_OF(SIZES); s++)
            printf(" %5d/%-4d", (int)SIZES[s][0], (int)SIZES[s][1]);
        for (const variant *v = VARIANTS; v < VARIANTS + COUNT_OF(VARIANTS); v++) {
            printf("\n%-12s", v->name);
            for (size_t s = 0; s < COUNT_OF(SIZES); s++)
                printf(" %7.2f   ", ratio_of(v, precision, SIZES[s][0], SIZES[s][1]));
        }
        printf("\n\n");
    }
}
