/* Finds the system's libraries for GPUs. */
#include "gpu/runtime/libraries.h"

#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "base/libraries.h"
#include "base/system.h"

static const char *const TOOLKIT_VARIABLES[] = {"CUDA_HOME", "CUDA_PATH", NULL};

enum { LIST_BYTES = 8192 };

void *gy_open_cuda(void) {
    return gy_open_library(gy_libraries.cuda);
}

void *gy_open_opencl(void) {
    return gy_open_library(gy_libraries.opencl);
}

/* ---- NVRTC ---- */

static void list_files(const char *toolkit, const char *folder, gy_text *list) {
    for (const char *const *file = gy_libraries.nvrtc; *file; file++) {
        gy_text_printf(list, "%s%s%s%s", toolkit, folder, *file, gy_libraries.separator);
    }
}

static void list_toolkit(const char *toolkit, gy_text *list) {
    for (const char *const *folder = gy_libraries.toolkit_folders; *folder; folder++) {
        list_files(toolkit, *folder, list);
    }
}

static void list_nvrtc(gy_text *list) {
    const char *chosen = gy_trusted_variable("GYRE_NVRTC");
    if (chosen && chosen[0]) {
        gy_text_printf(list, "%s", chosen);
        return;
    }
    gy_list_loaded_libraries("libnvrtc", list);
    list_files("", "", list); /* which the loader looks for on its path */
    for (const char *const *variable = TOOLKIT_VARIABLES; *variable; variable++) {
        const char *toolkit = gy_trusted_variable(*variable);
        if (toolkit && toolkit[0]) {
            list_toolkit(toolkit, list);
        }
    }
    for (const char *const *toolkit = gy_libraries.toolkits; *toolkit; toolkit++) {
        list_toolkit(*toolkit, list);
    }
}

void gy_visit_nvrtc(bool (*visit)(void *library, void *argument), void *argument) {
    char list[LIST_BYTES] = "";
    list_nvrtc(&(gy_text){.data = list, .capacity = sizeof list});
    for (char *file = list, *end = NULL; *file; file = end) {
        end = file + strcspn(file, gy_libraries.separator);
        if (*end) {
            *end++ = '\0';
        }
        void *library = file[0] ? gy_open_library(file) : NULL;
        if (library && visit(library, argument)) {
            return;
        }
    }
}

void gy_open_nvrtc_builtins(void *nvrtc, int major, int minor) {
    char file[GY_PATH_BYTES];
    gy_text path = {.data = file, .capacity = sizeof file};
    gy_print_library_folder(gy_library_symbol(nvrtc, "nvrtcVersion"), &path);
    gy_text_printf(&path, gy_libraries.nvrtc_builtins, major, minor);
    (void)gy_open_library(file); /* if it lies elsewhere, NVRTC may still find it */
}

/* ---- Functions ---- */

bool gy_find_function(void *library, const char *name, void *pointer) {
    void *function = gy_library_symbol(library, name);
    memcpy(pointer, &function, sizeof function);
    return function != NULL;
}

gyre_status gy_find_functions(void *library, const char *title, const char *const *names,
                              void *functions) {
    if (!library) {
        char reason[GY_MESSAGE_BYTES];
        gy_print_library_failure(&(gy_text){.data = reason, .capacity = sizeof reason});
        return gy_fail(GYRE_ERROR_NO_DEVICE, "%s is missing: %s", title, reason);
    }
    for (size_t i = 0; names[i]; i++) {
        if (!gy_find_function(library, names[i], (char *)functions + i * sizeof(void *))) {
            return gy_fail(GYRE_ERROR_NO_DEVICE, "%s is too old: it lacks %s", title, names[i]);
        }
    }
    return GYRE_OK;
}
