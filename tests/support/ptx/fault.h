/* The way out of loading or running a kernel. */
#ifndef GYRE_TESTS_SUPPORT_PTX_FAULT_H
#define GYRE_TESTS_SUPPORT_PTX_FAULT_H

#include <setjmp.h>

#include "ptx.h"

typedef struct escape {
    jmp_buf jump;
    const char *text;
    ptx_fault *fault;
} escape;

_Noreturn void fail_at(escape *out, int line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

#endif
