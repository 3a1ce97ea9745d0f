/* Moves wisdom between the process and the caller's text or files. */
#include <errno.h>
#include <limits.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/error.h"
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
    char reason[128];
    return gy_fail(GYRE_ERROR_FILE, "cannot %s %s: %s", action, path,
                   strerror_r(error, reason, sizeof reason));
}

gyre_status gyre_wisdom_import_file(const char *path) {
    GY_TRY(gy_check_pointer("path", path));
    FILE *file = fopen(path, "re");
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

/* Returns 0 or an errno. */
static int write_file(const char *path, const char *mode, const gy_text *text) {
    FILE *file = fopen(path, mode);
    if (!file) {
        return errno;
    }
    const int error = fwrite(text->data, 1, text->length, file) == text->length ? 0 : errno;
    return fclose(file) == 0 || error ? error : errno;
}

/* By renaming a whole file over it, so that a failure or a second writer cannot damage it. */
static int replace_file(const char *path, const gy_text *text) {
    static atomic_uint serial;
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        return write_file(path, "we", text);
    }
    char resolved[PATH_MAX];
    char temporary[PATH_MAX + 32];
    path = realpath(path, resolved) ? resolved : path;
    (void)snprintf(temporary, sizeof temporary, "%s.%d.%u", path, getpid(), serial++);
    int error = write_file(temporary, "wxe", text);
    if (!error &&
        ((exists && chmod(temporary, old.st_mode) != 0) || rename(temporary, path) != 0)) {
        error = errno;
    }
    if (error && error != EEXIST) {
        unlink(temporary);
    }
    return error;
}

gyre_status gyre_wisdom_export_file(const char *path) {
    GY_TRY(gy_check_pointer("path", path));
    gy_text text = {0};
    GY_TRY(export_to_heap(&text));
    const int error = replace_file(path, &text);
    free(text.data);
    return error ? file_failure("write", path, error) : GYRE_OK;
}
