/* Doubles a draft's memory as it fills. */
#include "base/draft.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The place for `count` more bytes and a zero, or NULL. */
static char *extend(gy_draft *draft, size_t count) {
    if (!draft->lacks_memory && draft->length + count >= draft->capacity) {
        draft->capacity = 2 * (draft->length + count + 1);
        char *larger = realloc(draft->text, draft->capacity);
        draft->text = larger ? larger : draft->text;
        draft->lacks_memory = !larger;
    }
    if (draft->lacks_memory) {
        return NULL;
    }
    draft->length += count;
    draft->text[draft->length] = '\0';
    return draft->text + draft->length - count;
}

void gy_draft_add(gy_draft *draft, const char *bytes, size_t count) {
    char *place = extend(draft, count);
    if (place) {
        memcpy(place, bytes, count);
    }
}

void gy_draft_printf(gy_draft *draft, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const size_t count = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *place = extend(draft, count);
    if (place) {
        va_start(arguments, format);
        (void)vsnprintf(place, count + 1, format, arguments);
        va_end(arguments);
    }
}

char *gy_draft_finish(gy_draft *draft, bool is_wanted) {
    if (is_wanted && extend(draft, 0)) {
        return draft->text;
    }
    free(draft->text);
    return NULL;
}
