/* Assertions that end the test at the first failure. */
#ifndef GYRE_TESTS_SUPPORT_CHECK_H
#define GYRE_TESTS_SUPPORT_CHECK_H

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum { EXIT_SKIPPED = 77 };

static inline void check_at(bool passed, const char *file, int line, const char *text) {
    if (!passed) {
        fprintf(stderr, "%s:%d: failed: %s\n", file, line, text);
        _Exit(EXIT_FAILURE);
    }
}

#define CHECK(condition) check_at((condition), __FILE__, __LINE__, #condition)
/* The first where addresses have 64 bits, and the second where they have 32. */
#define BY_WIDTH(wide, narrow) (sizeof(void *) == 8 ? (wide) : (narrow))
#define COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))

#endif
