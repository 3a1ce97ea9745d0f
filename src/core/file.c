/* Replaces a file in one step. */
#include "core/file.h"

#include <errno.h>
#include <limits.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* Returns 0 or an errno. */
static int write_file(const char *path, const char *mode, const void *data, size_t bytes) {
    FILE *file = fopen(path, mode);
    if (!file) {
        return errno;
    }
    const int error = fwrite(data, 1, bytes, file) == bytes ? 0 : errno;
    return fclose(file) == 0 || error ? error : errno;
}

int gy_replace_file(const char *path, const void *data, size_t bytes) {
    static atomic_uint serial;
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        return write_file(path, "we", data, bytes);
    }
    char resolved[PATH_MAX];
    char temporary[PATH_MAX + 32];
    path = realpath(path, resolved) ? resolved : path;
    (void)snprintf(temporary, sizeof temporary, "%s.%d.%u", path, getpid(), serial++);
    int error = write_file(temporary, "wxe", data, bytes);
    if (!error &&
        ((exists && chmod(temporary, old.st_mode) != 0) || rename(temporary, path) != 0)) {
        error = errno;
    }
    if (error && error != EEXIST) {
        unlink(temporary);
    }
    return error;
}
