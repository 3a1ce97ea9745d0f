/* Windows's loader, and its names for the libraries of GPUs. */
#include "base/libraries.h"

#include <string.h>

#include "base/windows/wide.h"

/* The toolkit's installer sets CUDA_PATH. */
const gy_library_names gy_libraries = {
    .cuda = "nvcuda.dll",
    .opencl = "OpenCL.dll",
    .nvrtc = {"nvrtc64_130_0.dll", "nvrtc64_120_0.dll", "nvrtc64_112_0.dll"},
    .nvrtc_builtins = "nvrtc-builtins64_%d%d.dll",
    .toolkit_folders = {"/bin/x64/", "/bin/"},
    .separator = ";"};

/* A bare name is not looked for in the current folder, where anyone may have left a file. */
void *gy_open_library(const char *file) {
    gy_wide_path given;
    gy_wide_path full;
    gy_widen(file, &given);
    if (!strpbrk(file, "/\\")) {
        return LoadLibraryExW(given.text, NULL, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
    }
    return _wfullpath(full.text, given.text, GY_WIDE_LETTERS)
               ? LoadLibraryExW(full.text, NULL, LOAD_WITH_ALTERED_SEARCH_PATH)
               : NULL;
}

void gy_print_library_failure(gy_text *reason) {
    const DWORD error = GetLastError();
    if (error == ERROR_MOD_NOT_FOUND) {
        gy_text_printf(reason, "its DLL was not found");
    } else {
        gy_text_printf(reason, "loading its DLL gave Windows error %lu", error);
    }
}

void *gy_library_symbol(void *library, const char *name) {
    return (void *)GetProcAddress(library, name);
}

void gy_print_library_folder(const void *address, gy_text *folder) {
    HMODULE library = NULL;
    gy_wide_path path = {{0}};
    if (GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS |
                               GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
                           address, &library)) {
        GetModuleFileNameW(library, path.text, GY_WIDE_LETTERS - 1);
    }
    wchar_t *slash = wcsrchr(path.text, L'\\');
    if (slash) {
        slash[1] = 0;
        gy_print_wide(folder, path.text);
    }
}

void gy_list_loaded_libraries(const char *start, gy_text *list) {
    (void)start;
    (void)list;
}
