/* However a program saves its wisdom on Gyre, FFTW still finds its plans there, and Gyre its own.
 *
 * Usage: fftw_foreign_wisdom GYRE_FOLDER FFTW_FOLDER */
#include <dlfcn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "library.h"
#include "support/check.h"

enum { FFTW_LENGTH = 16, OTHER_FFTW_LENGTH = 8, GYRE_LENGTH = 12 };

typedef enum route { BY_NAME, BY_FILE, BY_STRING, BY_CALLBACK, BY_FORTRAN, ROUTES } route;

/* By whether they are single precision. */
static library gyre[2], fftw[2];
static char path[] = "/tmp/gyre-fftw-wisdom-XXXXXX";

static bool plans(library self, int n, unsigned flags) {
    static _Alignas(64) fftw_complex data[FFTW_LENGTH];
    fftw_plan plan = CALL(self, plan_dft_1d)(n, data, data, FFTW_FORWARD, flags);
    CALL(self, destroy_plan)(plan);
    return plan;
}

static void write_character(char c, void *file) {
    fputc(c, file);
}

static int read_character(void *file) {
    return fgetc(file);
}

static void write_for_fortran(const char *c, void *file) {
    fputc(*c, file);
}

/* As a Fortran program reads lines: padded with blanks, and without their ends. */
static void read_for_fortran(int *code, void *file) {
    *code = fgetc(file);
    *code = *code == '\n' ? ' ' : *code;
}

typedef void legacy_export(void (*)(const char *, void *), void *);
typedef void legacy_import(int *, void (*)(int *, void *), void *);

static void *legacy_routine(library self, const char *name) {
    char symbol[64];
    snprintf(symbol, sizeof symbol, "%cfftw_%s_", self.single ? 's' : 'd', name);
    void *routine = dlsym(self.handle, symbol);
    CHECK(routine);
    return routine;
}

/* Valid until the next call. */
static const char *file_text(void) {
    static char text[1 << 16];
    FILE *file = fopen(path, "r");
    CHECK(file);
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    CHECK(feof(file) && fclose(file) == 0);
    return text;
}

static int load(library self, route way) {
    FILE *file = fopen(path, "r");
    CHECK(file);
    int loaded = 0;
    if (way == BY_NAME)
        loaded = CALL(self, import_wisdom_from_filename)(path);
    else if (way == BY_FILE)
        loaded = CALL(self, import_wisdom_from_file)(file);
    else if (way == BY_STRING)
        loaded = CALL(self, import_wisdom_from_string)(file_text());
    else if (way == BY_CALLBACK)
        loaded = CALL(self, import_wisdom)(read_character, file);
    else
        ((legacy_import *)legacy_routine(self, "import_wisdom"))(&loaded, read_for_fortran, file);
    CHECK(fclose(file) == 0);
    return loaded;
}

static void save(library self, route way) {
    if (way == BY_NAME) {
        CHECK(CALL(self, export_wisdom_to_filename)(path));
        return;
    }
    FILE *file = fopen(path, "w");
    CHECK(file);
    if (way == BY_FILE) {
        CALL(self, export_wisdom_to_file)(file);
    } else if (way == BY_STRING) {
        char *text = CALL(self, export_wisdom_to_string)();
        CHECK(text && fputs(text, file) >= 0);
        free(text);
    } else if (way == BY_CALLBACK) {
        CALL(self, export_wisdom)(write_character, file);
    } else {
        ((legacy_export *)legacy_routine(self, "export_wisdom"))(write_for_fortran, file);
    }
    CHECK(fclose(file) == 0);
}

static void save_only(library self, int n) {
    CALL(self, forget_wisdom)();
    CHECK(plans(self, n, FFTW_MEASURE));
    save(self, BY_FILE);
}

static bool finds(library self, int n, route way) {
    CALL(self, forget_wisdom)();
    CHECK(!plans(self, n, FFTW_WISDOM_ONLY));
    return load(self, way) && plans(self, n, FFTW_WISDOM_ONLY);
}

static void a_trial_keeps_the_plans(bool single, route way) {
    save_only(fftw[single], FFTW_LENGTH);
    CHECK(!finds(gyre[single], FFTW_LENGTH, way));
    /* As a program may after an import that was declined. */
    CALL(gyre[single], forget_wisdom)();
    CHECK(plans(gyre[single], GYRE_LENGTH, FFTW_PATIENT));
    save(gyre[single], way);
    CHECK(finds(fftw[single], FFTW_LENGTH, way) && finds(gyre[single], GYRE_LENGTH, way));

    /* Another run makes the file no longer. */
    const size_t length = strlen(file_text());
    save(gyre[single], way);
    CHECK(strlen(file_text()) == length);

    /* FFTW in turn keeps Gyre's. */
    CHECK(plans(fftw[single], OTHER_FFTW_LENGTH, FFTW_MEASURE));
    save(fftw[single], way);
    CHECK(finds(gyre[single], GYRE_LENGTH, way));
    CHECK(plans(gyre[single], GYRE_LENGTH, FFTW_PATIENT | FFTW_WISDOM_ONLY));
}

