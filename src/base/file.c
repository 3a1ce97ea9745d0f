/* Replaces a file in one step, by renaming a complete one over it. */
#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LINKS = 40 }; /* as in Linux */

static int named_descriptor(const char *path) {
    static const char *const folders[] = {"/dev/fd/", "/proc/self/fd/"};
    for (size_t i = 0; i < sizeof folders / sizeof *folders; i++) {
        const size_t length = strlen(folders[i]);
        if (strncmp(path, folders[i], length) != 0) {
            continue;
        }
        char *end;
        const long descriptor = strtol(path + length, &end, 10);
        if (end != path + length && !*end && descriptor <= INT_MAX) {
            return (int)descriptor;
        }
    }
    return -1;
}

/* Puts `name` in place of the path's last part, or of all of it if `name` is absolute. */
static bool replace_name(char path[PATH_MAX], const char *name) {
    const char *slash = strrchr(path, '/');
    const size_t kept = slash && name[0] != '/' ? (size_t)(slash + 1 - path) : 0;
    return (size_t)snprintf(path + kept, PATH_MAX - kept, "%s", name) < PATH_MAX - kept;
}

/* Unlike realpath, this also follows a link to a file that does not exist yet. */
static int follow_links(const char *path, char target[PATH_MAX]) {
    char link[PATH_MAX];
    target[0] = '\0';
    for (int depth = 0; depth <= MAX_LINKS; depth++) {
        if (!replace_name(target, depth == 0 ? path : link)) {
            return ENAMETOOLONG;
        }
        const ssize_t length = readlink(target, link, sizeof link - 1);
        if (length < 0 || named_descriptor(target) >= 0) {
            return 0;
        }
        link[length] = '\0';
    }
    return ELOOP;
}

int gy_path_descriptor(const char *path) {
    char target[PATH_MAX];
    return follow_links(path, target) == 0 ? named_descriptor(target) : -1;
}

/* As far as the user's rights and the file system allow. If the group cannot be kept, the mode
 * stays narrowed by the umask, since the old group's rights would pass to another. */
static void copy_permissions(int descriptor, const struct stat *old) {
    if (fchown(descriptor, old->st_uid, old->st_gid) == 0) {
        (void)fchmod(descriptor, old->st_mode & ALLPERMS);
    } else if (fchown(descriptor, (uid_t)-1, old->st_gid) == 0) {
        (void)fchmod(descriptor, old->st_mode & ACCESSPERMS);
    }
}

/* Returns a descriptor, or -1 with errno set. mkstemp would ignore the umask, which threads cannot
 * read safely. `old` is NULL for a new file. */
static int create_temporary(gy_output *output, const struct stat *old) {
    static atomic_uint serial;
    int descriptor;
    do {
        char name[32];
        (void)snprintf(name, sizeof name, ".gyre-%d-%u", getpid(), serial++);
        memcpy(output->temporary, output->target, strlen(output->target) + 1);
        if (!replace_name(output->temporary, name)) {
            errno = ENAMETOOLONG;
            return -1;
        }
        descriptor = open(output->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                          old ? old->st_mode & ACCESSPERMS : DEFFILEMODE);
    } while (descriptor < 0 && errno == EEXIST);
    if (descriptor >= 0 && old) {
        copy_permissions(descriptor, old);
    }
    return descriptor;
}

static int open_descriptor(gy_output *output, const char *path) {
    const int named = named_descriptor(output->target);
    if (named >= 0) {
        return fcntl(named, F_DUPFD_CLOEXEC, 0);
    }
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        return open(path, O_WRONLY | O_CLOEXEC);
    }
    return create_temporary(output, exists ? &old : NULL);
}

static void remove_temporary(const gy_output *output) {
    if (output->temporary[0]) {
        unlink(output->temporary);
    }
}

int gy_output_open(gy_output *output, const char *path) {
    output->stream = NULL;
    output->temporary[0] = '\0';
    int error = follow_links(path, output->target);
    if (error) {
        return error;
    }
    const int descriptor = open_descriptor(output, path);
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
        (renames && fsync(fileno(output->stream)) != 0)) {
        error = errno ? errno : EIO;
    }
    if (fclose(output->stream) != 0 && !error) {
        error = errno;
    }
    if (!error && renames && rename(output->temporary, output->target) != 0) {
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
