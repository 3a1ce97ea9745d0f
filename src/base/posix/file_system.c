/* POSIX's files. A replaced one keeps its mode, its owner and the symbolic links to it. */
#include "base/file_system.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LINKS = 40, ALL_BITS = 07777, ACCESS_BITS = 0777, NEW_FILE_BITS = 0666 };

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
static bool replace_name(char path[GY_PATH_BYTES], const char *name) {
    const char *slash = strrchr(path, '/');
    const size_t kept = slash && name[0] != '/' ? (size_t)(slash + 1 - path) : 0;
    return (size_t)snprintf(path + kept, GY_PATH_BYTES - kept, "%s", name) < GY_PATH_BYTES - kept;
}

/* Unlike realpath, this also follows a link to a file that does not exist yet. */
static int follow_links(const char *path, char target[GY_PATH_BYTES]) {
    char link[GY_PATH_BYTES];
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
    char target[GY_PATH_BYTES];
    return follow_links(path, target) == 0 ? named_descriptor(target) : -1;
}

/* As far as the user's rights and the file system allow. If the group cannot be kept, the mode
 * stays narrowed by the umask, since the old group's rights would pass to another. */
static void copy_permissions(int descriptor, const struct stat *old) {
    if (fchown(descriptor, old->st_uid, old->st_gid) == 0) {
        (void)fchmod(descriptor, old->st_mode & ALL_BITS);
    } else if (fchown(descriptor, (uid_t)-1, old->st_gid) == 0) {
        (void)fchmod(descriptor, old->st_mode & ACCESS_BITS);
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
                          old ? old->st_mode & ACCESS_BITS : NEW_FILE_BITS);
    } while (descriptor < 0 && errno == EEXIST);
    if (descriptor >= 0 && old) {
        copy_permissions(descriptor, old);
    }
    return descriptor;
}

int gy_open_output_descriptor(gy_output *output, const char *path) {
    const int error = follow_links(path, output->target);
    if (error) {
        errno = error;
        return -1;
    }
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

int gy_sync_descriptor(int descriptor) {
    return fsync(descriptor);
}

int gy_move_file(const char *from, const char *to) {
    return rename(from, to);
}

void gy_remove_file(const char *path) {
    unlink(path);
}

FILE *gy_open_input(const char *path) {
    return fopen(path, "re");
}

/* Opening a pipe must not wait for a writer. */
FILE *gy_open_regular(const char *path, size_t *bytes) {
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    struct stat status;
    FILE *file =
        descriptor >= 0 && fstat(descriptor, &status) == 0 ? fdopen(descriptor, "rb") : NULL;
    if (!file && descriptor >= 0) {
        close(descriptor);
    }
    *bytes = file ? (size_t)status.st_size : 0;
    return file;
}

/* On macOS, stat would give a descriptor the volume of /dev. */
bool gy_examine_file(const char *path, gy_file_facts *facts) {
    const int descriptor = named_descriptor(path);
    struct stat status;
    if ((descriptor >= 0 ? fstat(descriptor, &status) : stat(path, &status)) != 0) {
        return false;
    }
    *facts = (gy_file_facts){.is_regular = S_ISREG(status.st_mode),
                             .is_writable = access(path, W_OK) == 0,
                             .holds_data = S_ISBLK(status.st_mode) ||
                                           (S_ISREG(status.st_mode) && status.st_size > 0),
                             .volume = (uint64_t)status.st_dev,
                             .index = status.st_ino};
    return true;
}

bool gy_make_private_folder(const char *path) {
    return access(path, X_OK) == 0 || mkdir(path, S_IRWXU) == 0 || access(path, X_OK) == 0;
}
