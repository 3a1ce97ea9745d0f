/* Reads wisdom text, all of it or nothing. FFTW's own is carried along, and the other precision's
 * is declined. */
#include <stdlib.h>
#include <string.h>

#include "base/draft.h"
#include "base/file_system.h"
#include "carried.h"
#include "foreign.h"
#include "wisdom.h"

enum { HASH_DIGITS = 16 };

/* What is left of a header after one more character, or NULL once one was wrong. */
static const char *rest_after(const char *header, char c) {
    if (!header || !*header) {
        return header;
    }
    return c == *header ? header + 1 : NULL;
}

/* Copies up to the parenthesis that closes the first and no further: more data may follow. Gyre's
 * text loses its white space, FFTW's keeps a space for each run, and any other is given up at its
 * first wrong character. */
static bool copy_text(X(read_char_func) read_char, void *data, gy_draft *copy) {
    static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";
    const char *own = WISDOM_HEADER;
    const char *foreign = FOREIGN_START;
    bool owes_space = false;
    int depth = 0;
    for (int count = 0; count < MAX_TEXT_BYTES; count++) {
        const int got = read_char(data);
        const char c = (char)got;
        if (is_white_space(c) || (count < 3 && c == BYTE_ORDER_MARK[count])) {
            owes_space = foreign && !*foreign;
            continue;
        }
        own = rest_after(own, c);
        foreign = rest_after(foreign, c);
        if (got == EOF || c == '\0' || (!own && !foreign)) {
            return false;
        }
        gy_draft_add(copy, " ", owes_space);
        gy_draft_add(copy, &c, 1);
        owes_space = false;
        depth += (c == '(') - (c == ')');
        if (depth == 0) {
            return true;
        }
    }
    return false;
}

/* What copy_text copies, for the caller to free, or NULL. */
static char *read_text(X(read_char_func) read_char, void *data) {
    gy_draft copy = {0};
    return gy_draft_finish(&copy, copy_text(read_char, data, &copy));
}

static int read_from_string(void *cursor) {
    const char **at = cursor;
    return **at ? (unsigned char)*(*at)++ : EOF;
}

static int read_from_file(void *file) {
    return fgetc(file);
}

static char *read_string(const char *string) {
    return string ? read_text(read_from_string, &string) : NULL;
}

static char *read_file(const char *path) {
    FILE *file = path ? gy_open_input(path) : NULL;
    if (!file) {
        return NULL;
    }
    char *text = read_text(read_from_file, file);
    (void)fclose(file);
    return text;
}

static bool is_foreign(const char *text) {
    return text && strncmp(text, FOREIGN_START, strlen(FOREIGN_START)) == 0;
}

/* Each of these moves `*at` past what it has read. */
static bool take(char **at, const char *expected) {
    const size_t length = strlen(expected);
    const bool found = strncmp(*at, expected, length) == 0;
    *at += found ? length : 0;
    return found;
}

static bool take_hex(char **at, int digits, uint64_t *value) {
    static const char DIGITS[] = "0123456789abcdef";
    *value = 0;
    for (int i = 0; i < digits; i++) {
        const char *digit = memchr(DIGITS, **at, sizeof DIGITS - 1);
        if (!digit) {
            return false;
        }
        *value = *value * 16 + (uint64_t)(digit - DIGITS);
        ++*at;
    }
    return true;
}

/* Does not move unless there is an entry. */
static bool take_entry(char **at, known_entry *entry) {
    char *next = *at;
    uint64_t level = 0;
    if (!take(&next, "(") || !take_hex(&next, HASH_DIGITS, &entry->key) ||
        !take_hex(&next, 1, &level) || level < RIGOR_ESTIMATE || level > RIGOR_EXHAUSTIVE ||
        !take(&next, ")")) {
        return false;
    }
    entry->rigor = (rigor)level;
    *at = next;
    return true;
}

/* Undoes the escapes where they lie, and has Gyre check and take the result. */
static bool import_timings(char *text) {
    size_t length = 0;
    for (char *at = text; *at != ')';) {
        uint64_t c = (unsigned char)*at++;
        if (c == '+') {
            c = ' ';
        } else if (c == '%' && !take_hex(&at, 2, &c)) {
            return false;
        }
        text[length++] = (char)c;
    }
    return gyre_wisdom_import(text, length) == GYRE_OK;
}

/* `text` is as read_text leaves it. */
static bool import_text(char *text) {
    char *entries = text + strlen(WISDOM_HEADER);
    char *at = entries;
    known_entry entry;
    for (int count = 0; count < MAX_KNOWN && take_entry(&at, &entry); count++) {
    }
    char *timings = take(&at, WISDOM_TIMINGS) ? at : NULL;
    if (timings) {
        at = strchr(at, ')') + 1;
    }
    const uint64_t expected = wisdom_checksum(text, (size_t)(at - text));
    uint64_t sum = 0;
    if (!take(&at, WISDOM_SUM) || !take_hex(&at, HASH_DIGITS, &sum) || !take(&at, "))") ||
        sum != expected || (timings && !import_timings(timings))) {
        return false;
    }
    while (take_entry(&entries, &entry)) {
        known_add(entry.key, entry.rigor);
    }
    return true;
}

/* Takes and frees what read_text gave. Succeeds only if there is wisdom that Gyre can use. */
static int import(char *text, bool carries_plans) {
    if (is_foreign(text)) {
        char *own = NULL;
        char *plans = foreign_split(text, &own);
        if (plans && carries_plans) {
            carried_add(plans);
        }
        free(text);
        text = plans ? read_string(own) : NULL;
        free(plans);
        free(own);
    }
    const bool imported = text && !is_foreign(text) && import_text(text);
    free(text);
    return imported;
}

int X(import_wisdom)(X(read_char_func) read_char, void *data) {
    return import(read_text(read_char, data), true);
}

int X(import_wisdom_from_string)(const char *text) {
    return import(read_string(text), true);
}

int X(import_wisdom_from_file)(FILE *file) {
    return file && X(import_wisdom)(read_from_file, file);
}

int X(import_wisdom_from_filename)(const char *path) {
    return import(read_file(path), true);
}

/* Its plans stay in their file, and must not displace those of the program's own. */
int X(import_system_wisdom)(void) {
    return import(read_file(SYSTEM_WISDOM), false);
}

char *foreign_plans_in_file(const char *path) {
    char *text = read_file(path);
    char *plans = is_foreign(text) ? foreign_split(text, NULL) : NULL;
    free(text);
    return plans;
}
