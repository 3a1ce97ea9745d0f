/* Checks of the status that libgyre returns, and short forms of its calls and their arguments. */
#ifndef GYRE_TESTS_SUPPORT_CALLS_H
#define GYRE_TESTS_SUPPORT_CALLS_H

#include "check.h"
#include "gyre.h"

void check_status_at(gyre_status status, gyre_status expected, const char *words, const char *file,
                     int line);

#define OK(call) check_status_at((call), GYRE_OK, "", __FILE__, __LINE__)
/* The call fails with this status, and its message holds these words. */
#define REFUSED(call, status, words) check_status_at((call), (status), (words), __FILE__, __LINE__)
#define INVALID(call, words) REFUSED(call, GYRE_ERROR_INVALID_ARGUMENT, words)

#define CPU ((gyre_device){GYRE_CPU, 0})
#define INT64S(...) ((const int64_t[]){__VA_ARGS__})
#define DOUBLES(...) ((double[]){__VA_ARGS__})
#define AXES(...) ((const int32_t[]){__VA_ARGS__})
#define KINDS(...) ((const gyre_r2r_kind[]){__VA_ARGS__})

gyre_tensor make_tensor(void *data, gyre_type type, int rank, const int64_t *shape,
                        const int64_t *strides);
size_t workspace_size(gyre_plan plan);
size_t cache_usage(void);

#endif
