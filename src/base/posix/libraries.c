/* POSIX's dynamic loader. */
#include "base/libraries.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

void *gy_open_library(const char *file) {
    return dlopen(file, RTLD_NOW | RTLD_LOCAL);
}

void gy_print_library_failure(gy_text *reason) {
    gy_text_printf(reason, "%s", dlerror());
}

void *gy_library_symbol(void *library, const char *name) {
    return dlsym(library, name);
}

void gy_print_library_folder(const void *address, gy_text *folder) {
    Dl_info found;
    char *path = dladdr(address, &found) ? realpath(found.dli_fname, NULL) : NULL;
    if (path) {
        gy_text_printf(folder, "%.*s", (int)(strrchr(path, '/') + 1 - path), path);
    }
    free(path);
}
