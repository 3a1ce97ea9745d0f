/* The stand-in driver's memory, which has addresses and no contents. */
#include "private.h"

typedef struct block {
    CUdeviceptr start, end;
    CUdevice device;
} block;

static CUdeviceptr next_address = 1 << 20;
static block blocks[1024]; /* a free one ends at 0 */

static block *block_at(CUdeviceptr address) {
    for (int i = 0; i < COUNT(blocks); i++) {
        if (blocks[i].start <= address && address < blocks[i].end) {
            return &blocks[i];
        }
    }
    return NULL;
}

CUresult cuPointerGetAttribute(void *data, CUpointer_attribute attribute, CUdeviceptr ptr) {
    EXCLUSIVE;
    CHECK(attribute == CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL);
    const block *found = block_at(ptr);
    return found ? ANSWER((int *)data, found->device) : CUDA_ERROR_INVALID_VALUE;
}

CUresult cuMemAlloc(CUdeviceptr *dptr, size_t bytesize) {
    EXCLUSIVE;
    CHECK(bytesize > 0);
    if (mock.lacks_memory) {
        return CUDA_ERROR_OUT_OF_MEMORY;
    }
    int slot = 0;
    while (blocks[slot].end) {
        slot++;
        CHECK(slot < COUNT(blocks));
    }
    blocks[slot] = (block){next_address, next_address + bytesize, current()->device};
    *dptr = next_address;
    next_address += (bytesize + 255) / 256 * 256;
    return created();
}

CUresult cuMemFree(CUdeviceptr dptr) {
    EXCLUSIVE;
    block *found = block_at(dptr);
    CHECK(found && found->start == dptr);
    found->end = 0;
    return destroyed(current(), NULL);
}

CUresult cuMemcpyHtoDAsync(CUdeviceptr dstDevice, const void *srcHost, size_t ByteCount,
                           CUstream hStream) {
    EXCLUSIVE;
    CHECK(srcHost && dstDevice + ByteCount <= next_address);
    mock.copies++;
    return enqueue(hStream);
}

CUresult cuMemcpyDtoHAsync(void *dstHost, CUdeviceptr srcDevice, size_t ByteCount,
                           CUstream hStream) {
    return cuMemcpyHtoDAsync(srcDevice, dstHost, ByteCount, hStream);
}

CUresult cuMemcpyDtoDAsync(CUdeviceptr dstDevice, CUdeviceptr srcDevice, size_t ByteCount,
                           CUstream hStream) {
    EXCLUSIVE;
    CHECK(dstDevice + ByteCount <= next_address && srcDevice + ByteCount <= next_address);
    mock.copies++;
    return enqueue(hStream);
}
