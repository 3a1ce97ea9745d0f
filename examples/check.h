/* The examples' error handling: print the library's reason and stop. */
#ifndef CHECK_H
#define CHECK_H

#include <gyre.h>
#include <stdio.h>
#include <stdlib.h>

static inline void check(gyre_status status) {
    if (status != GYRE_OK) {
        fprintf(stderr, "%s: %s\n", gyre_status_name(status), gyre_last_error());
        exit(EXIT_FAILURE);
    }
}

#endif
