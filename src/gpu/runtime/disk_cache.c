/* An entry is one file: the identity and the source with their terminators, the binary, and a
 * checksum of all three. */
#include "gpu/runtime/disk_cache.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/hash.h"

enum { MAX_ENTRY_BYTES = 256 << 20 };

static bool print_folder(gy_text *path) {
    const char *chosen = secure_getenv("GYRE_CACHE_DIR");
    const char *caches = secure_getenv("XDG_CACHE_HOME");
    const char *home = secure_getenv("HOME");
    if (chosen) {
        gy_text_printf(path, "%s", chosen);
    } else if (caches && caches[0] == '/') {
        gy_text_printf(path, "%s/gyre", caches);
    } else if (home && home[0]) {
        gy_text_printf(path, "%s/.cache/gyre", home);
    }
    return path->length > 0;
}

/* Makes the folders on the way to a file, and tells whether the last is there. Entries are code, so
 * new folders are private. */
static bool make_folders(char *path) {
    bool exists = false;
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        exists = access(path, X_OK) == 0 || mkdir(path, S_IRWXU) == 0 || access(path, X_OK) == 0;
        *slash = '/';
    }
    return exists;
}

bool gy_disk_entry_locate(gy_disk_entry *entry, const char *identity, const char *source) {
    entry->identity = identity;
    entry->source = source;
    gy_text path = {.data = entry->path, .capacity = sizeof entry->path};
    if (!print_folder(&path)) {
        return false;
    }
    gy_text_printf(
        &path, "/%016" PRIx64 ".kernel",
        gy_hash(gy_hash(GY_HASH_START, identity, strlen(identity)), source, strlen(source)));
    return path.length < path.capacity && make_folders(entry->path);
}

static size_t key_bytes(const gy_disk_entry *entry) {
    return strlen(entry->identity) + strlen(entry->source) + 2;
}

static gy_binary read_file(const char *path) {
    gy_binary file = {0};
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) {
        return file;
    }
    struct stat status;
    if (fstat(descriptor, &status) == 0 && status.st_size > 0 && status.st_size < MAX_ENTRY_BYTES) {
        file.data = malloc((size_t)status.st_size);
        if (file.data && read(descriptor, file.data, (size_t)status.st_size) == status.st_size) {
            file.bytes = (size_t)status.st_size;
        }
    }
    close(descriptor);
    return file;
}

static bool is_sound(const gy_disk_entry *entry, const gy_binary *file) {
    if (file->bytes <= key_bytes(entry) + sizeof(uint64_t)) {
        return false;
    }
    const size_t identity_bytes = strlen(entry->identity) + 1;
    const size_t summed = file->bytes - sizeof(uint64_t);
    const uint64_t sum = gy_hash(GY_HASH_START, file->data, summed);
    return memcmp(file->data + summed, &sum, sizeof sum) == 0 &&
           memcmp(file->data, entry->identity, identity_bytes) == 0 &&
           memcmp(file->data + identity_bytes, entry->source, strlen(entry->source) + 1) == 0;
}

gy_binary gy_disk_entry_read(const gy_disk_entry *entry) {
    gy_binary file = read_file(entry->path);
    if (!file.data || !is_sound(entry, &file)) {
        free(file.data);
        return (gy_binary){0};
    }
    file.bytes -= key_bytes(entry) + sizeof(uint64_t);
    memmove(file.data, file.data + key_bytes(entry), file.bytes);
    return file;
}

void gy_disk_entry_write(const gy_disk_entry *entry, const gy_binary *binary) {
    const size_t summed = key_bytes(entry) + binary->bytes;
    char *file = malloc(summed + sizeof(uint64_t));
    if (!file) {
        return;
    }
    char *key_end = stpcpy(stpcpy(file, entry->identity) + 1, entry->source) + 1;
    memcpy(key_end, binary->data, binary->bytes);
    const uint64_t sum = gy_hash(GY_HASH_START, file, summed);
    memcpy(file + summed, &sum, sizeof sum);
    (void)gy_replace_file(entry->path, file, summed + sizeof sum);
    free(file);
}
