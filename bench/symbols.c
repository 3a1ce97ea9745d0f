/* Finds functions in libraries that were opened at run time. */
#include "symbols.h"

#include <dlfcn.h>
#include <err.h>
#include <stdarg.h>
#include <stdio.h>

#include "support.h"

static void *look_up(void *handle, const char *format, va_list arguments) {
    char name[64];
    vsnprintf(name, sizeof name, format, arguments);
    return dlsym(handle, name);
}

void *find_symbol(void *handle, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    void *address = look_up(handle, format, arguments);
    va_end(arguments);
    return address;
}

void *need_symbol(void *handle, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    void *address = look_up(handle, format, arguments);
    va_end(arguments);
    if (!address)
        errx(EXIT_USAGE, "%s", dlerror());
    return address;
}
