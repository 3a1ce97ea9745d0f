/* An entry is one file: the identity and the source with their terminators, the binary, and a
 * checksum of all three. */
#include "gpu/runtime/disk_cache.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/hash.h"
#include "base/system.h"

enum { MAX_ENTRY_BYTES = 256 << 20 };

static bool print_folder(gy_text *path) {
    const char *chosen = gy_trusted_variable("GYRE_CACHE_DIR");
    if (chosen) {
        gy_text_printf(path, "%s", chosen);
    } else {
        gy_print_cache_folder(path);
    }
    return path->length > 0;
}

/* Makes the folders on the way to a file, and tells whether the last is there. Entries are code, so
 * new folders are private. */
static bool make_folders(char *path) {
    bool exists = false;
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        exists = gy_make_private_folder(path);
        *slash = '/';
    }
    return exists;
}

/* False if the cache is switched off, or has no folder and cannot get one. */
static bool locate(const char *identity, const char *source, gy_text *path) {
    if (!print_folder(path)) {
        return false;
    }
    const uint64_t hash = gy_hash(GY_HASH_START, identity, strlen(identity));
    gy_text_printf(path, "/%016" PRIx64 ".kernel", gy_hash(hash, source, strlen(source)));
    return path->length < path->capacity && make_folders(path->data);
}

static gy_binary read_file(const char *path) {
    gy_binary file = {0};
    size_t bytes = 0;
    FILE *stream = gy_open_regular(path, &bytes);
    if (!stream) {
        return file;
    }
    file.data = bytes > 0 && bytes < MAX_ENTRY_BYTES ? malloc(bytes) : NULL;
    file.bytes = file.data && fread(file.data, 1, bytes, stream) == bytes ? bytes : 0;
    (void)fclose(stream);
    return file;
}

/* False for an entry that is absent or damaged, or that the driver refuses. */
static bool load_entry(const char *path, const gy_context *context, gy_module *module) {
    const size_t identity_bytes = strlen(context->identity) + 1;
    const size_t key_bytes = identity_bytes + strlen(module->source) + 1;
    gy_binary file = read_file(path);
    bool loaded = false;
    if (file.bytes > key_bytes + sizeof(uint64_t)) {
        const size_t summed = file.bytes - sizeof(uint64_t);
        const uint64_t sum = gy_hash(GY_HASH_START, file.data, summed);
        const bool is_sound =
            memcmp(file.data + summed, &sum, sizeof sum) == 0 &&
            memcmp(file.data, context->identity, identity_bytes) == 0 &&
            memcmp(file.data + identity_bytes, module->source, key_bytes - identity_bytes) == 0;
        file.bytes = summed - key_bytes;
        memmove(file.data, file.data + key_bytes, file.bytes); /* for the alignment */
        loaded = is_sound && context->driver->load(context, module, &file) == GYRE_OK;
    }
    free(file.data);
    return loaded;
}

static void write_entry(const char *path, const char *identity, const char *source,
                        gy_binary binary) {
    const size_t summed = strlen(identity) + strlen(source) + 2 + binary.bytes;
    char *file = malloc(summed + sizeof(uint64_t));
    if (!file) {
        return;
    }
    (void)snprintf(file, summed + 1, "%s%c%s", identity, '\0', source);
    memcpy(file + summed - binary.bytes, binary.data, binary.bytes);
    const uint64_t sum = gy_hash(GY_HASH_START, file, summed);
    memcpy(file + summed, &sum, sizeof sum);
    (void)gy_replace_file(path, file, summed + sizeof sum);
    free(file);
}

gyre_status gy_module_build(const gy_context *context, gy_module *module) {
    char path[GY_PATH_BYTES];
    const bool has_cache = locate(context->identity, module->source,
                                  &(gy_text){.data = path, .capacity = sizeof path});
    if (has_cache && load_entry(path, context, module)) {
        return GYRE_OK;
    }
    gy_binary binary = {0};
    const gyre_status status = context->driver->compile(context, module, has_cache, &binary);
    if (status == GYRE_OK && has_cache && binary.data) {
        write_entry(path, context->identity, module->source, binary);
    }
    free(binary.data);
    return status;
}
