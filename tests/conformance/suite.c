/* Runs and reports the submitted cases. */
#include "suite.h"

#include <float.h>
#include <inttypes.h>
#include <stdarg.h>
#include <string.h>
#include <unistd.h>

#include "support/system.h"

suite_settings settings;

static const char *const known_isas[] = {"avx512", "avx512-emulated", "avx2", "sse2",
                                         "neon",   "simd128"};
static const char *isas[COUNT(known_isas)];
static int isa_count;

static int64_t next_number, selected_count, tally[SKIPPED + 1];

/* The running case is put into words beforehand, since a signal handler cannot format. */
static struct {
    int64_t number;
    const char *isa;
    char text[4096];
    size_t length;
} running;

static struct worst_error {
    double c;
    int64_t number;
    const char *isa;
} worst[2][2]; /* by precision and smoothness */

static struct named_errors {
    const char *name;
    struct worst_error by_precision[2];
} ratios[16];

static void name_the_case(void) {
    static const char heading[] = "KILLED by a signal in:\n";
    if (running.length && write(STDOUT_FILENO, heading, sizeof heading - 1) > 0)
        running.length -= (size_t)write(STDOUT_FILENO, running.text, running.length);
}

static bool find_isas(void) {
    for (int i = 0; i < COUNT(known_isas); i++) {
        if (settings.isa && strcmp(settings.isa, known_isas[i]) != 0)
            continue;
        set_variable("GYRE_ISA", known_isas[i]);
        gyre_plan plan;
        gyre_status status = gyre_plan_1d(&plan, GYRE_C2C, GYRE_F32, GYRE_FORWARD, 2, 1, NULL);
        if (status == GYRE_OK) {
            gyre_destroy(plan);
            isas[isa_count++] = known_isas[i];
        } else if (status != GYRE_ERROR_UNSUPPORTED) {
            fprintf(stderr, "planning for %s: %s\n", known_isas[i], gyre_last_error());
            return false;
        }
        printf("%s: %s\n", known_isas[i], status == GYRE_OK ? "tested" : "absent, skipped");
    }
    if (!isa_count)
        fprintf(stderr, "no instruction set to test (asked for: %s)\n",
                settings.isa ? settings.isa : "any");
    return isa_count > 0;
}

int suite_start(void) {
    set_variable("GYRE_ISA", NULL);
    settings.device_info.struct_size = sizeof settings.device_info;
    gyre_status status = gyre_parse_device(settings.device_name, &settings.device);
    if (status == GYRE_OK)
        status = gyre_get_device_info(settings.device, &settings.device_info);
    if (status != GYRE_OK) {
        bool absent = status == GYRE_ERROR_NO_DEVICE;
        fprintf(stderr, "%s%s\n", absent ? "skipped: " : "", gyre_last_error());
        return absent ? EXIT_SKIPPED : EXIT_FAILURE;
    }
    on_fatal_signal(name_the_case);
    if (settings.device.type == GYRE_CPU)
        return find_isas() ? EXIT_SUCCESS : EXIT_FAILURE;
    printf("%s: %s\n", settings.device_name, settings.device_info.name);
    settings.staged = true;
    isas[isa_count++] = settings.device_name;
    return EXIT_SUCCESS;
}

static void describe_running(const test_case *c) {
    FILE *text = open_text(running.text, sizeof running.text);
    case_print(c, text);
    bool cpu = settings.device.type == GYRE_CPU;
    const char *limits = getenv("GYRE_GPU_LIMITS");
    fputs("  rerun: ", text);
    if (limits && !cpu)
        fprintf(text, "GYRE_GPU_LIMITS=%s ", limits);
    fprintf(text, "%s %s --seed %" PRIu64 " --case %" PRId64 " %s %s%s --verbose\n",
            settings.program, settings.group, settings.seed, running.number,
            cpu ? "--isa" : "--device", running.isa, cpu && settings.staged ? " --staged" : "");
    fclose(text);
    running.length = strlen(running.text);
}

static bool is_selected(const test_case *c, int64_t number) {
    if (settings.only_case >= 0)
        return number == settings.only_case;
    return case_length(c) * case_batch(c) <= settings.max_elements &&
           to_unit(mix(~settings.seed, (uint64_t)number)) < settings.share;
}

