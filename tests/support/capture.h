/* Catches what the program prints on a standard stream. */
#ifndef GYRE_TESTS_SUPPORT_CAPTURE_H
#define GYRE_TESTS_SUPPORT_CAPTURE_H

#include <unistd.h>

#include "check.h"

typedef struct capture {
    FILE *stream, *file;
    int saved;
} capture;

static inline capture start_capture(FILE *stream) {
    const capture caught = {.stream = stream, .file = tmpfile(), .saved = dup(fileno(stream))};
    CHECK(caught.file && caught.saved >= 0 && fflush(stream) == 0);
    CHECK(dup2(fileno(caught.file), fileno(stream)) >= 0);
    return caught;
}

/* The text lasts until the next call. */
static inline const char *end_capture(capture caught) {
    static char text[1 << 14];
    CHECK(fflush(caught.stream) == 0 && dup2(caught.saved, fileno(caught.stream)) >= 0);
    rewind(caught.file);
    text[fread(text, 1, sizeof text - 1, caught.file)] = '\0';
    CHECK(close(caught.saved) == 0 && fclose(caught.file) == 0);
    return text;
}

#endif
