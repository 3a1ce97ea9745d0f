/* Reads wisdom text, all of it or nothing. FFTW's own, and the other precision's, is declined. */
#include <stdlib.h>
#include <string.h>

#include "wisdom.h"

/* Room for Gyre's wisdom at its limit, once escaped, and for a full table. */
enum { MAX_TEXT_BYTES = 2 * GYRE_MAX_WISDOM_BYTES, HASH_DIGITS = 16 };

/* Copies all but white space, up to the parenthesis that closes the first and no further: more data
 * may follow. Foreign text is given up at its first wrong character. */
static bool read_text(X(read_char_func) read_char, void *data, FILE *copy) {
    static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";
    const char *header = WISDOM_HEADER;
    int depth = 0;
    for (int count = 0; count < MAX_TEXT_BYTES; count++) {
        const int got = read_char(data);
        const char c = (char)got;
        if (is_white_space(c) || (count < 3 && c == BYTE_ORDER_MARK[count])) {
            continue;
        }
        if (got == EOF || c == '\0' || (*header && c != *header++) || fputc(c, copy) == EOF) {
            return false;
        }
        depth += (c == '(') - (c == ')');
        if (depth == 0) {
            return true;
        }
    }
    return false;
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

int X(import_wisdom)(X(read_char_func) read_char, void *data) {
    char *text = NULL;
    size_t length = 0;
    FILE *copy = open_memstream(&text, &length);
    if (!copy) {
        return 0;
    }
    const bool complete = read_text(read_char, data, copy);
    const bool imported = fclose(copy) == 0 && text && complete && import_text(text);
    free(text);
    return imported;
}

static int read_from_string(void *cursor) {
    const char **at = cursor;
    return **at ? (unsigned char)*(*at)++ : EOF;
}

int X(import_wisdom_from_string)(const char *text) {
    return text && X(import_wisdom)(read_from_string, &text);
}

static int read_from_file(void *file) {
    return fgetc(file);
}

int X(import_wisdom_from_file)(FILE *file) {
    return file && X(import_wisdom)(read_from_file, file);
}

int X(import_wisdom_from_filename)(const char *path) {
    FILE *file = path ? fopen(path, "re") : NULL;
    const int imported = X(import_wisdom_from_file)(file);
    if (file) {
        (void)fclose(file);
    }
    return imported;
}

int X(import_system_wisdom)(void) {
    return X(import_wisdom_from_filename)(SYSTEM_WISDOM);
}
