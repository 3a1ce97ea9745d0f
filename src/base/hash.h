/* FNV-1a, for checksums and file names. Stored wisdom holds its values. */
#ifndef GYRE_BASE_HASH_H
#define GYRE_BASE_HASH_H

#include <stddef.h>
#include <stdint.h>

#define GY_HASH_START UINT64_C(0xcbf29ce484222325)

static inline uint64_t gy_hash(uint64_t hash, const char *data, size_t bytes) {
    for (size_t i = 0; i < bytes; i++) {
        hash = (hash ^ (unsigned char)data[i]) * UINT64_C(0x100000001b3);
    }
    return hash;
}

#endif
