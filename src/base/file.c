/* Replaces a file in one step, by renaming a complete one over it. */
#include "base/file.h"

#include <errno.h>
#include <unistd.h>

static void remove_temporary(const gy_output *output) {
    if (output->temporary[0]) {
        gy_remove_file(output->temporary);
    }
}

int gy_output_open(gy_output *output, const char *path) {
    output->stream = NULL;
    output->temporary[0] = '\0';
    int error = 0;
    const int descriptor = gy_open_output_descriptor(output, path);
    if (descriptor < 0) {
        return errno;
    }
    output->stream = fdopen(descriptor, "wb");
    if (!output->stream) {
        error = errno;
        close(descriptor);
        remove_temporary(output);
    }
    return error;
}

int gy_output_commit(gy_output *output) {
    const bool renames = output->temporary[0] != '\0';
    int error = 0;
    if (ferror(output->stream) || fflush(output->stream) != 0 ||
        (renames && gy_sync_descriptor(fileno(output->stream)) != 0)) {
        error = errno ? errno : EIO;
    }
    if (fclose(output->stream) != 0 && !error) {
        error = errno;
    }
    if (!error && renames && gy_move_file(output->temporary, output->target) != 0) {
        error = errno;
    }
    if (error) {
        remove_temporary(output);
    }
    return error;
}

void gy_output_discard(gy_output *output) {
    (void)fclose(output->stream);
    remove_temporary(output);
}

int gy_replace_file(const char *path, const void *data, size_t bytes) {
    gy_output output;
    const int error = gy_output_open(&output, path);
    if (!output.stream) {
        return error;
    }
    (void)fwrite(data, 1, bytes, output.stream);
    return gy_output_commit(&output);
}
