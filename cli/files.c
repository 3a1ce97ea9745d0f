/* Opens inputs, and writes outputs so that neither a failed run nor a slip loses a file. */
#include "files.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "report.h"

static gy_output output; /* static for the signal handler */

FILE *open_input(const char *path) {
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    if (!file)
        report("%s: %s", path, strerror(errno));
    return file;
}

static const char *output_path(const char *path) {
    return strcmp(path, "-") == 0 ? "/dev/fd/1" : path;
}

static bool check_contents(const char *path, const file_format *format) {
    FILE *file = fopen(path, "rb");
    if (!file)
        return FAIL("%s: cannot see what it holds: %s; --force replaces it", path, strerror(errno));
    const char *expected = format->signature;
    while (*expected && getc(file) == (unsigned char)*expected)
        expected++;
    fclose(file);
    return !*expected || FAIL("%s: exists and is not %s; --force replaces it", path, format->name);
}

bool may_replace(const char *path, const file_format *format, bool force) {
    struct stat old;
    if (gy_path_descriptor(output_path(path)) >= 0 || stat(path, &old) != 0)
        return true;
    if (access(path, W_OK) != 0)
        return FAIL("%s: %s", path, strerror(errno));
    bool holds_data = S_ISBLK(old.st_mode) || (S_ISREG(old.st_mode) && old.st_size > 0);
    return force || !holds_data || check_contents(path, format);
}

void warn_of_wrong_extension(const char *path, const file_format *format) {
    static const char *const known[] = {
        "aac",  "aif", "aiff", "au",  "avif", "bmp",  "caf",  "csv",  "eps",  "fits",
        "flac", "gif", "gz",   "h5",  "hdf5", "html", "jpeg", "jpg",  "json", "m4a",
        "mat",  "mkv", "mp3",  "mp4", "nc",   "npy",  "npz",  "ogg",  "opus", "pdf",
        "pgm",  "pkl", "png",  "ppm", "ps",   "pt",   "sph",  "svg",  "tif",  "tiff",
        "tsv",  "txt", "w64",  "wav", "webm", "webp", "wma",  "xlsx", "xml",  "zip"};
    const char *dot = strrchr(path, '.');
    if (!dot || strcasecmp(dot + 1, format->extension) == 0)
        return;
    for (size_t i = 0; i < sizeof known / sizeof *known; i++)
        if (strcasecmp(dot + 1, known[i]) == 0)
            report("%s: warning: written as %s, though its name ends in %s", path, format->name,
                   dot);
}

static void remove_temporary_and_end(int signal_number) {
    unlink(output.temporary);
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

static void clean_up_on_signals(void) {
    static const int endings[] = {SIGHUP, SIGINT, SIGTERM};
    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++)
        if (signal(endings[i], remove_temporary_and_end) == SIG_IGN)
            signal(endings[i], SIG_IGN); /* under nohup, for one */
    signal(SIGXFSZ, SIG_IGN);            /* a file size limit is then an ordinary write error */
}

bool write_output(const char *path, const file_format *format, file_writer writer,
                  const void *contents) {
    clean_up_on_signals();
    int error = gy_output_open(&output, output_path(path));
    if (error)
        return FAIL("%s: %s%s", path,
                    output.temporary[0] ? "cannot create a file in its folder: " : "",
                    strerror(error));
    if (!writer(output.stream, contents)) {
        gy_output_discard(&output);
        return false;
    }
    error = gy_output_commit(&output);
    if (error)
        return FAIL("%s: %s", path, strerror(error));
    warn_of_wrong_extension(path, format);
    return true;
}
