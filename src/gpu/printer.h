/* The state of printing one kernel, and the parts that print it. */
#ifndef GYRE_GPU_PRINTER_H
#define GYRE_GPU_PRINTER_H

#include <inttypes.h>

#include "gpu/kernel.h"

typedef struct gy_printer {
    const gy_gpu_builder *g;
    const gy_gpu_kernel *kernel;
    gy_launch *launch;
    gy_text text;
} gy_printer;

#define PRINT(p, ...) gy_text_printf(&(p)->text, __VA_ARGS__)

/* What every function of the ports is given: `x`, the kernel's arguments, and `l`, the line. */
#define CONTEXT "const context *x, const line *l"

/* `read` gives number j of a row of the input, or zero beyond it; `write` stores number k. */
#define READ_SIGNATURE "FUNCTION cvec read(" CONTEXT ", index row, index j) {\n"
#define WRITE_SIGNATURE "FUNCTION void write(" CONTEXT ", index row, index k, cvec z) {\n"

/* Makes a value an argument, so that the text does not depend on it, and returns its index in the
 * kernel's `numbers.at`. */
static inline int gy_argument(gy_printer *p, int64_t value) {
    p->launch->numbers[p->launch->number_count] = value;
    return p->launch->number_count++;
}

/* The dialect, complex arithmetic, and the matrix primitive if the kernel has such passes. */
void gy_print_preamble(gy_printer *p);

/* `line_at`, which finds a line of the group; `fetch` and `deliver`, which move one of its numbers
 * from and to memory; and `turned` if a convolution turns. */
void gy_print_ports(gy_printer *p);

/* A function of this name that looks up root k. */
void gy_print_roots(gy_printer *p, const char *name, const gy_root_tables *roots);

/* `read` and `write` for an end that has a map. */
void gy_print_mapped_read(gy_printer *p, const gy_end *end);
void gy_print_mapped_write(gy_printer *p, const gy_end *end);

/* The butterflies, and the kernel itself. */
void gy_print_body(gy_printer *p);

#endif
