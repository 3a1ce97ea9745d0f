/* Compiles a launch for sm_90, and runs a few of its groups on arrays that have no contents. */
#include "costs.h"

#include <elf.h>
#include <nvrtc.h>

#include "support/calls.h"
#include "support/memory.h"

enum { SAMPLED_GROUPS = 4, SASS_INSTRUCTION_BYTES = 16, REGION_SHIFT = 48, WARP_THREADS = 32 };

/* A multiprocessor of an H100. */
enum {
    MAX_GROUPS = 32,
    MAX_WARPS = 64,
    PARTITIONS = 4, /* each has its own warps, and registers for them */
    PARTITION_REGISTERS = 16384,
    REGISTER_UNIT = 256, /* for a warp */
    SHARED_BYTES = 228 << 10,
    RESERVED_SHARED_BYTES = 1024, /* for each group */
    SHARED_UNIT = 128
};

typedef nvrtcResult size_function(nvrtcProgram, size_t *);
typedef nvrtcResult content_function(nvrtcProgram, char *);

static char *output_of(nvrtcProgram program, size_function *get_size, content_function *get) {
    size_t size = 0;
    CHECK(get_size(program, &size) == NVRTC_SUCCESS);
    char *output = dirty_memory(size);
    CHECK(get(program, output) == NVRTC_SUCCESS);
    return output;
}

static nvrtcProgram compile(const char *source) {
    static const char *const options[] = {"--gpu-architecture=sm_90", "-std=c++17",
                                          "--ptxas-options=-v"};
    setenv("CUDA_CACHE_DISABLE", "1", 1); /* a cached kernel comes without a report */
    nvrtcProgram program = NULL;
    CHECK(nvrtcCreateProgram(&program, source, "kernel.cu", 0, NULL, NULL) == NVRTC_SUCCESS);
    if (nvrtcCompileProgram(program, COUNT(options), options) != NVRTC_SUCCESS) {
        fputs(output_of(program, nvrtcGetProgramLogSize, nvrtcGetProgramLog), stderr);
        _Exit(EXIT_FAILURE);
    }
    return program;
}

char *ptx_of(const char *source) {
    nvrtcProgram program = compile(source);
    char *ptx = output_of(program, nvrtcGetPTXSize, nvrtcGetPTX);
    nvrtcDestroyProgram(&program);
    return ptx;
}

static int number_after(const char *log, const char *words) {
    const char *found = strstr(log, words);
    CHECK(found);
    return (int)strtol(found + strlen(words), NULL, 10);
}

static int64_t code_bytes(const char *cubin) {
    const Elf64_Ehdr *header = (const Elf64_Ehdr *)cubin;
    int64_t bytes = 0;
    for (size_t i = 0; i < header->e_shnum; i++) {
        Elf64_Shdr section;
        memcpy(&section, cubin + header->e_shoff + i * header->e_shentsize, sizeof section);
        bytes += section.sh_flags & SHF_EXECINSTR ? (int64_t)section.sh_size : 0;
    }
    return bytes;
}

static int lesser(int a, int b) {
    return a < b ? a : b;
}

static int greater(int a, int b) {
    return a > b ? a : b;
}

static int rounded_up(int value, int unit) {
    return (value + unit - 1) / unit * unit;
}

static void find_residents(costs *c, int threads, int shared_bytes) {
    const int warps = rounded_up(threads, WARP_THREADS) / WARP_THREADS;
    const int warp_registers = rounded_up(c->registers * WARP_THREADS, REGISTER_UNIT);
    const int room = lesser(MAX_WARPS, PARTITION_REGISTERS / warp_registers * PARTITIONS);
    c->groups_by_shared_memory = lesser(
        MAX_GROUPS, SHARED_BYTES / rounded_up(shared_bytes + RESERVED_SHARED_BYTES, SHARED_UNIT));
    c->resident_groups = lesser(c->groups_by_shared_memory, room / warps);
}

