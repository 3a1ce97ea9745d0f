/* The state of a running launch. Groups run one after another, and a group's warps take turns from
 * barrier to barrier. */
#ifndef GYRE_TESTS_SUPPORT_PTX_MACHINE_H
#define GYRE_TESTS_SUPPORT_PTX_MACHINE_H

#include "kernel.h"

/* What has happened to a piece of memory. An epoch is one group's time between two barriers; they
 * count from 1, through all the groups. */
typedef struct history {
    uint32_t written_in, read_in; /* the latest epochs */
    uint16_t writer, reader;      /* the threads in those */
    bool read_by_earlier_group, read_noncoherently;
} history;

typedef struct machine {
    const ptx_kernel *kernel;
    const ptx_launch *launch;
    escape out;
    int64_t group;
    uint32_t epoch, first_epoch; /* now, and when this group began */
    warp *warps;
    int warp_count;
    char *parameters, *shared, *local;
    size_t shared_bytes;
    /* Of each region, made at the first access, and then of shared memory. */
    history **histories;
    int piece_shifts[SHARED + 1]; /* a piece is as wide as the space's narrowest access */
} machine;

/* A row's bits above its instruction's type mean nothing. */
struct warp {
    machine *machine;
    int first_thread;
    uint64_t (*rows)[LANES];
    int next[LANES];
    uint32_t present, exited, at_barrier, awaiting_warp; /* sets of lanes */
};

#define FOR_EACH_LANE(lanes)                                                                       \
    for (int lane = 0; lane < LANES; lane++)                                                       \
        if ((lanes) >> lane & 1)

static inline uint64_t *operand(const warp *w, const instruction *in, int i) {
    return w->rows[in->operands[i]];
}

/* Extends the type's bits to 64. */
static inline uint64_t widened(uint64_t bits, type t) {
    const uint64_t top = UINT64_C(1) << (t.bits - 1);
    const uint64_t sign = t.kind == 's' ? top : 0;
    return ((bits & (2 * top - 1)) ^ sign) - sign;
}

static inline float f32_of(uint64_t bits) {
    const uint32_t low = (uint32_t)bits;
    float value;
    memcpy(&value, &low, sizeof value);
    return value;
}

static inline double f64_of(uint64_t bits) {
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* A GPU's f32 arithmetic has one NaN. */
static inline uint64_t bits_of_f32(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return value == value ? bits : INT32_MAX;
}

static inline uint64_t bits_of_f64(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* hazards.c */

typedef struct memory_access {
    int thread;
    space space; /* GLOBAL or SHARED */
    int region;  /* an index of `histories` */
    size_t offset, bytes, region_bytes;
    bool is_store, changes_value, is_noncoherent;
} memory_access;

void start_histories(machine *m);
void free_histories(machine *m);

/* Records an access. Returns what is wrong with it, or NULL. */
const char *find_hazard(machine *m, const memory_access *a);

/* traffic.c: these count one request of a warp. */
void count_sectors(ptx_traffic *traffic, const uint64_t *addresses, uint32_t lanes, int bytes);
void count_wavefronts(ptx_counts *counts, const uint64_t *addresses, uint32_t lanes, int bytes);

#endif
