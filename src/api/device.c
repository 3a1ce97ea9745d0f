/* Lists devices, and allocates and copies their memory. */
#include "api/device.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "api/record.h"
#include "api/stream.h"
#include "base/error.h"

static const gy_backend *const backends[] = {[GYRE_CPU] = &gy_cpu_backend,
                                             [GYRE_CUDA] = &gy_cuda_backend,
                                             [GYRE_OPENCL] = &gy_opencl_backend};
enum { TYPE_COUNT = sizeof backends / sizeof backends[0] };

const gy_backend *gy_device_backend(gyre_device device) {
    return backends[device.type];
}

gyre_status gyre_get_device_count(gyre_device_type type, int32_t *count) {
    GY_TRY(gy_check_pointer("count", count));
    GY_TRY(gy_check_range("the device type", (int)type, 0, TYPE_COUNT - 1));
    return backends[type]->device_count(count);
}

gyre_status gy_device_check(gyre_device device) {
    int32_t count = 0;
    GY_TRY(gyre_get_device_count(device.type, &count));
    if (device.index < 0 || device.index >= count) {
        return gy_fail(device.index < 0 ? GYRE_ERROR_INVALID_ARGUMENT : GYRE_ERROR_NO_DEVICE,
                       "there is no device %s:%d; the index must be from 0 to %d",
                       backends[device.type]->name, device.index, count - 1);
    }
    return GYRE_OK;
}

gyre_status gy_check_same_device(const char *name, gyre_device device, const char *other_name,
                                 gyre_device other) {
    if (device.type == other.type && device.index == other.index) {
        return GYRE_OK;
    }
    GY_TRY(gy_check_range("the device type", (int)device.type, 0, TYPE_COUNT - 1));
    GY_TRY(gy_check_range("the device type", (int)other.type, 0, TYPE_COUNT - 1));
    return gy_fail(GYRE_ERROR_MISMATCH, "%s is on device %s:%d, but %s is on %s:%d", name,
                   backends[device.type]->name, device.index, other_name,
                   backends[other.type]->name, other.index);
}

void gy_devices_shutdown(void) {
    for (int type = 0; type < TYPE_COUNT; type++) {
        if (backends[type]->shutdown) {
            backends[type]->shutdown();
        }
    }
}

gyre_status gyre_get_device_info(gyre_device device, gyre_device_info *info) {
    GY_TRY(gy_device_check(device));
    gyre_device_info ours = {0};
    GY_TRY(gy_device_backend(device)->device_info(device.index, &ours));
    return gy_record_write("info", GY_DEVICE_INFO_RECORD, &ours, info);
}

gyre_status gyre_device_wrap(gyre_device *device, gyre_device_type type, void *native) {
    GY_TRY(gy_check_pointer("device", device));
    GY_TRY(gy_check_pointer("native", native));
    GY_TRY(gy_device_check((gyre_device){type, 0}));
    if (!backends[type]->device_wrap) {
        return gy_fail(GYRE_ERROR_UNSUPPORTED, "the %s device has no native context to wrap",
                       backends[type]->name);
    }
    int32_t index = 0;
    GY_TRY(backends[type]->device_wrap(native, &index));
    *device = (gyre_device){type, index};
    return GYRE_OK;
}

/* Reads what follows the type: nothing, or a colon and a number. Anything else gives -1. */
static int32_t parse_index(const char *text) {
    if (text[0] == '\0') {
        return 0;
    }
    if (text[0] != ':' || !isdigit((unsigned char)text[1])) {
        return -1;
    }
    char *end = NULL;
    long long index = strtoll(text + 1, &end, 10);
    return *end == '\0' && index <= INT32_MAX ? (int32_t)index : -1;
}

gyre_status gyre_parse_device(const char *name, gyre_device *device) {
    GY_TRY(gy_check_pointer("name", name));
    GY_TRY(gy_check_pointer("device", device));
    for (int type = 0; type < TYPE_COUNT; type++) {
        size_t length = strlen(backends[type]->name);
        int32_t index =
            strncmp(name, backends[type]->name, length) == 0 ? parse_index(name + length) : -1;
        if (index >= 0) {
            *device = (gyre_device){(gyre_device_type)type, index};
            return GYRE_OK;
        }
    }
    return gy_fail(
        GYRE_ERROR_INVALID_ARGUMENT,
        "unknown device \"%.100s\": use cpu, cuda or opencl, or add an index as in cuda:1", name);
}

gyre_status gyre_alloc(gyre_device device, size_t bytes, void **memory) {
    GY_TRY(gy_check_pointer("memory", memory));
    *memory = NULL;
    GY_TRY(gy_device_check(device));
    return gy_device_backend(device)->alloc(device.index, bytes, memory);
}

gyre_status gyre_free(gyre_device device, void *memory) {
    GY_TRY(gy_device_check(device));
    return memory ? gy_device_backend(device)->release(device.index, memory) : GYRE_OK;
}

static gyre_status check_bytes(const char *name, const void *memory, size_t offset, size_t bytes) {
    GY_TRY(gy_check_pointer(name, memory));
    if (bytes > PTRDIFF_MAX || offset > PTRDIFF_MAX - bytes) {
        return gy_fail(GYRE_ERROR_TOO_LARGE, "%zu bytes at %s_offset %zu overflow an address",
                       bytes, name, offset);
    }
    return GYRE_OK;
}

gyre_status gyre_copy(gyre_device device, gyre_copy_kind kind, void *to, size_t to_offset,
                      const void *from, size_t from_offset, size_t bytes, gyre_stream stream) {
    GY_TRY(gy_device_check(device));
    GY_TRY(
        gy_check_range("the kind of copy", (int)kind, GYRE_HOST_TO_DEVICE, GYRE_DEVICE_TO_DEVICE));
    void *queue = NULL;
    GY_TRY(gy_stream_resolve(stream, device, &queue));
    if (bytes == 0) {
        return GYRE_OK;
    }
    GY_TRY(check_bytes("to", to, to_offset, bytes));
    GY_TRY(check_bytes("from", from, from_offset, bytes));
    return gy_device_backend(device)->copy(device.index, kind, (gy_buffer){to, to_offset},
                                           (gy_buffer){(void *)from, from_offset}, bytes, queue);
}
