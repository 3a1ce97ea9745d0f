/* Reads and writes the text form of benchmark cases. */
#include "cases.h"

#include <err.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* From GYRE_R2R on, these follow gyre_r2r_kind. */
static const char *const kinds[] = {"c2c",  "r2c",  "c2r",  "dct1", "dct2", "dct3", "dct4", "dst1",
                                    "dst2", "dst3", "dst4", "r2hc", "hc2r", "dht",  NULL};
static const char *const precisions[] = {"f32", "f64", NULL};
static const char *const layouts[] = {"rows", "cols"};
enum { LARGEST_STEP = 4096 };
static const char blanks[] = " \t\r\n";
static const char byte_order_mark[] = "\xEF\xBB\xBF";

static int choose(const char *word, const char *const *names, const char *expected,
                  const char *origin) {
    for (int i = 0; names[i]; i++)
        if (strcmp(word, names[i]) == 0)
            return i;
    errx(EXIT_USAGE, "%s: '%s' is not %s", origin, word, expected);
}

/* Returns the number of points. */
static int64_t parse_shape(bench_case *subject, const char *word, const char *origin) {
    int64_t points = 1;
    const char *rest = word;
    while (subject->rank < GYRE_MAX_RANK) {
        int64_t n = read_count(&rest, GYRE_MAX_LENGTH);
        if (n == 0 || n > GYRE_MAX_ELEMENTS / points)
            break;
        points *= n;
        subject->shape[subject->rank++] = n;
        if (*rest == '\0')
            return points;
        if (*rest++ != 'x')
            break;
    }
    errx(EXIT_USAGE, "%s: '%s' is not a shape such as 1024 or 64x48 within Gyre's limits", origin,
         word);
}

static void parse_batch(bench_case *subject, const char *word, int64_t limit, const char *origin) {
    const char *rest = word;
    subject->batch = read_count(&rest, limit);
    if (subject->batch > 0 && *rest == 'x') {
        rest++;
        subject->groups = subject->batch;
        subject->batch *= read_count(&rest, limit / subject->groups);
    }
    if (subject->batch == 0 || *rest != '\0')
        errx(EXIT_USAGE, "%s: '%s' is not a batch such as 8 or 64x2, from 1 to %" PRId64, origin,
             word, limit);
}

/* Advances *text past it. The step is 0 if there is no layout. */
static case_layout read_layout(const char **text) {
    case_layout layout = {.columns = **text == *layouts[true]};
    const char *name = layouts[layout.columns];
    if (strncmp(*text, name, strlen(name)) != 0)
        return layout;
    *text += strlen(name);
    layout.step = 1;
    if (**text == '*') {
        bool reversed = (*text)[1] == '-';
        *text += 1 + reversed;
        layout.step = (int)read_count(text, LARGEST_STEP) * (reversed ? -1 : 1);
    }
    return layout;
}

static void parse_layouts(bench_case *subject, const char *word, const char *origin) {
    const char *rest = word;
    subject->in = subject->out = read_layout(&rest);
    if (*rest == ':') {
        rest++;
        subject->out = read_layout(&rest);
    }
    if (subject->in.step == 0 || subject->out.step == 0 || *rest != '\0')
        errx(EXIT_USAGE,
             "%s: '%s' is not a layout such as rows, cols or rows*-2:rows, with steps up to %d",
             origin, word, LARGEST_STEP);
}