void suite_submit(const test_case *c, check_function check, const void *context) {
    running.number = next_number++;
    if (!is_selected(c, running.number))
        return;
    if (selected_count++ % settings.shard_count != settings.shard)
        return;
    /* The references need more bits than the results, and Apple's ARM has no such long double. */
    if (c->problem.precision == GYRE_F64 &&
        (!settings.device_info.has_f64 || LDBL_MANT_DIG == DBL_MANT_DIG)) {
        tally[SKIPPED]++;
        return;
    }
    test_case on_device = *c;
    on_device.options.device = settings.device;
    int first = settings.one_isa
                    ? (int)(mix(settings.seed, (uint64_t)running.number) % (uint64_t)isa_count)
                    : 0;
    for (int i = first; i < (settings.one_isa ? first + 1 : isa_count); i++) {
        running.isa = isas[i];
        if (settings.device.type == GYRE_CPU)
            set_variable("GYRE_ISA", running.isa);
        describe_running(c);
        if (settings.verbose)
            printf("case %" PRId64 " on %s\n%s", running.number, running.isa, running.text);
        tally[check(&on_device, context)]++;
    }
    running.length = 0;
}

verdict suite_fail(const char *format, ...) {
    printf("FAILED case %" PRId64 " on %s: ", running.number, running.isa);
    va_list arguments;
    va_start(arguments, format);
    vprintf(format, arguments);
    va_end(arguments);
    printf("\n%s", running.text);
    fflush(stdout); /* Windows has no line buffering */
    return FAILED;
}

verdict suite_skip(const char *reason) {
    printf("SKIPPED case %" PRId64 " on %s: %s\n%s", running.number, running.isa, reason,
           running.text);
    return SKIPPED;
}

void suite_record_error(gyre_precision precision, bool smooth, double c) {
    if (c > worst[precision][smooth].c)
        worst[precision][smooth] = (struct worst_error){c, running.number, running.isa};
}

void suite_record_ratio(const char *name, gyre_precision precision, double ratio) {
    struct named_errors *entry = ratios;
    while (entry->name && strcmp(entry->name, name) != 0)
        CHECK(++entry < ratios + COUNT(ratios));
    entry->name = name;
    if (ratio > entry->by_precision[precision].c)
        entry->by_precision[precision] = (struct worst_error){ratio, running.number, running.isa};
}

static void print_worst(const char *measure, int precision, const char *cases,
                        const struct worst_error *w) {
    if (w->isa)
        printf("worst %s, %s, %s: %.3f (case %" PRId64 " on %s)\n", measure,
               precision == GYRE_F32 ? "f32" : "f64", cases, w->c, w->number, w->isa);
}

static size_t most_stack;

verdict suite_record_stack(size_t bytes) {
    if (settings.device.type != GYRE_CPU)
        return PASSED;
    most_stack = bytes > most_stack ? bytes : most_stack;
    return bytes < PLANNING_STACK_LIMIT ? PASSED
                                        : suite_fail("planning took %zu bytes of stack", bytes);
}

int suite_finish(void) {
    if (most_stack)
        printf("most stack for planning: %zu bytes\n", most_stack);
    for (int precision = GYRE_F32; precision <= GYRE_F64; precision++) {
        print_worst("c", precision, "factors up to 13", &worst[precision][true]);
        print_worst("c", precision, "larger factors", &worst[precision][false]);
        for (int i = 0; i < COUNT(ratios); i++)
            print_worst("share of the bound", precision, ratios[i].name,
                        &ratios[i].by_precision[precision]);
    }
    if (tally[SKIPPED])
        printf("%" PRId64 " skipped\n", tally[SKIPPED]);
    if (!tally[PASSED] && !tally[FAILED])
        puts(tally[SKIPPED] ? "every case was skipped, so nothing was checked"
                            : "the options select no case");
    printf("%" PRId64 " passed, %" PRId64 " failed\n", tally[PASSED], tally[FAILED]);
    return tally[FAILED] == 0 && tally[PASSED] > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
