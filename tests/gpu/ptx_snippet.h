/* Runs a few lines of PTX on the interpreter, for its own tests. */
#ifndef GYRE_TESTS_GPU_PTX_SNIPPET_H
#define GYRE_TESTS_GPU_PTX_SNIPPET_H

#include <string.h>

#include "support/check.h"
#include "support/ptx/ptx.h"

enum { SNIPPET_LINE = 4, SNIPPET_BYTES = 4096 /* of the data, the tables and shared memory */ };

typedef struct outcome {
    ptx_fault fault; /* empty if there was none */
    ptx_counts counts;
    uint64_t data[SNIPPET_BYTES / sizeof(uint64_t)]; /* zeros at first */
} outcome;

/* The lines find the addresses `data`, `tables` and `tile`, and the numbers `thread` and `group`.
 * They may use the registers a, b, c, d and p. */
static inline outcome run_snippet(const char *lines, int sm, int groups, int threads) {
    char text[4096];
    CHECK(snprintf(text, sizeof text,
                   ".target sm_%d .extern .shared .align 16 .b8 tile[];\n"
                   ".entry k(.param .u64 first, .param .u64 second) {"
                   ".reg .b64 data, tables, thread, group, a, b, c, d, p;\n"
                   "ld.param.u64 data, [first]; ld.param.u64 tables, [second];"
                   "mov.u32 thread, %%tid.x; mov.u32 group, %%ctaid.x;\n"
                   "%s\n}\n",
                   sm, lines) < COUNT(text));
    outcome result = {0};
    const ptx_region regions[] = {
        {.address = 1 << 20, .bytes = SNIPPET_BYTES, .data = (char *)result.data},
        {.address = 2 << 20, .bytes = SNIPPET_BYTES, .holds_tables = true}};
    const void *const arguments[] = {&regions[0].address, &regions[1].address};
    const ptx_launch launch = {.groups = groups,
                               .threads = threads,
                               .shared_bytes = SNIPPET_BYTES,
                               .arguments = arguments,
                               .regions = regions,
                               .region_count = COUNT(regions),
                               .counts = &result.counts};
    ptx_kernel *kernel = ptx_load(text, &result.fault);
    CHECK((kernel && ptx_run(kernel, &launch, &result.fault)) == !result.fault.text[0]);
    if (kernel) {
        ptx_unload(kernel);
    }
    return result;
}

#endif
