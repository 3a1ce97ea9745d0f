/* What a warp's request costs: sectors of global memory, and wavefronts of shared memory. */
#include "machine.h"

enum { BANKS = 32, BANK_BYTES = 4 };

/* Lists the blocks of so many bytes in which the lanes' addresses lie, and returns their number. */
static int distinct_blocks(const uint64_t *addresses, uint32_t lanes, int bytes, uint64_t *blocks) {
    int count = 0;
    FOR_EACH_LANE(lanes) {
        blocks[count] = addresses[lane] / (uint64_t)bytes;
        int first = 0;
        while (blocks[first] != blocks[count]) {
            first++;
        }
        count += first == count;
    }
    return count;
}

void count_sectors(ptx_traffic *traffic, const uint64_t *addresses, uint32_t lanes, int bytes) {
    uint64_t blocks[LANES];
    traffic->sectors += distinct_blocks(addresses, lanes, PTX_SECTOR_BYTES, blocks);
    traffic->used_bytes += distinct_blocks(addresses, lanes, bytes, blocks) * bytes;
}

/* Accesses of 8 bytes are served by half-warps, and of 16 by quarter-warps. In each of those, a
 * wavefront takes one word from each bank, for all the lanes that want it. */
void count_wavefronts(ptx_counts *counts, const uint64_t *addresses, uint32_t lanes, int bytes) {
    const int width = bytes > BANK_BYTES ? bytes : BANK_BYTES;
    const int together = BANKS * BANK_BYTES / width;
    for (int first = 0; first < LANES; first += together) {
        uint64_t blocks[LANES];
        const uint32_t part = lanes & (UINT32_MAX >> (LANES - together) << first);
        const int count = distinct_blocks(addresses, part, width, blocks);
        int depths[BANKS] = {0};
        int deepest = 0;
        for (int i = 0; i < count; i++) {
            const int depth = ++depths[blocks[i] % (uint64_t)together];
            deepest = depth > deepest ? depth : deepest;
        }
        counts->wavefronts += deepest;
        counts->ideal_wavefronts += count > 0;
    }
}
