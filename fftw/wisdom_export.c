/* Writes the known problems and Gyre's timings as text, inside FFTW's wisdom if any is carried.
 * The same wisdom gives the same text. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/draft.h"
#include "base/file.h"
#include "carried.h"
#include "foreign.h"
#include "wisdom.h"

/* Another thread may add to the wisdom between measuring and copying it. */
static char *gyre_wisdom_text(void) {
    for (size_t capacity = 1, length = 0;; capacity = length + 1) {
        char *text = malloc(capacity);
        if (!text ||
            (gyre_wisdom_export(text, capacity, &length) == GYRE_OK && length < capacity)) {
            return text;
        }
        free(text);
    }
}

/* Escaped as in a URL, since programs may add or drop white space. */
static bool write_timings(gy_draft *draft) {
    char *text = gyre_wisdom_text();
    if (!text) {
        return false;
    }
    gy_draft_printf(draft, "  " WISDOM_TIMINGS "\n    ");
    for (const unsigned char *c = (const unsigned char *)text; *c; c++) {
        if (*c < ' ' || *c > '~' || strchr("()+%", *c)) {
            gy_draft_printf(draft, "%%%02x%s", *c, *c == '\n' && c[1] ? "\n    " : "");
        } else {
            gy_draft_add(draft, *c == ' ' ? "+" : (const char *)c, 1);
        }
    }
    gy_draft_printf(draft, ")\n");
    free(text);
    return true;
}

static bool write_contents(gy_draft *draft) {
    size_t count = 0;
    known_entry *entries = known_list(&count);
    if (!entries) {
        return false;
    }
    bool has_timings = false;
    gy_draft_printf(draft, WISDOM_HEADER "\n");
    for (size_t i = 0; i < count; i++) {
        gy_draft_printf(draft, "  (%016" PRIx64 " %d)\n", entries[i].key, (int)entries[i].rigor);
        has_timings |= entries[i].rigor >= RIGOR_PATIENT;
    }
    free(entries);
    return !has_timings || write_timings(draft);
}

static char *own_text(void) {
    gy_draft draft = {0};
    const bool written = write_contents(&draft);
    gy_draft_printf(&draft, "  " WISDOM_SUM " %016" PRIx64 ")\n)\n",
                    wisdom_checksum(draft.text, draft.length));
    return gy_draft_finish(&draft, written);
}

/* `replaced` is NULL, or FFTW's plans in the file that the text will replace. */
static char *whole_text(const char *replaced) {
    char *plans = NULL;
    char *own = carried_with(replaced, &plans) ? own_text() : NULL;
    if (!plans) {
        return own;
    }
    char *text = own ? foreign_join(plans, own) : NULL;
    free(plans);
    free(own);
    return text;
}

char *X(export_wisdom_to_string)(void) {
    return whole_text(NULL);
}

void X(export_wisdom)(X(write_char_func) write_char, void *data) {
    char *text = X(export_wisdom_to_string)();
    for (const char *c = text; c && *c; c++) {
        write_char(*c, data);
    }
    free(text);
}

static void write_to_file(char c, void *file) {
    fputc(c, file);
}

void X(export_wisdom_to_file)(FILE *file) {
    X(export_wisdom)(write_to_file, file);
}

/* Reading a pipe or a terminal would wait, or take what is meant for another. */
static bool is_regular_file(const char *path) {
    gy_file_facts facts;
    return gy_examine_file(path, &facts) && facts.is_regular;
}

int X(export_wisdom_to_filename)(const char *path) {
    char *replaced = is_regular_file(path) ? foreign_plans_in_file(path) : NULL;
    char *text = whole_text(replaced);
    free(replaced);
    const bool written = text && gy_replace_file(path, text, strlen(text)) == 0;
    free(text);
    return written;
}
