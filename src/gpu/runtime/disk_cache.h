/* Compiled kernels on disk. Nothing here fails: what cannot be read or kept is compiled again. */
#ifndef GYRE_GPU_RUNTIME_DISK_CACHE_H
#define GYRE_GPU_RUNTIME_DISK_CACHE_H

#include <limits.h>

#include "gpu/runtime/driver.h"

typedef struct gy_disk_entry {
    const char *identity, *source;
    char path[PATH_MAX];
} gy_disk_entry;

/* False if the cache is switched off, or has no folder and cannot get one. */
bool gy_disk_entry_locate(gy_disk_entry *entry, const char *identity, const char *source);

/* Gives no data for an entry that is absent or damaged. */
gy_binary gy_disk_entry_read(const gy_disk_entry *entry);
void gy_disk_entry_write(const gy_disk_entry *entry, const gy_binary *binary);

#endif
