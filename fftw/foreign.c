/* Takes FFTW's wisdom text apart, and puts it together. */
#include "foreign.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/draft.h"
#include "wisdom.h"

/* An entry ends with a hash of its problem, in four words. In a piece of Gyre's text these are the
 * piece's number, eight bytes, and a mark, which stored files hold and so may not change. */
enum { WORDS = 4, PIECE_BYTES = 8, PIECE_MARK = 0x47797231 };
#define PIECE_WORDS "#x%08zx #x%08" PRIx32 " #x%08" PRIx32 " #x%08x)\n"

/* Where the last four words start in the entry from `start` to `end`, or NULL. */
static const char *hash_of(const char *start, const char *end) {
    int found = 0;
    for (const char *c = end; c > start; c--) {
        if (c[0] == '#' && c[1] == 'x' && ++found == WORDS) {
            return c;
        }
    }
    return NULL;
}

/* ---- Taking apart ---- */

/* Says whether the hash is a piece, and if so puts it in its place in `own`, unless that is NULL.
 * FFTW writes entries in any order. */
static bool take_piece(const char *hash, char *own, size_t capacity) {
    unsigned long words[WORDS];
    for (int i = 0; i < WORDS; i++) {
        hash = strstr(hash, "#x") + 2;
        words[i] = strtoul(hash, NULL, 16);
    }
    if (words[WORDS - 1] != PIECE_MARK) {
        return false;
    }
    for (int i = 0; own && words[0] < capacity / PIECE_BYTES && i < PIECE_BYTES; i++) {
        own[words[0] * PIECE_BYTES + i] = (char)(words[1 + i / 4] >> (3 - i % 4) * 8);
    }
    return true;
}

/* Returns whether the entries are whole, and any is FFTW's. */
static bool copy_entries(const char *at, gy_draft *plans, char *own, size_t capacity) {
    bool has_plans = false;
    while (*at == '(') {
        const char *end = at + 1 + strcspn(at + 1, "()");
        const char *hash = *end == ')' ? hash_of(at, end) : NULL;
        if (!hash) {
            return false;
        }
        if (!take_piece(hash, own, capacity)) {
            gy_draft_printf(plans, "  %.*s)\n", (int)(end - at), at);
            has_plans = true;
        }
        at = end + 1 + (end[1] == ' ');
    }
    return has_plans && *at == ')';
}

char *foreign_split(const char *text, char **own) {
    const char *tag = text + strcspn(text, " ");
    const char *entries = strchr(tag, '(');
    if (!entries || strncmp(tag, FOREIGN_TAG, strlen(FOREIGN_TAG)) != 0) {
        return NULL;
    }
    /* A piece is shorter than the entry that holds it. */
    const size_t capacity = strlen(entries);
    if (own) {
        *own = calloc(capacity + 1, 1);
    }
    gy_draft plans = {0};
    gy_draft_printf(&plans, "%.*s\n", (int)(entries - text) - (entries[-1] == ' '), text);
    return gy_draft_finish(&plans, copy_entries(entries, &plans, own ? *own : NULL, capacity));
}

/* ---- Merging ---- */

static size_t line_length(const char *line) {
    return strcspn(line, "\n") + 1;
}

static int by_line(const void *a, const void *b) {
    const char *first = *(const char *const *)a;
    return strncmp(first, *(const char *const *)b, line_length(first));
}

/* Adds the entries to a list of `count`, and returns its new count. A NULL list only counts. */
static size_t list_entries(const char *plans, const char **list, size_t count) {
    for (const char *line = plans + line_length(plans); *line; line += line_length(line)) {
        if (list) {
            list[count] = line;
        }
        count++;
    }
    return count;
}

char *foreign_merge(const char *preferred, const char *others) {
    if (!preferred || !others || by_line(&preferred, &others) != 0) {
        return strdup(preferred ? preferred : others);
    }
    const size_t count = list_entries(preferred, NULL, list_entries(others, NULL, 0));
    const char **list = calloc(count + 1, sizeof *list);
    if (!list) {
        return NULL;
    }
    list_entries(preferred, list, list_entries(others, list, 0));
    qsort(list, count, sizeof *list, by_line);
    gy_draft plans = {0};
    gy_draft_add(&plans, preferred, line_length(preferred));
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || by_line(&list[i - 1], &list[i]) != 0) {
            gy_draft_add(&plans, list[i], line_length(list[i]));
        }
    }
    free(list);
    return gy_draft_finish(&plans, true);
}

/* ---- Putting together ---- */

/* The next four bytes that are not white space, or zeros past the end. */
static uint32_t take_word(const char **text) {
    uint32_t word = 0;
    for (int i = 0; i < 4; i++) {
        while (is_white_space(**text)) {
            ++*text;
        }
        word = word << 8 | (unsigned char)**text;
        *text += **text != '\0';
    }
    return word;
}

/* FFTW declines an entry whose algorithm it lacks, so each piece starts as one of its own does. */
static void write_pieces(gy_draft *text, const char *plans, const char *own) {
    const char *model = plans + line_length(plans);
    const size_t model_length = line_length(model);
    const int start_length = (int)(hash_of(model, model + model_length - 2) - model);
    const size_t most_pieces = strlen(own) / PIECE_BYTES + 1;
    /* Text that is too long to read back would lose the plans on the next save. */
    if (strlen(plans) + most_pieces * (start_length + sizeof "#x00000000" * WORDS + 1) >=
        MAX_TEXT_BYTES - 2) {
        return;
    }
    for (size_t number = 0; *own; number++) {
        const uint32_t first = take_word(&own);
        const uint32_t second = take_word(&own);
        gy_draft_printf(text, "%.*s" PIECE_WORDS, start_length, model, number, first, second,
                        PIECE_MARK);
    }
}

char *foreign_join(const char *plans, const char *own) {
    gy_draft text = {0};
    gy_draft_add(&text, plans, strlen(plans));
    write_pieces(&text, plans, own);
    gy_draft_printf(&text, ")\n");
    return gy_draft_finish(&text, true);
}
