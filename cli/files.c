/* Opens inputs, and writes outputs so that a failed run leaves the old file as it was. */
#include "files.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "report.h"

enum { MAX_LINKS = 40 }; /* as in Linux */

static char temporary_path[PATH_MAX]; /* static for the signal handler */

FILE *open_input(const char *path) {
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    if (!file)
        report("%s: %s", path, strerror(errno));
    return file;
}

/* The open descriptor that a path stands for, or -1. */
static int named_descriptor(const char *path) {
    static const char *const folders[] = {"/dev/fd/", "/proc/self/fd/"};
    for (size_t i = 0; i < sizeof folders / sizeof *folders; i++) {
        size_t length = strlen(folders[i]);
        if (strncmp(path, folders[i], length) != 0)
            continue;
        char *end;
        long descriptor = strtol(path + length, &end, 10);
        if (end != path + length && !*end && descriptor <= INT_MAX)
            return (int)descriptor;
    }
    return strcmp(path, "-") == 0 ? STDOUT_FILENO : -1;
}

/* Puts `name` in place of the path's last part, or of all of it if `name` is absolute. */
static bool replace_name(char path[PATH_MAX], const char *name) {
    char *slash = strrchr(path, '/');
    size_t kept = slash && name[0] != '/' ? (size_t)(slash + 1 - path) : 0;
    errno = ENAMETOOLONG;
    return (size_t)snprintf(path + kept, PATH_MAX - kept, "%s", name) < PATH_MAX - kept;
}

/* Unlike realpath, this also follows a link to a file that does not exist yet. */
static bool follow_links(const char *path, char target[PATH_MAX]) {
    target[0] = '\0';
    if (!replace_name(target, path))
        return false;
    for (int depth = 0; depth < MAX_LINKS; depth++) {
        char link[PATH_MAX] = "";
        if (named_descriptor(target) >= 0 || readlink(target, link, sizeof link - 1) < 0)
            return true;
        if (!replace_name(target, link))
            return false;
    }
    errno = ELOOP;
    return false;
}

/* `file` is NULL if opening it has just failed. */
static bool fill_and_close(FILE *file, bool to_disk, const char *path, file_writer writer,
                           const void *contents) {
    if (!file)
        return FAIL("%s: %s", path, strerror(errno));
    bool filled = writer(file, contents);
    if (filled && (ferror(file) || fflush(file) != 0 || (to_disk && fsync(fileno(file)) != 0)))
        filled = FAIL("%s: %s", path, strerror(errno));
    if (fclose(file) != 0 && filled)
        filled = FAIL("%s: %s", path, strerror(errno));
    return filled;
}

static void remove_temporary_and_end(int signal_number) {
    unlink(temporary_path);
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

/* As far as the user's rights and the file system allow. `old` is NULL for a new file. */
static void set_permissions(int descriptor, const struct stat *old) {
    mode_t mask = umask(0);
    umask(mask);
    mode_t mode = old ? old->st_mode & ACCESSPERMS : DEFFILEMODE & ~mask;
    if (old && fchown(descriptor, old->st_uid, old->st_gid) != 0 &&
        fchown(descriptor, (uid_t)-1, old->st_gid) != 0)
        mode &= ~mask; /* the old group's rights would pass to another group */
    fchmod(descriptor, mode);
}

bool write_output(const char *path, file_writer writer, const void *contents) {
    char target[PATH_MAX];
    if (!follow_links(path, target))
        return FAIL("%s: %s", path, strerror(errno));
    int descriptor = named_descriptor(target);
    if (descriptor >= 0)
        return fill_and_close(fdopen(dup(descriptor), "wb"), false, path, writer, contents);
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode))
        return fill_and_close(fopen(path, "wb"), false, path, writer, contents);

    memcpy(temporary_path, target, sizeof temporary_path);
    if ((exists && access(target, W_OK) != 0) || !replace_name(temporary_path, ".gyre-XXXXXX"))
        return FAIL("%s: %s", path, strerror(errno));
    clean_up_on_signals();
    descriptor = mkstemp(temporary_path);
    if (descriptor < 0)
        return FAIL("%s: cannot create a file in its folder: %s", path, strerror(errno));
    set_permissions(descriptor, exists ? &old : NULL);
    bool written = fill_and_close(fdopen(descriptor, "wb"), true, path, writer, contents) &&
                   (rename(temporary_path, target) == 0 || FAIL("%s: %s", path, strerror(errno)));
    if (!written)
        unlink(temporary_path);
    return written;
}
