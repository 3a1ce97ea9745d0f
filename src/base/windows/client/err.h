/* BSD's reports of failure, which Linux and macOS have too. */
#ifndef GYRE_BASE_WINDOWS_CLIENT_ERR_H
#define GYRE_BASE_WINDOWS_CLIENT_ERR_H

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define errx(status, ...) (fprintf(stderr, __VA_ARGS__), fputc('\n', stderr), exit(status))
#define err(status, format, ...) errx(status, format ": %s", __VA_ARGS__, strerror(errno))

#endif
