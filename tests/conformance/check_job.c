/* Copies a model's images into guarded arrays, runs the case, and measures its output. */
#include "check_job.h"

#include <inttypes.h>
#include <math.h>

#include "check.h"
#include "model.h"
#include "signals.h"

typedef struct job_trial {
    arrays arrays; /* first, so that a call on them finds the rest */
    const model *model;
    gyre_convolver convolver;
    bool is_poisoned;
} job_trial;

/* Of all outputs' bits, and of those in which the first row has no part. */
typedef struct digests {
    uint64_t all, other_rows;
} digests;

static int64_t size_of(const image *array) {
    return array->values ? array->high - array->low + 1 : 0;
}

static int numbers_per_element(const test_case *c, int which, const image *array) {
    return array->is_complex && (which > OUTPUT || c->options.layout == GYRE_INTERLEAVED) ? 2 : 1;
}

/* Of the image's element i, counted from its lowest. */
static char *address_of(const job_trial *t, int which, int64_t i, int imaginary) {
    const image *array = &t->model->images[which];
    return arrays_at(&t->arrays, which, imaginary,
                     (array->low + i) * numbers_per_element(t->arrays.c, which, array));
}

static double part_of(wide value, int imaginary) {
    return (double)(imaginary ? value.im : value.re);
}

/* ---- Planning ---- */

typedef struct host_copy {
    char *memory, *origin;
    size_t bytes;
} host_copy;

static host_copy copy_to_host(const image *array) {
    if (!array->values)
        return (host_copy){0};
    int64_t number = (int64_t)number_size(array->format), element = number << array->is_complex;
    host_copy copy = {.bytes = (size_t)(size_of(array) * element)};
    copy.memory = dirty_memory(copy.bytes);
    copy.origin = copy.memory - array->low * element;
    for (int64_t i = 0; i < size_of(array); i++)
        for (int imaginary = 0; array->users[i] && imaginary <= array->is_complex; imaginary++)
            store_number(copy.memory + i * element + imaginary * number, array->format,
                         part_of(array->values[i], imaginary));
    return copy;
}

static gyre_status plan_with(job_trial *t, const host_copy *copies) {
    test_case c = *t->arrays.c;
    job_case *job = &c.job;
    gyre_plan *plan = &t->arrays.plan;
    c.problem.in_factors.values =
        job->call_brings_factors[INPUT] ? NULL : copies[IN_FACTORS].origin;
    c.problem.out_factors.values =
        job->call_brings_factors[OUTPUT] ? NULL : copies[OUT_FACTORS].origin;
    c.problem.bands.weights = job->frames.bands.weights = copies[WEIGHTS].origin;
    job->frames.window = job->has_own_window ? copies[TAPS].origin : NULL;
    job->convolution.filter = copies[TAPS].origin;
    switch (job->type) {
    case JOB_STFT:
        return gyre_plan_stft(plan, &job->frames, c.problem.direction, &c.options);
    case JOB_WELCH:
        return gyre_plan_welch(plan, &job->frames, &c.options);
    case JOB_CONVOLUTION:
        return gyre_plan_convolution(plan, &job->convolution, &c.options);
    case JOB_CONVOLVER:
        return gyre_convolver_create(&t->convolver, &job->convolution);
    case JOB_CHIRP_Z:
        return gyre_plan_chirp_z(plan, &job->chirp_z, &c.options);
    default:
        return gyre_plan_general(plan, &c.problem, &c.options);
    }
}

/* What a plan is to copy is spoilt afterwards. */
static verdict plan_trial(job_trial *t) {
    host_copy copies[IMAGES] = {{0}};
    for (int i = IN_FACTORS; i < IMAGES; i++)
        copies[i] = copy_to_host(&t->model->images[i]);
    const uintptr_t paint = paint_stack();
    gyre_status status = plan_with(t, copies);
    const verdict result = suite_record_stack(stack_used_since(paint));
    for (int i = IN_FACTORS; i < IMAGES; i++) {
        for (volatile char *byte = copies[i].memory; copies[i].bytes > 0; byte++, copies[i].bytes--)
            *byte = 0;
        free(copies[i].memory);
    }
    return t->convolver || result != PASSED ? result : arrays_adopt_plan(&t->arrays, status);
}

