/* Finds the system's libraries for GPUs. No other file knows their names, or the dynamic loader. */
#include "gpu/runtime/libraries.h"

#include <dlfcn.h>
#include <limits.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/text.h"

#define CUDA_FILE "libcuda.so.1"
#define OPENCL_FILE "libOpenCL.so.1"
#define NVRTC_STEM "libnvrtc"
#define BUILTINS_STEM NVRTC_STEM "-builtins"
#define BUILTINS_FILE BUILTINS_STEM ".so.%d.%d"
#define LIST_SEPARATOR ":"

static const char *const NVRTC_FILES[] = {NVRTC_STEM ".so", NVRTC_STEM ".so.13",
                                          NVRTC_STEM ".so.12", NVRTC_STEM ".so.11.2", NULL};
static const char *const TOOLKIT_VARIABLES[] = {"CUDA_HOME", "CUDA_PATH", NULL};
static const char *const TOOLKITS[] = {"/usr/local/cuda", "/usr/local/cuda-13",
                                       "/usr/local/cuda-12", "/usr/local/cuda-11", NULL};
static const char TOOLKIT_LIBRARIES[] = "/lib64/";

enum { LIST_BYTES = 8192 };

static void *open_library(const char *file) {
    return dlopen(file, RTLD_NOW | RTLD_LOCAL);
}

void *gy_open_cuda(void) {
    return open_library(CUDA_FILE);
}

void *gy_open_opencl(void) {
    return open_library(OPENCL_FILE);
}

/* ---- NVRTC ---- */

static int list_if_nvrtc(struct dl_phdr_info *loaded, size_t size, void *list) {
    (void)size;
    const char *slash = strrchr(loaded->dlpi_name, '/');
    const char *file = slash ? slash + 1 : loaded->dlpi_name;
    if (strstr(file, NVRTC_STEM) == file && !strstr(file, BUILTINS_STEM)) {
        gy_text_printf(list, "%s" LIST_SEPARATOR, loaded->dlpi_name);
    }
    return 0;
}

/* Without a toolkit, the names are bare, and the loader looks for them on its path. */
static void list_files(const char *toolkit, gy_text *list) {
    for (const char *const *file = NVRTC_FILES; *file; file++) {
        gy_text_printf(list, "%s%s%s" LIST_SEPARATOR, toolkit ? toolkit : "",
                       toolkit ? TOOLKIT_LIBRARIES : "", *file);
    }
}

static void list_nvrtc(gy_text *list) {
    const char *chosen = secure_getenv("GYRE_NVRTC");
    if (chosen && chosen[0]) {
        gy_text_printf(list, "%s", chosen);
        return;
    }
    dl_iterate_phdr(list_if_nvrtc, list);
    list_files(NULL, list);
    for (const char *const *variable = TOOLKIT_VARIABLES; *variable; variable++) {
        const char *toolkit = secure_getenv(*variable);
        if (toolkit && toolkit[0]) {
            list_files(toolkit, list);
        }
    }
    for (const char *const *toolkit = TOOLKITS; *toolkit; toolkit++) {
        list_files(*toolkit, list);
    }
}

void gy_visit_nvrtc(bool (*visit)(void *library, void *argument), void *argument) {
    char list[LIST_BYTES];
    list_nvrtc(&(gy_text){.data = list, .capacity = sizeof list});
    for (char *rest = list; rest;) {
        const char *file = strsep(&rest, LIST_SEPARATOR);
        void *library = file[0] ? open_library(file) : NULL;
        if (library && visit(library, argument)) {
            return;
        }
    }
}

void gy_open_nvrtc_builtins(void *nvrtc, int major, int minor) {
    Dl_info found;
    char path[PATH_MAX];
    if (dladdr(dlsym(nvrtc, "nvrtcVersion"), &found) && realpath(found.dli_fname, path)) {
        char *file = strrchr(path, '/') + 1;
        (void)snprintf(file, (size_t)(path + sizeof path - file), BUILTINS_FILE, major, minor);
        (void)open_library(path); /* if it lies elsewhere, NVRTC may still find it */
    }
}

/* ---- Functions ---- */

bool gy_find_function(void *library, const char *name, void *pointer) {
    void *function = dlsym(library, name);
    memcpy(pointer, &function, sizeof function);
    return function != NULL;
}

gyre_status gy_find_functions(void *library, const char *title, const char *const *names,
                              void *functions) {
    if (!library) {
        return gy_fail(GYRE_ERROR_NO_DEVICE, "%s is missing: %s", title, dlerror());
    }
    for (size_t i = 0; names[i]; i++) {
        if (!gy_find_function(library, names[i], (char *)functions + i * sizeof(void *))) {
            return gy_fail(GYRE_ERROR_NO_DEVICE, "%s is too old: it lacks %s", title, names[i]);
        }
    }
    return GYRE_OK;
}