static void a_named_file_need_not_have_been_read(bool single, route way) {
    save_only(fftw[single], FFTW_LENGTH);
    CHECK(plans(gyre[single], GYRE_LENGTH, FFTW_MEASURE));
    save(gyre[single], BY_NAME);
    CHECK(finds(fftw[single], FFTW_LENGTH, way) && finds(gyre[single], GYRE_LENGTH, way));
}

static void imports_add_up(bool single, route way) {
    save_only(fftw[single], FFTW_LENGTH);
    CHECK(!load(gyre[single], way));
    save_only(fftw[single], OTHER_FFTW_LENGTH);
    CHECK(!load(gyre[single], way));
    save(gyre[single], way);
    CHECK(finds(fftw[single], FFTW_LENGTH, way) && finds(fftw[single], OTHER_FFTW_LENGTH, way));
}

static void another_build_does_not_displace_a_file(bool single, route way) {
    save_only(fftw[single], FFTW_LENGTH);
    char *other = strdup(file_text());
    CHECK(other);
    other[strlen("(fftw-")] = '2';
    CHECK(!CALL(gyre[single], import_wisdom_from_string)(other));
    free(other);
    save(gyre[single], BY_NAME);
    CHECK(finds(fftw[single], FFTW_LENGTH, way));
}

static void the_other_precision_is_not_carried(bool single, route way) {
    save_only(fftw[!single], FFTW_LENGTH);
    CHECK(!load(gyre[single], way));
    save(gyre[single], way);
    CHECK(strncmp(file_text(), "(gyre-fftw-wisdom-1-", 20) == 0 && !load(fftw[single], way));
}

static void save_both(const library pair[2]) {
    FILE *file = fopen(path, "w");
    CHECK(file);
    for (int single = 0; single < 2; single++)
        CALL(pair[single], export_wisdom)(write_character, file);
    CHECK(fclose(file) == 0);
}

static int count_found_in_both(const library pair[2], int n) {
    FILE *file = fopen(path, "r");
    CHECK(file);
    int found = 0;
    for (int single = 0; single < 2; single++) {
        CALL(pair[single], forget_wisdom)();
        found += CALL(pair[single], import_wisdom)(read_character, file) &&
                 plans(pair[single], n, FFTW_WISDOM_ONLY);
    }
    CHECK(fclose(file) == 0);
    return found;
}

static void one_file_holds_both_precisions(bool single, route way) {
    (void)single;
    (void)way;
    CHECK(plans(fftw[0], FFTW_LENGTH, FFTW_MEASURE) && plans(fftw[1], FFTW_LENGTH, FFTW_MEASURE));
    save_both(fftw);
    CHECK(count_found_in_both(gyre, FFTW_LENGTH) == 0);
    CHECK(plans(gyre[0], GYRE_LENGTH, FFTW_MEASURE) && plans(gyre[1], GYRE_LENGTH, FFTW_MEASURE));
    save_both(gyre);
    CHECK(count_found_in_both(fftw, FFTW_LENGTH) == 2);
    CHECK(count_found_in_both(gyre, GYRE_LENGTH) == 2);
}

/* Nothing makes a process drop the plans that it carries. */
static void run_apart(void (*test)(bool single, route way), bool single, route way) {
    const pid_t child = fork();
    if (child == 0) {
        test(single, way);
        _exit(0);
    }
    int status = 0;
    CHECK(child > 0 && waitpid(child, &status, 0) == child && status == 0);
}

int main(int argc, char **argv) {
    CHECK(argc == 3 && close(mkstemp(path)) == 0);
    for (int single = 0; single < 2; single++) {
        gyre[single] = library_open(argv[1], single);
        fftw[single] = library_open(argv[2], single);
        CHECK(library_uses_gyre(gyre[single]) && !library_uses_gyre(fftw[single]));
    }
    for (int single = 0; single < 2; single++) {
        for (route way = BY_NAME; way < ROUTES; way++)
            run_apart(a_trial_keeps_the_plans, single, way);
        run_apart(a_named_file_need_not_have_been_read, single, BY_NAME);
        run_apart(imports_add_up, single, BY_FILE);
        run_apart(another_build_does_not_displace_a_file, single, BY_NAME);
        run_apart(the_other_precision_is_not_carried, single, BY_FILE);
    }
    run_apart(one_file_holds_both_precisions, false, BY_CALLBACK);
    CHECK(unlink(path) == 0);
    return 0;
}
