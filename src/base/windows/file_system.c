/* Windows's files. */
#include "base/file_system.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/windows/wide.h"

/* Windows has no such names, but they let a client mean its standard streams. */
int gy_path_descriptor(const char *path) {
    return strcmp(path, "/dev/fd/0") == 0 ? 0 : strcmp(path, "/dev/fd/1") == 0 ? 1 : -1;
}

FILE *gy_open_input(const char *path) {
    return _wfopen(gy_widen(path, &(gy_wide_path){{0}}), L"rbN");
}

FILE *gy_open_regular(const char *path, size_t *bytes) {
    FILE *file = gy_open_input(path);
    *bytes = file ? (size_t)_filelengthi64(_fileno(file)) : 0;
    return file;
}

bool gy_make_private_folder(const char *path) {
    gy_wide_path wide;
    return CreateDirectoryW(gy_widen(path, &wide), NULL) || GetLastError() == ERROR_ALREADY_EXISTS;
}

/* Devices and pipes, such as NUL, have full paths that start with \\.\ */
static bool is_device(const char *path) {
    gy_wide_path given;
    wchar_t full[MAX_PATH];
    return _wfullpath(full, gy_widen(path, &given), MAX_PATH) && wcsncmp(full, L"\\\\.\\", 4) == 0;
}

static int open_descriptor(gy_output *output) {
    enum { FLAGS = _O_WRONLY | _O_BINARY | _O_NOINHERIT };
    static atomic_uint serial;
    gy_wide_path wide;
    int descriptor = gy_path_descriptor(output->target);
    if (descriptor >= 0) {
        descriptor = _dup(descriptor);
        _setmode(descriptor, _O_BINARY);
        return descriptor;
    }
    if (is_device(output->target)) {
        return _wopen(gy_widen(output->target, &wide), FLAGS);
    }
    do {
        if ((size_t)snprintf(output->temporary, GY_PATH_BYTES, "%s.gyre-%lu-%u", output->target,
                             GetCurrentProcessId(), serial++) >= GY_PATH_BYTES) {
            errno = ENAMETOOLONG;
            return -1;
        }
        descriptor = _wopen(gy_widen(output->temporary, &wide), FLAGS | _O_CREAT | _O_EXCL,
                            _S_IREAD | _S_IWRITE);
    } while (descriptor < 0 && errno == EEXIST);
    return descriptor;
}

int gy_open_output_descriptor(gy_output *output, const char *path) {
    if ((size_t)snprintf(output->target, GY_PATH_BYTES, "%s", path) >= GY_PATH_BYTES) {
        errno = ENAMETOOLONG;
        return -1;
    }
    return open_descriptor(output);
}

int gy_sync_descriptor(int descriptor) {
    return _commit(descriptor);
}

int gy_move_file(const char *from, const char *to) {
    gy_wide_path wide[2];
    if (MoveFileExW(gy_widen(from, &wide[0]), gy_widen(to, &wide[1]), MOVEFILE_REPLACE_EXISTING)) {
        return 0;
    }
    errno = GetLastError() == ERROR_SHARING_VIOLATION ? EBUSY : EACCES;
    return -1;
}

void gy_remove_file(const char *path) {
    _wunlink(gy_widen(path, &(gy_wide_path){{0}}));
}
