/* NumPy's .npy files, formats 1 to 3. A function that returns false has reported why, under
 * `name`. */
#ifndef GYRE_CLI_NPY_H
#define GYRE_CLI_NPY_H

#include <stdbool.h>
#include <stdio.h>

#include "files.h"
#include "shape.h"

#define NPY_MAGIC "\x93NUMPY"
enum { NPY_MAGIC_SIZE = sizeof NPY_MAGIC - 1 };

extern const file_format npy_format;

typedef struct npy_header {
    char kind;     /* NumPy's letter: b, i, u, f or c */
    int item_size; /* in bytes */
    bool big_endian;
    bool fortran_order;
    array_shape shape; /* of the values as they are stored: reversed in Fortran order */
} npy_header;

/* Parses the header's Python dictionary. Only arrays of numbers up to 64 bits are accepted. */
bool npy_parse_header(const char *text, const char *name, npy_header *header);

/* Reads up to the values. Unless the file is a pipe, also checks that they are all there. */
bool npy_read_header(FILE *file, const char *name, npy_header *header);

/* The precision that NumPy 2 transforms this array in. */
gyre_precision npy_precision(const npy_header *header);

/* Reads the next `count` values as `type`, which must be complex if they are. */
bool npy_read_values(FILE *file, const char *name, const npy_header *header, gyre_type type,
                     int64_t count, void *values);

/* `shape` is as in npy_header. Write errors are left in the stream, for ferror. */
void npy_write(FILE *file, const array_shape *shape, bool fortran_order, gyre_type type,
               const void *values);

/* The same in parts: the header, then numbers that are rounded to the file's precision. A complex
 * value is two numbers. */
void npy_write_header(FILE *file, const array_shape *shape, bool fortran_order, gyre_type type);
bool npy_write_numbers(FILE *file, const char *name, gyre_precision precision,
                       const double *numbers, int64_t count);

#endif