static verdict open_trial(job_trial *t, const test_case *c) {
    span spans[CALL_ARRAYS] = {{0}};
    for (int which = 0; which < CALL_ARRAYS; which++) {
        const image *array = &t->model->images[which];
        int64_t numbers = numbers_per_element(c, which, array);
        if (array->values && (which <= OUTPUT || c->job.call_brings_factors[which - IN_FACTORS]))
            spans[which] = (span){array->low * numbers, (array->high + 1) * numbers,
                                  number_size(array->format), array->is_complex};
    }
    verdict result = arrays_place(&t->arrays, c, spans);
    return result == PASSED ? plan_trial(t) : result;
}

/* ---- Running ---- */

/* Any of the values that must stay in their own row. */
static double poison_of(const model *m) {
    format f = m->images[INPUT].format;
    double huge = f.storage == GYRE_STORAGE_F16 ? 0x1p15 : 0x1p100;
    const double poisons[] = {NAN, INFINITY,
                              f.precision == GYRE_F64 && !f.storage ? 0x1p600 : huge};
    return poisons[(m->seed >> 16) % COUNT(poisons)];
}

static void fill(const job_trial *t, int which) {
    const image *array = &t->model->images[which];
    for (int64_t i = 0; i < size_of(array) && t->arrays.spans[which].number_bytes; i++) {
        bool is_poisoned = t->is_poisoned && which == INPUT && array->users[i] == FIRST_ROW;
        for (int imaginary = 0; array->users[i] && imaginary <= array->is_complex; imaginary++)
            store_number(address_of(t, which, i, imaginary), array->format,
                         is_poisoned ? poison_of(t->model) : part_of(array->values[i], imaginary));
    }
}

static void erase(const job_trial *t, side which) {
    const image *array = &t->model->images[which];
    for (int64_t i = 0; i < size_of(array); i++)
        for (int imaginary = 0; array->users[i] && imaginary <= array->is_complex; imaginary++)
            buffer_blank_number(t->arrays.parts[which][imaginary].buffer,
                                address_of(t, which, i, imaginary),
                                t->arrays.spans[which].number_bytes);
}

static char *sample_address(const arrays *a, side which, const int64_t *strides, int64_t sample) {
    const part *p = &a->parts[which][0];
    int64_t bytes = (int64_t)a->spans[which].number_bytes << a->spans[which].is_complex;
    return (char *)p->buffer->memory + p->origin +
           sample * (strides[0] || strides[1] ? strides[1] : 1) * bytes;
}

static gyre_status feed_convolver(const arrays *a) {
    const job_case *job = &a->c->job;
    const gyre_convolution *c = &job->convolution;
    gyre_convolver convolver = ((const job_trial *)a)->convolver;
    gyre_status status = gyre_convolver_reset(convolver);
    for (int64_t done = 0, turn = 0; done < c->lengths[0] && status == GYRE_OK; turn++) {
        int64_t count = job->call_samples[turn % COUNT(job->call_samples)];
        count = min64(count ? count : INT64_MAX, c->lengths[0] - done);
        status = gyre_convolver_run(convolver, sample_address(a, INPUT, c->in_strides, done),
                                    sample_address(a, OUTPUT, c->out_strides, done), count);
        done += count;
    }
    return status;
}

/* ---- Measuring ---- */

