/* Wisdom by every route, FFTW_WISDOM_ONLY, and text that must be declined.
 *
 * Usage: fftw_wisdom OWN_SAMPLE OTHER_PRECISION_SAMPLE CARRIED_SAMPLE */
#include <ctype.h>
#include <unistd.h>

#include "support.h"
#include "support/system.h"

enum { LENGTH = 360, BATCH = 3 };

static bool is_known(int n, unsigned effort) {
    return transforms(n, BATCH, effort | FFTW_WISDOM_ONLY);
}

static char *exported(void) {
    char *text = X(export_wisdom_to_string)();
    CHECK(text);
    return text;
}

static bool wisdom_is(const char *expected) {
    char *text = exported();
    const bool same = strcmp(text, expected) == 0;
    free(text);
    return same;
}

static void forget(void) {
    X(forget_wisdom)();
    CHECK(!is_known(LENGTH, FFTW_ESTIMATE));
}

static void only_planned_problems_are_known(void) {
    forget();
    CHECK(transforms(LENGTH, BATCH, FFTW_MEASURE));
    CHECK(is_known(LENGTH, FFTW_MEASURE) && is_known(LENGTH, FFTW_ESTIMATE));
    CHECK(!is_known(LENGTH, FFTW_PATIENT) && !is_known(LENGTH + 1, FFTW_MEASURE));
    CHECK(!transforms(LENGTH, BATCH + 1, FFTW_WISDOM_ONLY));
    X(cleanup)();
    CHECK(!is_known(LENGTH, FFTW_MEASURE));
    CHECK(transforms(LENGTH, BATCH, FFTW_PATIENT) && is_known(LENGTH, FFTW_PATIENT));
}

static void a_skipped_timing_is_not_known(void) {
    const unsigned efforts[] = {FFTW_PATIENT, FFTW_EXHAUSTIVE};
    for (int i = 0; i < COUNT(efforts); i++) {
        forget();
        X(set_timelimit)(0);
        CHECK(transforms(LENGTH, BATCH, efforts[i]));
        CHECK(is_known(LENGTH, FFTW_MEASURE) && !is_known(LENGTH, FFTW_PATIENT));
        X(set_timelimit)(FFTW_NO_TIMELIMIT);
        CHECK(!is_known(LENGTH, efforts[i]));
        CHECK(transforms(LENGTH, BATCH, efforts[i]));
        /* A timing that was made stays known under any limit. */
        X(set_timelimit)(0);
        CHECK(transforms(LENGTH, BATCH, efforts[i]) && is_known(LENGTH, efforts[i]));
    }
    X(set_timelimit)(FFTW_NO_TIMELIMIT);
}

static void write_character(char c, void *file) {
    fputc(c, file);
}

static int read_character(void *file) {
    return fgetc(file);
}

static void every_route_carries_the_same(const char *text) {
    char path[] = "gyre-fftw-wisdom-XXXXXX";
    CHECK(close(mkstemp(path)) == 0 && X(export_wisdom_to_filename)(path));
    FILE *file = fopen(path, "a+b");
    CHECK(file);
    X(export_wisdom_to_file)(file);
    X(export_wisdom)(write_character, file);
    fputs("tail", file);
    rewind(file);

    /* Each import from a stream stops at the end of its own text. */
    for (int route = 0; route < 5; route++) {
        forget();
        CHECK(route == 0   ? X(import_wisdom_from_string)(text)
              : route == 1 ? X(import_wisdom_from_filename)(path)
              : route == 2 ? X(import_wisdom)(read_character, file)
                           : X(import_wisdom_from_file)(file));
        CHECK(wisdom_is(text) && is_known(LENGTH, FFTW_PATIENT));
    }
    char rest[8];
    CHECK(fscanf(file, "%7s", rest) == 1 && strcmp(rest, "tail") == 0);
    CHECK(!X(import_wisdom_from_file)(file));

    char below_a_file[sizeof path + 2];
    snprintf(below_a_file, sizeof below_a_file, "%s/x", path);
    CHECK(!X(export_wisdom_to_filename)(below_a_file));
    CHECK(fclose(file) == 0 && unlink(path) == 0);
    CHECK(!X(import_wisdom_from_filename)(path) && !X(import_wisdom_from_filename)("."));
}

static void a_failed_export_keeps_the_old_file(const char *text) {
    char path[] = "gyre-fftw-wisdom-XXXXXX";
    CHECK(close(mkstemp(path)) == 0);
    CHECK(X(import_wisdom_from_string)(text) && X(export_wisdom_to_filename)(path));
    obstruct_replacing(path);
    const int written = X(export_wisdom_to_filename)(path);
    end_obstruction();
    CHECK(!written);
    forget();
    CHECK(X(import_wisdom_from_filename)(path) && wisdom_is(text) && unlink(path) == 0);
}

static void imports_add_up(const char *text) {
    forget();
    CHECK(transforms(LENGTH + 1, BATCH, FFTW_MEASURE) && X(import_wisdom_from_string)(text));
    CHECK(is_known(LENGTH, FFTW_PATIENT) && is_known(LENGTH + 1, FFTW_MEASURE));
}

