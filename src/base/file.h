/* Writes whole files, so that a failure or a second writer cannot damage the old one. The functions
 * that return int give 0 or an errno. */
#ifndef GYRE_BASE_FILE_H
#define GYRE_BASE_FILE_H

#include <limits.h>
#include <stddef.h>
#include <stdio.h>

typedef struct gy_output {
    FILE *stream;
    char target[PATH_MAX];    /* where the symbolic links lead */
    char temporary[PATH_MAX]; /* empty if the target is written directly */
} gy_output;

/* The open descriptor that a path such as /dev/stdout stands for, or -1. */
int gy_path_descriptor(const char *path);

/* A regular file is written under a temporary name, and keeps its mode, its owner and the symbolic
 * links to it. Pipes, devices and open descriptors are written directly. */
int gy_output_open(gy_output *output, const char *path);

/* Each closes the stream. The first puts the new file in place, unless a write has failed. */
int gy_output_commit(gy_output *output);
void gy_output_discard(gy_output *output);

/* Opens, writes and commits. */
int gy_replace_file(const char *path, const void *data, size_t bytes);

#endif
