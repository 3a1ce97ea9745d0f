/* Writes whole files, so that a failure or a second writer cannot damage the old
 * one. The functions that return int give 0 or an errno. */
#ifndef GYRE_BASE_FILE_H
#define GYRE_BASE_FILE_H

#include "base/file_system.h"

/* A regular file is written under a temporary name. Pipes, devices and open descriptors are written
 * directly. */
int gy_output_open(gy_output *output, const char *path);

/* Each closes the stream. The first puts the new file in place, unless a write has failed. */
int gy_output_commit(gy_output *output);
void gy_output_discard(gy_output *output);

/* Opens, writes and commits. */
int gy_replace_file(const char *path, const void *data, size_t bytes);

#endif