static digests digest_output(const job_trial *t) {
    const image *out = &t->model->images[OUTPUT];
    digests d = {0};
    for (int64_t i = 0; i < size_of(out); i++)
        for (int imaginary = 0; out->users[i] && imaginary <= out->is_complex; imaginary++) {
            double got = load_number(address_of(t, OUTPUT, i, imaginary), out->format);
            uint64_t bits;
            memcpy(&bits, &got, sizeof bits);
            d.all = mix(d.all, bits);
            d.other_rows = out->users[i] & FIRST_ROW ? d.other_rows : mix(d.other_rows, bits);
        }
    return d;
}

/* For f16 and bf16, the error before the rounding: it must have reached past the middle. */
static long double miss_of(double got, long double expected, gyre_storage storage) {
    if (storage == GYRE_STORAGE_NATIVE || isnan(got))
        return got - expected;
    double rounded = round_to_short_float(expected, storage), limit = short_float_limit(storage);
    if (got == rounded)
        return 0;
    return (fmax(-limit, fmin(got, limit)) + fmax(-limit, fmin(rounded, limit))) / 2 - expected;
}

static verdict hold_to_exact_values(const job_trial *t) {
    const image *out = &t->model->images[OUTPUT];
    for (int64_t i = 0; i < size_of(out); i++)
        for (int imaginary = 0; out->users[i] && imaginary <= out->is_complex; imaginary++) {
            double got = load_number(address_of(t, OUTPUT, i, imaginary), out->format);
            double exact = part_of(out->values[i], imaginary);
            double expected =
                out->format.storage ? round_to_short_float(exact, out->format.storage) : exact;
            if (isnan(got) ? !isnan(expected)
                           : got != expected || !signbit(got) != !signbit(expected))
                return suite_fail("the output at %" PRId64 " is %a, not %a, for %a", out->low + i,
                                  got, expected, exact);
        }
    return PASSED;
}

static int64_t used_count(const image *array) {
    int64_t count = 0;
    for (int64_t i = 0; i < size_of(array); i++)
        count += array->users[i] != 0;
    return count;
}

/* The bounds speak of LEAST_VALUES random values or more. Fewer count as a part of so many. */
static double share_of_values(const model *m) {
    int64_t values =
        min64(used_count(&m->images[INPUT]), divide_up(used_count(&m->images[OUTPUT]), m->repeats));
    return m->c->job.input ? 1 : fmin(1, (double)values / LEAST_VALUES);
}

static verdict hold_to_bound(const job_trial *t) {
    const model *m = t->model;
    const image *out = &m->images[OUTPUT];
    long double error = 0, energy = 0, worst = 0;
    int64_t worst_at = 0;
    for (int64_t i = 0; i < size_of(out); i++)
        for (int imaginary = 0; out->users[i] && imaginary <= out->is_complex; imaginary++) {
            long double expected = imaginary ? out->values[i].im : out->values[i].re;
            long double miss =
                miss_of(load_number(address_of(t, OUTPUT, i, imaginary), out->format), expected,
                        out->format.storage);
            double weight = m->error_weights ? m->error_weights[i] : 1;
            miss *= miss * weight;
            if (!(miss <= worst) && !isnan(worst)) {
                worst = miss;
                worst_at = 2 * i + imaginary;
            }
            error += miss;
            energy += weight * expected * expected;
        }
    gyre_precision precision = out->format.precision;
    double relative =
        error == 0 ? 0 : (double)sqrtl(error * share_of_values(m) / fmaxl(energy, m->energy));
    double ratio = relative / (m->bound * epsilon_of(precision));
    suite_record_ratio(m->bound_name, precision, ratio);
    if (settings.verbose)
        printf("  %.3f of the bound\n", ratio);
    if (ratio <= 1)
        return PASSED;
    int imaginary = (int)(worst_at % 2);
    return suite_fail("%.4g times the bound of %.3g eps for %s; worst is the %s part at %" PRId64
                      ": %.17g for %.17g",
                      ratio, m->bound, m->bound_name, imaginary ? "imaginary" : "real",
                      out->low + worst_at / 2,
                      load_number(address_of(t, OUTPUT, worst_at / 2, imaginary), out->format),
                      part_of(out->values[worst_at / 2], imaginary));
}

