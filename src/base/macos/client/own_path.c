/* Where macOS says that the program is. */
#include <errno.h>
#include <mach-o/dyld.h>
#include <stdlib.h>

#include "base/program.h"

bool gy_find_own_path(char path[GY_PATH_BYTES]) {
    char started[GY_PATH_BYTES];
    uint32_t bytes = sizeof started;
    errno = ENAMETOOLONG;
    return _NSGetExecutablePath(started, &bytes) == 0 && realpath(started, path);
}
