/* Timed planning and wisdom: choices are reused, stored files open whole, and bad ones change
 * nothing. */
#include <inttypes.h>
#include <unistd.h>

#include "support.h"

enum { TEXT_BYTES = 16 << 10, LENGTH = 1536 };
static const gyre_options TIMED = {.effort = GYRE_EFFORT_MEASURE};

typedef struct text {
    char data[TEXT_BYTES];
} text;

static text exported(void) {
    text t;
    size_t length = 0;
    OK(gyre_wisdom_export(t.data, sizeof t.data, &length));
    CHECK(length == strlen(t.data));
    return t;
}

static gyre_status import(const char *wisdom) {
    return gyre_wisdom_import(wisdom, strlen(wisdom));
}

static text replaced(text t, const char *old, const char *new) {
    text result = {""};
    size_t length = 0;
    CHECK(strstr(t.data, old) != NULL);
    for (const char *next = t.data; *next;) {
        const bool match = strncmp(next, old, strlen(old)) == 0;
        length += (size_t)snprintf(result.data + length, sizeof result.data - length, "%.*s",
                                   match ? (int)strlen(new) : 1, match ? new : next);
        next += match ? strlen(old) : 1;
    }
    return result;
}

/* Plans, checks the result, and returns the description. */
static text planned(int64_t n, int64_t batch, const gyre_options *options) {
    text steps;
    rows data = make_rows(n, batch);
    gyre_plan plan = plan_rows(&data, options);
    OK(gyre_execute(plan, data.in, data.out));
    CHECK(take_spectrum(&data));
    OK(gyre_describe(plan, steps.data, sizeof steps.data, NULL));
    OK(gyre_destroy(plan));
    free_rows(&data);
    return steps;
}

/* A file with one entry, written from the format's documentation. */
static text file_of(const char *entry) {
    text t;
    uint64_t hash = 0xcbf29ce484222325U;
    for (const char *c = entry; *c; c++) {
        hash = (hash ^ (unsigned char)*c) * 0x100000001b3U;
    }
    snprintf(t.data, sizeof t.data, "gyre-wisdom 1\n%s\nend %016" PRIx64 "\n", entry, hash);
    return t;
}

static void import_choices(const char *choices) {
    gyre_device_info cpu = {.struct_size = sizeof cpu};
    OK(gyre_get_device_info(CPU, &cpu));
    char entry[512];
    snprintf(entry, sizeof entry,
             "cpu %s c2c f32 forward interleaved placement:0 algorithm:0 threads:1 "
             "axis:1536,1536,2,2 = %s",
             cpu.instruction_set, choices);
    OK(import(file_of(entry).data));
}

static void test_choices_are_followed(void) {
    const text untimed = planned(LENGTH, 1, NULL);
    import_choices("choices 0,1536,1,8,4,4,6,-1");
    CHECK(strstr(planned(LENGTH, 1, &TIMED).data, "radix 6 into 4 lanes") != NULL);
    CHECK(strcmp(planned(LENGTH, 1, NULL).data, untimed.data) == 0);
    static const char *const useless[] = {"choices 0,1536,1,8,4,4,7,-1", "choices 0,1536,1,8,99",
                                          "choices x,,  y", "choices"};
    for (int i = 0; i < COUNT(useless); i++) {
        import_choices(useless[i]);
        CHECK(strcmp(planned(LENGTH, 1, &TIMED).data, untimed.data) == 0);
    }
    OK(gyre_wisdom_clear());
}

static void test_round_trip(void) {
    static const int64_t sizes[][2] = {{1, 1}, {48, 9}, {211, 1}, {4096, 2}, {30030, 1}};
    text steps[COUNT(sizes)];
    for (int i = 0; i < COUNT(sizes); i++) {
        steps[i] = planned(sizes[i][0], sizes[i][1], &TIMED);
    }
    const text wisdom = exported();
    char path[] = "wisdom-XXXXXX";
    CHECK(close(mkstemp(path)) == 0);
    OK(gyre_wisdom_export_file(path));
    OK(gyre_wisdom_clear());
    CHECK(strcmp(exported().data, "gyre-wisdom 1\nend 0000000000000000\n") == 0);
    OK(gyre_wisdom_import_file(path));
    for (int i = 0; i < COUNT(sizes); i++) {
        CHECK(strcmp(planned(sizes[i][0], sizes[i][1], &TIMED).data, steps[i].data) == 0);
    }
    CHECK(strcmp(exported().data, wisdom.data) == 0);
    CHECK(unlink(path) == 0);
    REFUSED(gyre_wisdom_import_file(path), GYRE_ERROR_FILE, path);
    REFUSED(gyre_wisdom_import_file("."), GYRE_ERROR_FILE, "directory");
    REFUSED(gyre_wisdom_export_file("no/such/folder"), GYRE_ERROR_FILE, "no/such/folder");
    OK(gyre_wisdom_clear());
}