/* The arguments are those that gy_launch describes. */
static bool run_sample(const ptx_kernel *kernel, const gy_gpu_plan *plan, const gy_launch *launch,
                       ptx_counts *counts, ptx_fault *fault) {
    const uint64_t span = UINT64_C(1) << REGION_SHIFT;
    const ptx_region regions[] = {
        {.address = span, .bytes = plan->table_bytes, .data = plan->tables, .holds_tables = true},
        {.address = 2 * span, .bytes = 2 * span}};
    const uint64_t origin = 3 * span; /* in the middle, as strides may be negative */
    const void *arguments[GY_GPU_MAX_ARRAYS + 3];
    int64_t integers[GY_GPU_MAX_INTEGERS];
    memcpy(integers, launch->integers, sizeof integers);
    const int arrays = launch->array_count;
    for (int i = 0; i < arrays; i++) {
        arguments[i] = &origin;
        integers[i] = launch->arrays[i].offset;
    }
    integers[arrays] = 0;
    static const double scale = 0; /* in either precision */
    arguments[arrays] = &regions[0].address;
    arguments[arrays + 1] = integers;
    arguments[arrays + 2] = &scale;
    const ptx_launch sample = {.groups = launch->groups,
                               .threads = launch->threads,
                               .shared_bytes = launch->shared_bytes,
                               .arguments = arguments,
                               .regions = regions,
                               .region_count = COUNT(regions),
                               .sample = SAMPLED_GROUPS,
                               .counts = counts};
    return ptx_run(kernel, &sample, fault);
}

static void add_traffic(ptx_traffic *total, ptx_traffic part, int64_t times, int64_t over) {
    total->sectors += part.sectors * times / over;
    total->used_bytes += part.used_bytes * times / over;
}

/* Adds what `groups` groups like those of `part` would count. */
static void add_counts(ptx_counts *total, const ptx_counts *part, int64_t groups) {
    const int64_t common = groups == part->groups ? groups : 1; /* keeps the products small */
    const int64_t times = groups / common, over = part->groups / common;
    total->groups += groups;
    total->instructions += part->instructions * times / over;
    add_traffic(&total->loads, part->loads, times, over);
    add_traffic(&total->table_loads, part->table_loads, times, over);
    add_traffic(&total->stores, part->stores, times, over);
    total->wavefronts += part->wavefronts * times / over;
    total->ideal_wavefronts += part->ideal_wavefronts * times / over;
}

costs costs_of_launch(const gy_gpu_plan *plan, const gy_launch *launch) {
    nvrtcProgram program = compile(launch->source);
    char *log = output_of(program, nvrtcGetProgramLogSize, nvrtcGetProgramLog);
    char *cubin = output_of(program, nvrtcGetCUBINSize, nvrtcGetCUBIN);
    char *ptx = output_of(program, nvrtcGetPTXSize, nvrtcGetPTX);
    nvrtcDestroyProgram(&program);
    costs c = {.sass_instructions =
                   code_bytes(cubin) / SASS_INSTRUCTION_BYTES * launch->threads * launch->groups,
               .registers = number_after(log, "Used "),
               .spill_bytes = number_after(log, "stack frame, ")};
    ptx_fault fault;
    ptx_counts sampled = {0};
    ptx_kernel *kernel = ptx_load(ptx, &fault);
    if (!kernel || !run_sample(kernel, plan, launch, &sampled, &fault)) {
        fprintf(stderr, "%s: %s\n", launch->note, fault.text);
        _Exit(EXIT_FAILURE);
    }
    add_counts(&c.counts, &sampled, launch->groups);
    find_residents(&c, launch->threads, launch->shared_bytes + ptx_static_shared_bytes(kernel));
    ptx_unload(kernel);
    free(ptx);
    free(cubin);
    free(log);
    return c;
}

void add_costs(costs *total, const costs *launch) {
    if (!total->counts.groups || launch->resident_groups < total->resident_groups) {
        total->resident_groups = launch->resident_groups;
        total->groups_by_shared_memory = launch->groups_by_shared_memory;
    }
    add_counts(&total->counts, &launch->counts, launch->counts.groups);
    total->sass_instructions += launch->sass_instructions;
    total->registers = greater(total->registers, launch->registers);
    total->spill_bytes = greater(total->spill_bytes, launch->spill_bytes);
}

static double ratio(int64_t above, int64_t below, double of_nothing) {
    return below ? (double)above / (double)below : of_nothing;
}

double sector_use(ptx_traffic traffic) {
    return ratio(traffic.used_bytes, traffic.sectors * PTX_SECTOR_BYTES, 1);
}

double conflict_factor(const costs *c) {
    return ratio(c->counts.wavefronts, c->counts.ideal_wavefronts, 1);
}

double table_ratio(const costs *c) {
    return ratio(c->counts.table_loads.sectors, c->counts.loads.sectors, 0);
}
