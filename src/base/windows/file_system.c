/* Windows's files. */
#include "base/file_system.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "base/windows/errors.h"
#include "base/windows/wide.h"

enum { SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE };

/* Windows has no such names, but they let a client mean its standard streams. */
int gy_path_descriptor(const char *path) {
    return strcmp(path, "/dev/fd/0") == 0 ? 0 : strcmp(path, "/dev/fd/1") == 0 ? 1 : -1;
}

static bool is_folder(const wchar_t *path) {
    const DWORD attributes = GetFileAttributesW(path);
    return attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_DIRECTORY;
}

FILE *gy_open_input(const char *path) {
    gy_wide_path wide;
    FILE *file = _wfopen(gy_widen(path, &wide), L"rbN");
    if (!file && is_folder(wide.text)) {
        errno = EISDIR;
    }
    return file;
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

static bool examine_handle(HANDLE file, gy_file_facts *facts) {
    BY_HANDLE_FILE_INFORMATION info;
    if (GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &info) &&
        !(info.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY)) {
        *facts = (gy_file_facts){.is_regular = true,
                                 .is_writable = !(info.dwFileAttributes & FILE_ATTRIBUTE_READONLY),
                                 .holds_data = info.nFileSizeHigh || info.nFileSizeLow,
                                 .volume = info.dwVolumeSerialNumber,
                                 .index = (uint64_t)info.nFileIndexHigh << 32 | info.nFileIndexLow};
    }
    errno = EACCES;
    return file != INVALID_HANDLE_VALUE; /* NOLINT(performance-no-int-to-ptr) */
}

bool gy_examine_file(const char *path, gy_file_facts *facts) {
    *facts = (gy_file_facts){.is_writable = true};
    const int descriptor = gy_path_descriptor(path);
    if (descriptor >= 0) {
        return examine_handle(gy_handle_of(descriptor), facts);
    }
    if (is_device(path)) { /* opening a pipe would use up its connection */
        return true;
    }
    HANDLE file = CreateFileW(gy_widen(path, &(gy_wide_path){{0}}), 0, SHARE_ALL, NULL,
                              OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    return examine_handle(file, facts) && CloseHandle(file);
}

/* Unlike a file from _wopen, it can be removed while it is open. */
static int create_file(const char *path) {
    const intptr_t file = (intptr_t)CreateFileW(gy_widen(path, &(gy_wide_path){{0}}), GENERIC_WRITE,
                                                SHARE_ALL, NULL, CREATE_NEW, 0, NULL);
    return file == -1 ? gy_pass_on_error() : _open_osfhandle(file, _O_WRONLY | _O_NOINHERIT);
}

static int open_descriptor(gy_output *output) {
    static atomic_uint serial;
    gy_wide_path wide;
    int descriptor = gy_path_descriptor(output->target);
    if (descriptor >= 0) {
        descriptor = _dup(descriptor);
        return descriptor >= 0 && _setmode(descriptor, _O_BINARY) >= 0 ? descriptor : -1;
    }
    if (is_device(output->target)) {
        return _wopen(gy_widen(output->target, &wide), _O_WRONLY | _O_BINARY | _O_NOINHERIT);
    }
    if (is_folder(gy_widen(output->target, &wide))) {
        errno = EISDIR;
        return -1;
    }
    do {
        if ((size_t)snprintf(output->temporary, GY_PATH_BYTES, "%s.gyre-%lu-%u", output->target,
                             GetCurrentProcessId(), serial++) >= GY_PATH_BYTES) {
            errno = ENAMETOOLONG;
            return -1;
        }
        descriptor = create_file(output->temporary);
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
    return gy_pass_on_error();
}

void gy_remove_file(const char *path) {
    _wunlink(gy_widen(path, &(gy_wide_path){{0}}));
}