static void resaved_copies_are_the_same(const char *text) {
    static const struct {
        const char *start;
        const char *line_end;
    } styles[] = {{"", "\r\n"}, {"\xEF\xBB\xBF", "\r\n"}, {"\n\n", " \t\n\n"}, {"", ""}};
    for (int i = 0; i < COUNT(styles); i++) {
        char *copy = malloc(4 * strlen(text) + 4);
        CHECK(copy);
        char *end = copy + sprintf(copy, "%s", styles[i].start);
        for (const char *c = text; *c; c++)
            end += sprintf(end, "%s", *c == '\n' ? styles[i].line_end : (char[]){*c, '\0'});
        forget();
        CHECK(X(import_wisdom_from_string)(copy) && wisdom_is(text));
        free(copy);
    }
}

/* Cuts the text short, and changes one character, at every place where that matters. */
static void damaged_text_changes_nothing(char *text) {
    forget();
    char *empty = exported();
    for (char *c = text; *c; c++) {
        const char original = *c;
        if (isspace((unsigned char)original))
            continue;
        const char damages[] = {'\0', (char)(original ^ 1), original == ')' ? '(' : ')'};
        for (int i = 0; i < COUNT(damages); i++) {
            *c = damages[i];
            CHECK(!X(import_wisdom_from_string)(text));
        }
        *c = original;
    }
    CHECK(wisdom_is(empty));
    CHECK(X(import_wisdom_from_string)(empty) && wisdom_is(empty));
    free(empty);
}

/* The samples hold these problems, as the first release of the format wrote them: one for each way
 * in which a problem is restated before it is hashed. */
static void the_stored_sample_opens(const char *own, const char *other_precision) {
    real in[64], out[64];
    forget();
    CHECK(access(other_precision, R_OK) == 0 && !X(import_wisdom_from_filename)(other_precision));
    CHECK(!is_known(LENGTH, FFTW_ESTIMATE));
    CHECK(X(import_wisdom_from_filename)(own) && is_known(LENGTH, FFTW_PATIENT));
    const unsigned known = FFTW_WISDOM_ONLY;
    const X(iodim64) dim = {4, 2, 2}, loops[] = {{2, 8, 8}, {1, 5, 5}, {3, 16, 16}, {2, 0, 0}};
    complex_number *from = (complex_number *)in, *to = (complex_number *)out;
    X(plan)
    plans[] = {X(plan_dft_3d)(2, 1, 3, from, to, FFTW_BACKWARD, known),
               X(plan_dft_c2r_2d)(3, 1, from, out, known),
               X(plan_dft)(0, NULL, from, to, FFTW_FORWARD, known),
               X(plan_guru64_split_dft)(1, &dim, 0, NULL, in, in + 32, out, out + 32, known),
               X(plan_guru64_split_dft)(1, &dim, 0, NULL, in + 1, in, out + 1, out, known),
               X(plan_guru64_split_dft_r2c)(1, &dim, 4, loops, in, out, out + 1, known),
               X(plan_r2r_2d)(1, 5, in, out, FFTW_RODFT11, FFTW_HC2R, known),
               X(plan_dft_r2c_2d)(4, 6, in, to, known),
               X(plan_r2r_1d)(64, in, in, FFTW_REDFT10, known)};
    for (int i = 0; i < COUNT(plans); i++) {
        CHECK(plans[i]);
        X(destroy_plan)(plans[i]);
    }
    CHECK(!X(plan_r2r_1d)(64, in, in, FFTW_REDFT01, FFTW_WISDOM_ONLY));
}

/* The sample is a header of FFTW's, one of its plans, and then the first sample in pieces. */
static void fftws_plans_are_carried_unless_damaged(const char *path) {
    static char text[1 << 15];
    FILE *file = fopen(path, "r");
    CHECK(file && fread(text, 1, sizeof text - 1, file) && feof(file) && fclose(file) == 0);
    const char *plan = strchr(text, '\n') + 1;
    char *piece = strchr(plan, '\n') + 1;

    forget();
    char *empty = exported();
    /* A parenthesis in place of the plan's last digit would make a whole text. */
    for (char *c = text; c < piece - strlen("0)\n"); c++) {
        const char original = *c;
        const char damages[] = {'\0', original == ')' ? '(' : ')'};
        for (int i = 0; i < COUNT(damages); i++) {
            *c = damages[i];
            CHECK(!X(import_wisdom_from_string)(text));
        }
        *c = original;
    }
    CHECK(wisdom_is(empty));
    free(empty);

    /* A piece that belongs nowhere costs Gyre's wisdom, but not FFTW's. */
    memset(strstr(piece, "#x00000000") + 2, 'f', 8);
    CHECK(!X(import_wisdom_from_string)(text) && !is_known(LENGTH, FFTW_ESTIMATE));
    char *saved = exported();
    CHECK(strncmp(saved, text, piece - text) == 0 && X(import_wisdom_from_string)(saved));
    free(saved);
}

int main(int argc, char **argv) {
    CHECK(argc == 4);
    a_skipped_timing_is_not_known();
    only_planned_problems_are_known();
    char *text = exported();
    every_route_carries_the_same(text);
    a_failed_export_keeps_the_old_file(text);
    imports_add_up(text);
    resaved_copies_are_the_same(text);
    damaged_text_changes_nothing(text);
    free(text);
    the_stored_sample_opens(argv[1], argv[2]);
    fftws_plans_are_carried_unless_damaged(argv[3]);
    the_stored_sample_opens(argv[3], argv[2]);
    X(cleanup)();
    return 0;
}
