/* WebAssembly cannot load a GPU's driver. Emscripten's dlopen would abort, or ask the server. */
#include "base/libraries.h"

#include <stddef.h>

const gy_library_names gy_libraries = {
    .cuda = "", .opencl = "", .nvrtc_builtins = "", .separator = ":"};

void *gy_open_library(const char *file) {
    (void)file;
    return NULL;
}

void gy_print_library_failure(gy_text *reason) {
    gy_text_printf(reason, "WebAssembly cannot load a driver");
}

void *gy_library_symbol(void *library, const char *name) {
    (void)library;
    (void)name;
    return NULL;
}

void gy_print_library_folder(const void *address, gy_text *folder) {
    (void)address;
    (void)folder;
}

void gy_list_loaded_libraries(const char *start, gy_text *list) {
    (void)start;
    (void)list;
}
