/* The system's files. Paths are in UTF-8 on Windows too. A failure gives NULL or -1, and errno. */
#ifndef GYRE_BASE_FILE_SYSTEM_H
#define GYRE_BASE_FILE_SYSTEM_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

enum { GY_PATH_BYTES = 4096 };

/* For bytes as they are. The second gives a size of 0 for a pipe. */
FILE *gy_open_input(const char *path);
FILE *gy_open_regular(const char *path, size_t *bytes);

typedef struct gy_file_facts {
    bool is_regular, is_writable;
    bool holds_data;        /* a regular file that is not empty, or a disk */
    uint64_t volume, index; /* the same under every name of a regular file */
} gy_file_facts;

/* False if there is no such file. "/dev/fd/0" and "/dev/fd/1" work on every system. If
 * the file is not writable, errno says why. */
bool gy_examine_file(const char *path, gy_file_facts *facts);

/* Whether the folder is there afterwards. */
bool gy_make_private_folder(const char *path);

/* The open descriptor that a path such as /dev/stdout stands for, or -1. */
int gy_path_descriptor(const char *path);

typedef struct gy_output {
    FILE *stream;
    char target[GY_PATH_BYTES];    /* where the symbolic links lead */
    char temporary[GY_PATH_BYTES]; /* empty if the target is written directly */
} gy_output;

/* Sets the output's target, and its temporary name if it needs one. */
int gy_open_output_descriptor(gy_output *output, const char *path);

int gy_sync_descriptor(int descriptor);
int gy_move_file(const char *from, const char *to);
void gy_remove_file(const char *path);

#endif
