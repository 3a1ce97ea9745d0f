/* Windows's errors about files, in C's terms. */
#ifndef GYRE_BASE_WINDOWS_ERRORS_H
#define GYRE_BASE_WINDOWS_ERRORS_H

#include <errno.h>
#include <windows.h>

/* Sets errno from the thread's last error, and returns -1. */
static inline int gy_pass_on_error(void) {
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
        errno = ENOENT;
        break;
    case ERROR_FILE_EXISTS:
        errno = EEXIST;
        break;
    case ERROR_INVALID_NAME:
        errno = EINVAL;
        break;
    case ERROR_SHARING_VIOLATION:
        errno = EBUSY;
        break;
    case ERROR_DISK_FULL:
        errno = ENOSPC;
        break;
    default:
        errno = EACCES;
    }
    return -1;
}

#endif
