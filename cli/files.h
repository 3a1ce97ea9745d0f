/* The command's input and output files, "-" being the standard ones. A function that fails has
 * reported why. */
#ifndef GYRE_CLI_FILES_H
#define GYRE_CLI_FILES_H

#include <stdbool.h>
#include <stdio.h>

FILE *open_input(const char *path);

/* Fills a file. It may leave write errors in the stream, and reports any other failure itself. */
typedef bool (*file_writer)(FILE *file, const void *contents);

/* A regular file is replaced only once the new one is complete, and keeps its mode and the symbolic
 * links to it. Pipes, devices and open descriptors such as /dev/stdout are written directly. */
bool write_output(const char *path, file_writer writer, const void *contents);

#endif
