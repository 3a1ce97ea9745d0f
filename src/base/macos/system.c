/* The facts and names of macOS, which pins no thread and has had no CUDA since version 10. */
#include "base/system.h"

#include <stdlib.h>
#include <sys/sysctl.h>
#include <unistd.h>

#include "base/libraries.h"

const gy_library_names gy_libraries = {.cuda = "/usr/local/cuda/lib/libcuda.dylib",
                                       .opencl =
                                           "/System/Library/Frameworks/OpenCL.framework/OpenCL",
                                       .nvrtc_builtins = "libnvrtc-builtins.%d.%d.dylib",
                                       .separator = ":"};

void gy_list_loaded_libraries(const char *start, gy_text *list) {
    (void)start;
    (void)list;
}

int gy_core_count(void) {
    return (int)sysconf(_SC_NPROCESSORS_ONLN);
}

void gy_unpin_thread(gy_thread thread) {
    (void)thread;
}

void gy_print_processor(gy_text *name) {
    char model[128] = "";
    size_t bytes = sizeof model - 1;
    sysctlbyname("machdep.cpu.brand_string", model, &bytes, NULL, 0);
    gy_text_printf(name, "%s", model);
}

uint64_t gy_memory_bytes(void) {
    uint64_t memory = 0;
    size_t bytes = sizeof memory;
    sysctlbyname("hw.memsize", &memory, &bytes, NULL, 0);
    return memory;
}

const char *gy_trusted_variable(const char *name) {
    return issetugid() ? NULL : getenv(name);
}

void gy_print_cache_folder(gy_text *path) {
    const char *home = gy_trusted_variable("HOME");
    if (home && home[0]) {
        gy_text_printf(path, "%s/Library/Caches/gyre", home);
    }
}
