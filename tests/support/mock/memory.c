/* The stand-in driver's memory. Its addresses are not the host's, are never used twice, and leave
 * gaps, so that a stray access lands in no allocation. */
#include <string.h>

#include "private.h"

enum { ALIGNMENT = 256, GAP = 1 << 20, DIRT = 0xFF /* a NaN of any width */ };

typedef struct block {
    ptx_region region; /* a free one has no bytes */
    CUcontext context;
} block;

static CUdeviceptr next_address = GAP;
static block blocks[MAX_ALLOCATIONS];
static size_t used_bytes[MOCK_DEVICES];

size_t memory_bytes(CUdevice device) {
    return (size_t)(device + 1) << 30;
}

int list_regions(CUdevice device, ptx_region regions[MAX_ALLOCATIONS]) {
    int count = 0;
    for (int i = 0; i < COUNT(blocks); i++) {
        if (blocks[i].region.bytes && blocks[i].context->device == device) {
            regions[count++] = blocks[i].region;
        }
    }
    return count;
}

static block *block_at(CUdeviceptr address) {
    for (int i = 0; i < COUNT(blocks); i++) {
        if (address - blocks[i].region.address < blocks[i].region.bytes) {
            return &blocks[i];
        }
    }
    return NULL;
}

/* NULL if the driver does not compute. */
static char *contents(CUdeviceptr address, size_t bytes) {
    const block *found = block_at(address);
    CHECK(found);
    const uint64_t offset = address - found->region.address;
    CHECK(bytes <= found->region.bytes - offset);
    return found->region.data ? found->region.data + offset : NULL;
}

CUresult cuPointerGetAttribute(void *data, CUpointer_attribute attribute, CUdeviceptr ptr) {
    EXCLUSIVE;
    const block *found = block_at(ptr);
    if (!found) {
        return CUDA_ERROR_INVALID_VALUE;
    }
    if (attribute == CU_POINTER_ATTRIBUTE_CONTEXT) {
        return ANSWER((CUcontext *)data, found->context);
    }
    CHECK(attribute == CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL);
    return ANSWER((int *)data, found->context->device);
}

CUresult cuMemAlloc(CUdeviceptr *dptr, size_t bytesize) {
    EXCLUSIVE;
    CHECK(bytesize > 0);
    const CUdevice device = current()->device;
    if (mock.lacks_memory ||
        (MOCK_COMPUTES && bytesize > memory_bytes(device) - used_bytes[device])) {
        return CUDA_ERROR_OUT_OF_MEMORY;
    }
    block *vacant = blocks;
    while (vacant->region.bytes) {
        vacant++;
        CHECK(vacant < blocks + COUNT(blocks));
    }
    *vacant = (block){.region = {.address = next_address, .bytes = bytesize}, .context = current()};
    if (MOCK_COMPUTES) {
        vacant->region.data = malloc(bytesize);
        CHECK(vacant->region.data);
        memset(vacant->region.data, DIRT, bytesize);
    }
    used_bytes[device] += bytesize;
    *dptr = next_address;
    next_address += (bytesize + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT + GAP;
    return created();
}

CUresult cuMemFree(CUdeviceptr dptr) {
    EXCLUSIVE;
    block *found = block_at(dptr);
    CHECK(found && found->region.address == dptr);
    char *data = found->region.data;
    used_bytes[found->context->device] -= found->region.bytes;
    found->region = (ptx_region){0};
    return destroyed(current(), data);
}

typedef struct transfer {
    void *to;
    const void *from;
    int filling;
    size_t bytes;
} transfer;

static void run_copy(const void *work) {
    const transfer *t = work;
    if (t->to && t->from) {
        memmove(t->to, t->from, t->bytes);
    }
}

static void run_fill(const void *work) {
    const transfer *t = work;
    if (t->to) {
        memset(t->to, t->filling, t->bytes);
    }
}

static CUresult copy(void *to, const void *from, size_t bytes, CUstream stream) {
    const transfer work = {.to = to, .from = from, .bytes = bytes};
    mock.copies++;
    return submit(stream, run_copy, &work, sizeof work);
}

CUresult cuMemsetD8Async(CUdeviceptr dstDevice, unsigned char uc, size_t N, CUstream hStream) {
    EXCLUSIVE;
    const transfer work = {.to = contents(dstDevice, N), .filling = uc, .bytes = N};
    return submit(hStream, run_fill, &work, sizeof work);
}

CUresult cuMemcpyHtoDAsync(CUdeviceptr dstDevice, const void *srcHost, size_t ByteCount,
                           CUstream hStream) {
    EXCLUSIVE;
    CHECK(srcHost);
    return copy(contents(dstDevice, ByteCount), srcHost, ByteCount, hStream);
}

CUresult cuMemcpyDtoHAsync(void *dstHost, CUdeviceptr srcDevice, size_t ByteCount,
                           CUstream hStream) {
    EXCLUSIVE;
    CHECK(dstHost);
    return copy(dstHost, contents(srcDevice, ByteCount), ByteCount, hStream);
}

CUresult cuMemcpyDtoDAsync(CUdeviceptr dstDevice, CUdeviceptr srcDevice, size_t ByteCount,
                           CUstream hStream) {
    EXCLUSIVE;
    return copy(contents(dstDevice, ByteCount), contents(srcDevice, ByteCount), ByteCount, hStream);
}
