/* Moves wisdom between the process and the caller's text or files. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "plan/wisdom.h"

gyre_status gyre_wisdom_export(char *text, size_t capacity, size_t *length) {
    if (capacity > 0) {
        GY_TRY(gy_check_pointer("text", text));
    }
    gy_text exported = {text, capacity, 0};
    gy_wisdom_export(&exported);
    if (length) {
        *length = exported.length;
    }
    return GYRE_OK;
}

static gyre_status import(const char *source, const char *text, size_t length) {
    if (length > GYRE_MAX_WISDOM_BYTES) {
        return gy_fail(GYRE_ERROR_TOO_LARGE, "%s is larger than the %d bytes that wisdom may have",
                       source, GYRE_MAX_WISDOM_BYTES);
    }
    return gy_wisdom_import(source, text, length);
}

gyre_status gyre_wisdom_import(const char *text, size_t length) {
    GY_TRY(gy_check_pointer("text", text));
    /* The length of a buffer may count its terminator. */
    return import("the text", text,
                  length - (length > 0 && length <= GYRE_MAX_WISDOM_BYTES && !text[length - 1]));
}

gyre_status gyre_wisdom_clear(void) {
    gy_wisdom_clear();
    return GYRE_OK;
}

static gyre_status file_failure(const char *action, const char *path, int error) {
    return gy_fail(GYRE_ERROR_FILE, "cannot %s %s: %s", action, path, strerror(error));
}

gyre_status gyre_wisdom_import_file(const char *path) {
    GY_TRY(gy_check_pointer("path", path));
    FILE *file = gy_open_input(path);
    if (!file) {
        return file_failure("read", path, errno);
    }
    /* Only the pages that the file fills are ever touched. */
    const size_t capacity = (size_t)GYRE_MAX_WISDOM_BYTES + 1;
    char *text = malloc(capacity);
    gyre_status status = text ? GYRE_OK : gy_out_of_memory("a wisdom file", capacity);
    if (text) {
        const size_t length = fread(text, 1, capacity, file);
        status = ferror(file) ? file_failure("read", path, errno) : import(path, text, length);
    }
    free(text);
    (void)fclose(file);
    return status;
}

/* Another thread may add to the wisdom between measuring and copying it. */
static gyre_status export_to_heap(gy_text *text) {
    for (gy_wisdom_export(text); text->length >= text->capacity; gy_wisdom_export(text)) {
        free(text->data);
        *text = (gy_text){malloc(text->length + 1), text->length + 1, 0};
        if (!text->data) {
            return gy_out_of_memory("wisdom", text->capacity);
        }
    }
    return GYRE_OK;
}

gyre_status gyre_wisdom_export_file(const char *path) {
    GY_TRY(gy_check_pointer("path", path));
    gy_text text = {0};
    GY_TRY(export_to_heap(&text));
    const int error = gy_replace_file(path, text.data, text.length);
    free(text.data);
    return error ? file_failure("write", path, error) : GYRE_OK;
}
