/* Opens inputs, and writes outputs so that neither a failed run nor a slip loses a file. */
#include "files.h"

#include <errno.h>
#include <string.h>
#include <strings.h>

#include "base/file.h"
#include "base/program.h"
#include "progress.h"
#include "report.h"

static gy_output output; /* static for the signal handler */

FILE *open_input(const char *path) {
    FILE *file = strcmp(path, "-") == 0 ? stdin : gy_open_input(path);
    if (!file)
        report("%s: %s", path, strerror(errno));
    return file;
}

/* Errors are left in the streams. */
static void copy_rest(FILE *from, FILE *to) {
    char block[BUFSIZ];
    for (size_t size = sizeof block; size == sizeof block && !ferror(to);) {
        size = fread(block, 1, sizeof block, from);
        fwrite(block, 1, size, to);
    }
}

FILE *open_seekable_input(const char *path) {
    FILE *file = open_input(path);
    if (!file || (gy_can_seek(file) && ftello(file) == 0))
        return file;
    FILE *copy = gy_open_scratch();
    if (copy)
        copy_rest(file, copy);
    if (!copy || ferror(file) || ferror(copy) || fseeko(copy, 0, SEEK_SET) != 0) {
        report("%s: cannot make a temporary copy: %s", path, strerror(errno));
        if (copy)
            fclose(copy);
        copy = NULL;
    }
    fclose(file);
    return copy;
}

bool has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot + 1, extension) == 0;
}

static const char *output_path(const char *path) {
    return strcmp(path, "-") == 0 ? "/dev/fd/1" : path;
}

static bool check_contents(const char *path, const file_format *format) {
    if (!format->signature)
        return FAIL("%s: exists, and may be a recording; --force replaces it", path);
    FILE *file = gy_open_input(path);
    if (!file)
        return FAIL("%s: cannot see what it holds: %s; --force replaces it", path, strerror(errno));
    const char *expected = format->signature;
    while (*expected && getc(file) == (unsigned char)*expected)
        expected++;
    fclose(file);
    return !*expected || FAIL("%s: exists and is not %s; --force replaces it", path, format->name);
}

bool may_replace(const char *path, const file_format *format, bool force) {
    gy_file_facts old;
    if (gy_path_descriptor(output_path(path)) >= 0 || !gy_examine_file(path, &old))
        return true;
    if (!old.is_writable)
        return FAIL("%s: %s", path, strerror(errno));
    return force || !old.holds_data || check_contents(path, format);
}

bool spares_input(const char *path, const char *input, bool force) {
    gy_file_facts written, read;
    return force || !gy_examine_file(output_path(path), &written) || !written.is_regular ||
           !gy_examine_file(strcmp(input, "-") == 0 ? "/dev/fd/0" : input, &read) ||
           written.volume != read.volume || written.index != read.index ||
           FAIL("%s: is also an input; --force replaces it", path);
}

void warn_of_wrong_extension(const char *path, const file_format *format) {
    static const char *const known[] = {
        "aac",  "aif", "aiff", "au",  "avif", "bmp",  "caf",  "csv",  "eps",  "fits",
        "flac", "gif", "gz",   "h5",  "hdf5", "html", "jpeg", "jpg",  "json", "m4a",
        "mat",  "mkv", "mp3",  "mp4", "nc",   "npy",  "npz",  "ogg",  "opus", "pdf",
        "pgm",  "pkl", "png",  "ppm", "ps",   "pt",   "sph",  "svg",  "tif",  "tiff",
        "tsv",  "txt", "w64",  "wav", "webm", "webp", "wma",  "xlsx", "xml",  "zip"};
    if (has_extension(path, format->extension))
        return;
    for (size_t i = 0; i < sizeof known / sizeof *known; i++)
        if (has_extension(path, known[i]))
            report("%s: warning: written as %s, though its name ends in %s", path, format->name,
                   strrchr(path, '.'));
}

static bool write_through_copy(const char *path, file_writer writer, void *contents) {
    FILE *copy = gy_open_scratch();
    if (!copy)
        return FAIL("%s: cannot make a temporary file: %s", path, strerror(errno));
    bool done = writer(copy, contents);
    bool rewound = done && !ferror(copy) && fseeko(copy, 0, SEEK_SET) == 0;
    if (rewound)
        copy_rest(copy, output.stream);
    if (done && (!rewound || ferror(copy)))
        done = FAIL("%s: its temporary file: %s", path, strerror(errno));
    fclose(copy);
    return done;
}

bool write_output(const char *path, const file_format *format, file_writer writer, void *contents) {
    clear_progress(); /* the output may be the terminal too */
    gy_remove_if_interrupted(output.temporary);
    int error = gy_output_open(&output, output_path(path));
    if (error)
        return FAIL("%s: %s%s", path,
                    output.temporary[0] ? "cannot create a file in its folder: " : "",
                    strerror(error));
    bool done = format->needs_seeking && !output.temporary[0]
                    ? write_through_copy(path, writer, contents)
                    : writer(output.stream, contents);
    if (!done) {
        gy_output_discard(&output);
        return false;
    }
    error = gy_output_commit(&output);
    if (error)
        return FAIL("%s: %s", path, strerror(error));
    warn_of_wrong_extension(path, format);
    return true;
}
