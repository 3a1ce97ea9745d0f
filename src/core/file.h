/* Writes whole files. */
#ifndef GYRE_CORE_FILE_H
#define GYRE_CORE_FILE_H

#include <stddef.h>

/* By renaming a whole file over it, so that a failure or a second writer cannot damage it. Returns
 * 0 or an errno. */
int gy_replace_file(const char *path, const void *data, size_t bytes);

#endif