static text planned_r2r(gyre_r2r_kind kind, gyre_direction direction, bool orthogonal) {
    text steps;
    gyre_options options = TIMED;
    options.orthogonal = orthogonal;
    gyre_plan plan = 0;
    OK(gyre_plan_r2r(&plan, GYRE_F32, direction, 1, INT64S(96), &kind, 1, &options));
    OK(gyre_describe(plan, steps.data, sizeof steps.data, NULL));
    OK(gyre_destroy(plan));
    return steps;
}

/* The names are part of the format. */
static void test_r2r_keys(void) {
    static const char *const names[] = {"dct1", "dct2", "dct3", "dct4", "dst1", "dst2",
                                        "dst3", "dst4", "r2hc", "hc2r", "dht"};
    text steps[COUNT(names)];
    for (int i = 0; i < COUNT(names); i++) {
        char key[128];
        snprintf(
            key, sizeof key,
            " r2r f32 forward interleaved placement:0 algorithm:0 threads:1 axis:96,96,1,1,%s = ",
            names[i]);
        CHECK(strstr(exported().data, key) == NULL);
        steps[i] = planned_r2r((gyre_r2r_kind)(GYRE_DCT1 + i), GYRE_FORWARD, false);
        CHECK(strstr(exported().data, key) != NULL);
    }
    const text wisdom = exported();
    OK(gyre_wisdom_clear());
    OK(import(wisdom.data));
    for (int i = 0; i < COUNT(names); i++) {
        gyre_r2r_kind kind = (gyre_r2r_kind)(GYRE_DCT1 + i);
        CHECK(strcmp(planned_r2r(kind, GYRE_FORWARD, false).data, steps[i].data) == 0);
    }
    /* Both are known already: as a forward DCT3, and as a kind that has no weights. */
    planned_r2r(GYRE_DCT2, GYRE_INVERSE, false);
    planned_r2r(GYRE_DCT4, GYRE_FORWARD, true);
    CHECK(strcmp(exported().data, wisdom.data) == 0);
    planned_r2r(GYRE_DCT2, GYRE_FORWARD, true);
    CHECK(strstr(exported().data, " axis:96,96,1,1,dct2,orthogonal = ") != NULL);
    OK(gyre_wisdom_clear());
}

static text version_1(void) {
    text t = {""};
    FILE *file = fopen(VERSION_1_FILE, "r");
    CHECK(file && fread(t.data, 1, sizeof t.data - 1, file) > 0 && fclose(file) == 0);
    return t;
}

static void test_files_as_people_save_them(void) {
    const text stored = version_1();
    text twice = stored;
    memcpy(twice.data + strlen(stored.data), stored.data, strlen(stored.data) + 1);
    text unterminated = stored;
    unterminated.data[strlen(stored.data) - 1] = '\0';
    const text variants[] = {stored,
                             twice,
                             unterminated,
                             replaced(stored, "\n", "\r\n"),
                             replaced(stored, "\n", " \n\n\t"),
                             replaced(stored, "gyre-wisdom", "\xEF\xBB\xBFgyre-wisdom"),
                             replaced(stored, "gyre-wisdom", "# my desktop\ngyre-wisdom")};
    for (int i = 0; i < COUNT(variants); i++) {
        OK(import(variants[i].data));
        CHECK(strcmp(exported().data, stored.data) == 0);
        OK(gyre_wisdom_clear());
    }
}

static void test_refusals_change_nothing(void) {
    const text stored = version_1();
    import_choices("choices");
    const text before = exported();
    REFUSED(import(""), GYRE_ERROR_WISDOM, "empty");
    REFUSED(import("(fftw-3.3.10 fftw_wisdom #x1 #x2\n)\n"), GYRE_ERROR_WISDOM, "not Gyre wisdom");
    REFUSED(import(replaced(stored, "wisdom 1", "wisdom 2").data), GYRE_ERROR_WISDOM, "version 2");
    REFUSED(import(replaced(stored, "f32", "f64").data), GYRE_ERROR_WISDOM, "checksum");
    REFUSED(import(replaced(stored, " = ", " ").data), GYRE_ERROR_WISDOM, "line 2");
    REFUSED(gyre_wisdom_import(stored.data, GYRE_MAX_WISDOM_BYTES + 1), GYRE_ERROR_TOO_LARGE,
            "larger");
    for (size_t length = 0; length + 1 < strlen(stored.data); length++) {
        REFUSED(gyre_wisdom_import(stored.data, length), GYRE_ERROR_WISDOM, "the text");
    }
    CHECK(strcmp(exported().data, before.data) == 0);
}

int main(void) {
    test_choices_are_followed();
    test_round_trip();
    test_r2r_keys();
    test_files_as_people_save_them();
    test_refusals_change_nothing();
    OK(gyre_shutdown());
}
