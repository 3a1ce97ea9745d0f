/* The state of printing one kernel. */
#ifndef GYRE_GPU_EMIT_PRINTER_H
#define GYRE_GPU_EMIT_PRINTER_H

#include <inttypes.h>

#include "base/error.h"
#include "gpu/emit/tables.h"
#include "gpu/emit/tile.h"

/* Among a launch's arrays, this follows the two parts of the input and the two of the output. */
enum { GY_SWEEP_WORK_ARRAY = 4 };

typedef struct gy_printer {
    gy_gpu_tables *tables;
    const gy_gpu_sweep *sweep;
    const gy_tile *tile;
    bool is_cuda;
    gy_launch *launch;
    int factor_arrays[2], mean_array; /* among the launch's, where it has them */
    gy_text text;
    int links[2]; /* printed so far, of the chains load_0, load_1, ... and store_0, store_1, ... */
    int element_links[2];   /* the links that reach the array's elements, outside all stages */
    bool has_easy_lines[2]; /* is_easy_in or is_easy_out is printed */
} gy_printer;

#define PRINT(p, ...) gy_text_printf(&(p)->text, __VA_ARGS__)

/* What a printed function of one line is given: `x`, the kernel's arguments, and `l`, the line. */
#define CONTEXT "const context *x, const line *l"

/* Makes a value an argument, so that the text does not depend on it. Returns i for INTEGER(i). */
static inline int gy_integer(gy_printer *p, int64_t value) {
    if (p->launch->integer_count == GY_GPU_MAX_INTEGERS) {
        gy_abandon(p->tables->host,
                   gy_fail(GYRE_ERROR_TOO_LARGE, "a kernel needs more than %d integers",
                           GY_GPU_MAX_INTEGERS));
    }
    p->launch->integers[p->launch->integer_count] = value;
    return p->launch->integer_count++;
}

static inline const char *gy_side_name(gy_side side) {
    return side == GY_INPUT ? "in" : "out";
}

static inline const gy_port *gy_port_of(const gy_step *step, gy_side side) {
    return side == GY_INPUT ? &step->load : &step->store;
}

/* How a link returns that finds nothing to do. */
static inline const char *gy_return_nothing(gy_side side) {
    return side == GY_INPUT ? "return pair(0, 0)" : "return";
}

/* Opens a loop in which each thread takes every THREADS-th item `i`, which is item `j` of line `c`.
 * It is unrolled whole if its body keeps values in registers. */
void gy_print_rounds(gy_printer *p, gy_items items, bool unrolled);

/* Opens a chain's next link, which gives or takes number `j`. Returns the link that it calls. */
static inline int gy_open_link(gy_printer *p, gy_side side) {
    PRINT(p,
          side == GY_INPUT ? "FUNCTION cvec load_%d(" CONTEXT ", index row, index j) {\n"
                           : "FUNCTION void store_%d(" CONTEXT ", index row, index j, cvec z) {\n",
          p->links[side]);
    return p->links[side]++ - 1;
}

#endif
