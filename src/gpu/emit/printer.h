/* The state of printing one kernel. */
#ifndef GYRE_GPU_EMIT_PRINTER_H
#define GYRE_GPU_EMIT_PRINTER_H

#include <inttypes.h>

#include "gpu/emit/sweep.h"
#include "gpu/emit/tables.h"

/* Among a launch's arrays, this follows the two parts of the input and the two of the output. */
enum { GY_SWEEP_WORK_ARRAY = 4 };

typedef struct gy_printer {
    gy_gpu_tables *tables;
    const gy_gpu_sweep *sweep;
    gy_launch *launch;
    gy_text text;
    int links[2]; /* printed so far, of the chains load_0, load_1, ... and store_0, store_1, ... */
} gy_printer;

#define PRINT(p, ...) gy_text_printf(&(p)->text, __VA_ARGS__)

/* What a printed function of one line is given: `x`, the kernel's arguments, and `l`, the line. */
#define CONTEXT "const context *x, const line *l"

/* Makes a value an argument, so that the text does not depend on it. Returns i for INTEGER(i). */
static inline int gy_integer(gy_printer *p, int64_t value) {
    p->launch->integers[p->launch->integer_count] = value;
    return p->launch->integer_count++;
}

static inline const char *gy_real_type(ptrdiff_t real_bytes) {
    return real_bytes == sizeof(float) ? "float" : "double";
}

/* Opens a chain's next link, which gives or takes number `j`. Returns the link that it calls. */
static inline int gy_open_link(gy_printer *p, gy_side side) {
    PRINT(p,
          side == GY_INPUT ? "FUNCTION cvec load_%d(" CONTEXT ", index row, index j) {\n"
                           : "FUNCTION void store_%d(" CONTEXT ", index row, index j, cvec z) {\n",
          p->links[side]);
    return p->links[side]++ - 1;
}

#endif