bench_case parse_case(const char *text, const char *origin) {
    char words[7][128];
    int count = sscanf(text, "%127s %127s %127s %127s %127s %127s %127s", words[0], words[1],
                       words[2], words[3], words[4], words[5], words[6]);
    if (count != 5 && count != 6)
        errx(EXIT_USAGE, "%s: '%s' is not '[family] kind precision shape batch layout'", origin,
             text);
    bench_case subject = packed_case;
    const char *family = count == 6 ? words[0] : "other";
    if (strlen(family) >= sizeof subject.family || strpbrk(family, ",\"\\"))
        errx(EXIT_USAGE,
             "%s: the family '%s' has a comma, a quote, a backslash or over %zu characters", origin,
             family, sizeof subject.family - 1);
    memcpy(subject.family, family, strlen(family));

    char(*field)[128] = words + (count - 5);
    int kind = choose(field[0], kinds,
                      "c2c, r2c, c2r, dct1 to dct4, dst1 to dst4, r2hc, hc2r or dht", origin);
    subject.kind = kind < GYRE_R2R ? (gyre_kind)kind : GYRE_R2R;
    if (subject.kind == GYRE_R2R)
        subject.r2r_kind = (gyre_r2r_kind)(GYRE_DCT1 + kind - GYRE_R2R);
    subject.precision = (gyre_precision)choose(field[1], precisions, "f32 or f64", origin);
    int64_t points = parse_shape(&subject, field[2], origin);
    parse_batch(&subject, field[3], GYRE_MAX_ELEMENTS / points, origin);
    parse_layouts(&subject, field[4], origin);
    return subject;
}

const char *kind_name(const bench_case *subject) {
    return kinds[(int)subject->kind + (subject->r2r_kind ? (int)subject->r2r_kind - GYRE_DCT1 : 0)];
}

bool has_equal_sides(const bench_case *subject) {
    return subject->in.columns == subject->out.columns && subject->in.step == subject->out.step;
}

bool has_plain_layout(const bench_case *subject) {
    return has_equal_sides(subject) && subject->in.step == 1 && subject->groups == 1;
}

bench_case as_packed_rows(bench_case subject) {
    subject.groups = packed_case.groups;
    subject.in = subject.out = packed_case.in;
    return subject;
}

__attribute__((format(printf, 2, 3))) static void append(case_label *label, const char *format,
                                                         ...) {
    size_t used = strlen(label->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(label->text + used, sizeof label->text - used, format, arguments);
    va_end(arguments);
}

static void append_layout(case_label *label, char separator, case_layout layout) {
    append(label, "%c%s", separator, layouts[layout.columns]);
    if (layout.step != 1)
        append(label, "*%d", layout.step);
}

case_label label_case(const bench_case *subject, char separator) {
    case_label label = {""};
    append(&label, "%s%c%s%c%s", subject->family, separator, kind_name(subject), separator,
           precisions[subject->precision]);
    for (int d = 0; d < subject->rank; d++)
        append(&label, "%c%" PRId64, d ? 'x' : separator, subject->shape[d]);
    append(&label, "%c", separator);
    if (subject->groups > 1)
        append(&label, "%" PRId64 "x", subject->groups);
    append(&label, "%" PRId64, subject->batch / subject->groups);
    append_layout(&label, separator, subject->in);
    if (!has_equal_sides(subject))
        append_layout(&label, ':', subject->out);
    return label;
}

void append_case(case_list *list, const bench_case *subject) {
    list->cases = resize_array(list->cases, list->count + 1, sizeof *subject);
    list->cases[list->count++] = *subject;
}

void read_cases(case_list *list, const char *path) {
    FILE *file = fopen(path, "r");
    if (!file)
        err(EXIT_USAGE, "cannot open %s", path);
    char line[4096];
    for (int number = 1; fgets(line, sizeof line, file); number++) {
        if (!strchr(line, '\n') && !feof(file))
            errx(EXIT_USAGE, "%s:%d: the line is too long", path, number);
        char *text = line;
        if (strncmp(text, byte_order_mark, strlen(byte_order_mark)) == 0)
            text += strlen(byte_order_mark);
        text[strcspn(text, "#\r\n")] = '\0';
        if (text[strspn(text, blanks)] == '\0')
            continue;
        char origin[512];
        snprintf(origin, sizeof origin, "%s:%d", path, number);
        bench_case subject = parse_case(text, origin);
        append_case(list, &subject);
    }
    if (ferror(file))
        err(EXIT_USAGE, "cannot read %s", path);
    fclose(file);
}