/* ---- A case ---- */

typedef verdict (*judge_function)(const job_trial *t);

static verdict run_trial(const job_trial *t, judge_function judge, digests *bits) {
    const arrays *a = &t->arrays;
    arrays_blank(a);
    fill(t, INPUT);
    fill(t, IN_FACTORS);
    fill(t, OUT_FACTORS);
    verdict result = t->convolver ? arrays_execute_by(a, feed_convolver) : arrays_execute(a);
    if (result == PASSED && judge)
        result = judge(t);
    if (result != PASSED)
        return result;
    *bits = digest_output(t);
    erase(t, OUTPUT);
    if (arrays_input_may_change(a))
        erase(t, INPUT);
    return arrays_check_blank(a);
}

static void close_trial(job_trial *t) {
    if (t->convolver)
        gyre_convolver_destroy(t->convolver);
    arrays_close(&t->arrays);
}

/* The clean run comes second, so that it also shows that nothing of the first is left. */
static verdict check_values_and_rows(const test_case *c, const model *m, digests *clean) {
    job_trial t = {.model = m};
    digests poisoned = {0};
    bool poisons = c->poisoned_count > 0 && !is_integer(m->images[INPUT].format.storage);
    verdict result = open_trial(&t, c);
    t.is_poisoned = true;
    if (result == PASSED && poisons)
        result = run_trial(&t, NULL, &poisoned);
    t.is_poisoned = false;
    if (result == PASSED)
        result = run_trial(&t, c->job.is_exact ? hold_to_exact_values : hold_to_bound, clean);
    if (result == PASSED && poisons && poisoned.other_rows != clean->other_rows)
        result = suite_fail("%g in the first row changed another", poison_of(m));
    close_trial(&t);
    return result;
}

static verdict check_same_bits(const test_case *c, const model *m, digests expected) {
    test_case changed = *c;
    changed.options.threads = c->options.threads == 0 ? 2 + (int)(m->seed % 6) : 0;
    changed.options.parallel_for = m->seed >> 8 & 1 ? backwards_for : NULL;
    changed.shift = c->shift + 1;
    changed.at_end = !c->at_end;
    changed.workspace = (c->workspace + 1) % (WORKSPACE_PER_CALL + 1);
    memset(changed.job.call_samples, 0, sizeof changed.job.call_samples);
    job_trial t = {.model = m};
    digests got = {0};
    verdict result = open_trial(&t, &changed);
    if (result == PASSED)
        result = run_trial(&t, NULL, &got);
    if (result == PASSED && got.all != expected.all)
        result = suite_fail("the bits changed");
    if (result == FAILED) {
        puts("  in this changed copy:");
        case_print(&changed, stdout);
    }
    close_trial(&t);
    return result;
}

static void make_model(model *m) {
    switch (m->c->job.type) {
    case JOB_STFT:
    case JOB_WELCH:
        (m->c->problem.direction == GYRE_FORWARD ? model_analysis : model_synthesis)(m);
        break;
    case JOB_CONVOLUTION:
    case JOB_CONVOLVER:
        model_convolution(m);
        break;
    case JOB_CHIRP_Z:
        model_chirp_z(m);
        break;
    default:
        model_stages(m);
    }
}

static verdict check_job(const test_case *c, const void *context) {
    model *m = (model *)context;
    if (!m->bound_name)
        make_model(m);
    digests bits = {0};
    verdict result = check_values_and_rows(c, m, &bits);
    return result == PASSED && c->run_twice ? check_same_bits(c, m, bits) : result;
}

void submit_job(const test_case *c) {
    static uint64_t submitted;
    model m = {.c = c, .seed = mix(~settings.seed, ~submitted++), .repeats = 1};
    suite_submit(c, check_job, &m);
    model_free(&m);
}
