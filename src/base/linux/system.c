/* Linux's facts and names, under glibc or musl. */
#include "base/system.h"

#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "base/libraries.h"

const gy_library_names gy_libraries = {
    .cuda = "libcuda.so.1",
    .opencl = "libOpenCL.so.1",
    .nvrtc = {"libnvrtc.so", "libnvrtc.so.13", "libnvrtc.so.12", "libnvrtc.so.11.2"},
    .nvrtc_builtins = "libnvrtc-builtins.so.%d.%d",
    .toolkits = {"/usr/local/cuda", "/usr/local/cuda-13", "/usr/local/cuda-12",
                 "/usr/local/cuda-11"},
    .toolkit_folders = {"/lib64/"},
    .separator = ":"};

typedef struct listing {
    const char *start;
    gy_text *list;
} listing;

static int list_if_wanted(struct dl_phdr_info *loaded, size_t size, void *argument) {
    (void)size;
    const listing *wanted = argument;
    const char *slash = strrchr(loaded->dlpi_name, '/');
    const char *file = slash ? slash + 1 : loaded->dlpi_name;
    if (strncmp(file, wanted->start, strlen(wanted->start)) == 0) {
        gy_text_printf(wanted->list, "%s%s", loaded->dlpi_name, gy_libraries.separator);
    }
    return 0;
}

void gy_list_loaded_libraries(const char *start, gy_text *list) {
    dl_iterate_phdr(list_if_wanted, &(listing){.start = start, .list = list});
}

/* On Arm the kernel names no model. */
void gy_print_processor(gy_text *name) {
    char line[256];
    char model[sizeof line] = "";
    FILE *file = fopen("/proc/cpuinfo", "re");
    if (file) {
        while (fgets(line, sizeof line, file) && sscanf(line, "model name : %[^\n]", model) != 1) {
        }
        (void)fclose(file);
    }
    struct utsname system = {0};
    uname(&system);
    gy_text_printf(name, "%s", model[0] ? model : system.machine);
}

uint64_t gy_memory_bytes(void) {
    return (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
}

const char *gy_trusted_variable(const char *name) {
    return secure_getenv(name);
}

void gy_print_cache_folder(gy_text *path) {
    const char *caches = secure_getenv("XDG_CACHE_HOME");
    const char *home = secure_getenv("HOME");
    if (caches && caches[0] == '/') {
        gy_text_printf(path, "%s/gyre", caches);
    } else if (home && home[0]) {
        gy_text_printf(path, "%s/.cache/gyre", home);
    }
}
