/* The command's input and output files, "-" being the standard ones. A function that fails has
 * reported why. */
#ifndef GYRE_CLI_FILES_H
#define GYRE_CLI_FILES_H

#include <stdbool.h>
#include <stdio.h>

FILE *open_input(const char *path);

/* Gives a temporary copy of a pipe, which can be measured and read more than once. */
FILE *open_seekable_input(const char *path);

typedef struct file_format {
    const char *name; /* with its article */
    const char *extension;
    const char *signature; /* what every such file starts with; NULL: none is replaced unforced */
    bool needs_seeking;    /* its writer goes back to complete the header */
} file_format;

bool has_extension(const char *path, const char *extension);

/* The option that lets an output replace a file of another format. */
enum { KEY_FORCE = 'F' };

/* Call before the work. Refuses a file that is read-only or, unless forced, holds another format.
 */
bool may_replace(const char *path, const file_format *format, bool force);

/* Likewise refuses, unless forced, an output that is the input under any name. */
bool spares_input(const char *path, const char *input, bool force);

/* Call once the file is written. */
void warn_of_wrong_extension(const char *path, const file_format *format);

/* Fills a file. It may leave write errors in the stream, and reports any other failure itself. */
typedef bool (*file_writer)(FILE *file, void *contents);

/* Writes as gy_output_open describes, and leaves no temporary file if a signal ends the run. */
bool write_output(const char *path, const file_format *format, file_writer writer, void *contents);

#endif
