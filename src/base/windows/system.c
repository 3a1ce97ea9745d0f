/* Windows's facts. */
#include "base/system.h"

#include <stdlib.h>

#include "base/windows/wide.h"

/* A process with threads in several groups of processors has no mask. */
int gy_core_count(void) {
    DWORD_PTR own = 0;
    DWORD_PTR all = 0;
    GetProcessAffinityMask(GetCurrentProcess(), &own, &all);
    return own != all ? __builtin_popcountll(own)
                      : (int)GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
}

void gy_print_processor(gy_text *name) {
    char model[128] = "";
    DWORD bytes = sizeof model;
    RegGetValueA(HKEY_LOCAL_MACHINE, "HARDWARE\\DESCRIPTION\\System\\CentralProcessor\\0",
                 "ProcessorNameString", RRF_RT_REG_SZ, NULL, model, &bytes);
    int length = (int)strlen(model);
    while (length > 0 && model[length - 1] == ' ') {
        length--;
    }
    gy_text_printf(name, "%.*s", length, model);
}

uint64_t gy_memory_bytes(void) {
    MEMORYSTATUSEX status = {.dwLength = sizeof status};
    GlobalMemoryStatusEx(&status);
    return status.ullTotalPhys;
}

const char *gy_trusted_variable(const char *name) {
    return getenv(name);
}

void gy_print_cache_folder(gy_text *path) {
    const wchar_t *local = _wgetenv(L"LOCALAPPDATA");
    if (local && local[0]) {
        gy_print_wide(path, local);
        gy_text_printf(path, "/gyre");
    }
}
