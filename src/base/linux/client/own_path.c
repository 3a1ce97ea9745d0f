/* Where Linux says that the program is. */
#include <stdlib.h>

#include "base/program.h"

bool gy_find_own_path(char path[GY_PATH_BYTES]) {
    return realpath("/proc/self/exe", path) != NULL;
}
