/* Loads, stores and the conversion of addresses. Every access is held to its space's bounds. */
#include <inttypes.h>

#include "machine.h"

enum { WIDEST_ACCESS = 32 };

static const char *const SPACES[GENERIC] = {"global", "shared", "local", "const", "param"};

/* One instruction's accesses, and for the counts where they went. */
typedef struct request {
    warp *warp;
    const instruction *in;
    bool is_store;
    int bytes;  /* for each lane */
    int region; /* the last one found */
    uint64_t addresses[LANES];
    uint32_t data_lanes, table_lanes, shared_lanes;
} request;

static _Noreturn void refuse(const request *r, int lane, space s, const char *reason) {
    machine *m = r->warp->machine;
    fail_at(&m->out, r->in->line,
            "%s, by thread %d of group %" PRId64 ", for %d bytes at %s address 0x%" PRIx64, reason,
            r->warp->first_thread + lane, m->group, r->bytes, SPACES[s], r->addresses[lane]);
}

static bool lies_within(uint64_t offset, int bytes, uint64_t size) {
    return offset < size && (uint64_t)bytes <= size - offset;
}

static const ptx_region *region_of(request *r, int lane) {
    const ptx_launch *launch = r->warp->machine->launch;
    for (int tries = 0; tries < launch->region_count; tries++) {
        const ptx_region *region = &launch->regions[r->region];
        if (lies_within(r->addresses[lane] - region->address, r->bytes, region->bytes)) {
            return region;
        }
        r->region = (r->region + 1) % launch->region_count;
    }
    refuse(r, lane, GLOBAL, "stray access");
}

/* Notes the address within its space, and returns that space. */
static space resolve(request *r, int lane, uint64_t address) {
    space s = r->in->space;
    const uint64_t window = address >> SPACE_SHIFT;
    if (s != GLOBAL && s != GENERIC) {
        address = (uint32_t)address; /* its register may have 32 bits */
    } else if (window == CONSTANT || (s == GENERIC && window < GENERIC)) {
        s = (space)window;
        address -= window << SPACE_SHIFT;
    } else {
        s = GLOBAL;
    }
    r->addresses[lane] = address;
    return s;
}

/* Moves one lane's bytes between `value` and memory. */
static void transfer(request *r, int lane, uint64_t address, char *value) {
    machine *m = r->warp->machine;
    const space s = resolve(r, lane, address);
    memory_access a = {.thread = r->warp->first_thread + lane,
                       .space = s,
                       .offset = r->addresses[lane],
                       .bytes = (size_t)r->bytes,
                       .region_bytes = (size_t)m->kernel->bytes[s],
                       .is_store = r->is_store,
                       .is_noncoherent = r->in->is_noncoherent};
    if (a.offset & (a.bytes - 1)) {
        refuse(r, lane, s, "misaligned access");
    }
    char *memory = NULL;
    if (s == GLOBAL) {
        const ptx_region *region = region_of(r, lane);
        *(region->holds_tables && !r->is_store ? &r->table_lanes : &r->data_lanes) |= 1U << lane;
        memory = region->data;
        a.region = r->region;
        a.offset -= region->address;
        a.region_bytes = region->bytes;
    } else if (s == SHARED) {
        r->shared_lanes |= 1U << lane;
        memory = m->shared;
        a.region = m->launch->region_count;
        a.region_bytes = m->shared_bytes;
    } else if (s == LOCAL) {
        memory = m->local + (size_t)a.thread * a.region_bytes;
    } else if (r->is_store) {
        refuse(r, lane, s, "store to read-only memory");
    } else {
        memory = s == CONSTANT ? m->kernel->constants : m->parameters;
    }
    if (!lies_within(a.offset, r->bytes, a.region_bytes)) {
        refuse(r, lane, s, "stray access");
    }
    if (!memory) {
        return;
    }
    memory += a.offset;
    a.changes_value = r->is_store && memcmp(memory, value, a.bytes) != 0;
    const char *hazard = s == GLOBAL || s == SHARED ? find_hazard(m, &a) : NULL;
    if (hazard) {
        refuse(r, lane, s, hazard);
    }
    memcpy(r->is_store ? memory : value, r->is_store ? value : memory, a.bytes);
}

static void count_request(const request *r) {
    ptx_counts *counts = r->warp->machine->launch->counts;
    if (counts) {
        count_sectors(r->is_store ? &counts->stores : &counts->loads, r->addresses, r->data_lanes,
                      r->bytes);
        count_sectors(&counts->table_loads, r->addresses, r->table_lanes, r->bytes);
        count_wavefronts(counts, r->addresses, r->shared_lanes, r->bytes);
    }
}

/* An element is copied as 8 bytes, of which its own come first. */
_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "the host must order bytes as a GPU does");

static void load(warp *w, const instruction *in, uint32_t lanes) {
    request r = {.warp = w, .in = in, .bytes = in->access_bytes};
    const int elements = in->operand_count - 1;
    FOR_EACH_LANE(lanes) {
        char value[WIDEST_ACCESS + sizeof(uint64_t)] = {0};
        transfer(&r, lane, operand(w, in, elements)[lane] + (uint64_t)in->offset, value);
        for (int i = 0; i < elements; i++) {
            uint64_t bits;
            memcpy(&bits, &value[i * in->type.bits / 8], sizeof bits);
            operand(w, in, i)[lane] = widened(bits, in->type);
        }
    }
    count_request(&r);
}

static void store(warp *w, const instruction *in, uint32_t lanes) {
    request r = {.warp = w, .in = in, .bytes = in->access_bytes, .is_store = true};
    FOR_EACH_LANE(lanes) {
        char value[WIDEST_ACCESS + sizeof(uint64_t)] = {0};
        for (int i = 1; i < in->operand_count; i++) {
            memcpy(&value[(i - 1) * in->type.bits / 8], &operand(w, in, i)[lane], sizeof(uint64_t));
        }
        transfer(&r, lane, operand(w, in, 0)[lane] + (uint64_t)in->offset, value);
    }
    count_request(&r);
}

static void move_window(warp *w, const instruction *in, uint32_t lanes) {
    FOR_EACH_LANE(lanes) {
        operand(w, in, 0)[lane] = operand(w, in, 1)[lane] + (uint64_t)in->offset;
    }
}

static space take_space(const char **name) {
    space s = GLOBAL;
    while (s < GENERIC && !take_part(name, SPACES[s])) {
        s++;
    }
    return s;
}

bool decode_access(const char *name, instruction *in) {
    static const char *const cache_hints[] = {"ca", "cg", "cs", "lu", "cv", "wb", "wt"};
    if (take_part(&name, "cvta")) {
        const int64_t direction = take_part(&name, "to") ? -1 : 1;
        in->offset = direction * ((int64_t)take_space(&name) << SPACE_SHIFT);
        in->execute = move_window;
        return !*name;
    }
    const bool is_store = take_part(&name, "st");
    if (!is_store && !take_part(&name, "ld")) {
        return false;
    }
    take_part(&name, "volatile");
    in->space = take_space(&name);
    for (int i = 0; i < COUNT(cache_hints); i++) {
        take_part(&name, cache_hints[i]);
    }
    in->is_noncoherent = !is_store && take_part(&name, "nc");
    const int elements = take_part(&name, "v4") ? 4 : take_part(&name, "v2") ? 2 : 1;
    in->execute = is_store ? store : load;
    in->access_bytes = elements * in->type.bits / 8;
    return !*name && in->type.bits >= 8 && in->operand_count == elements + 1;
}
