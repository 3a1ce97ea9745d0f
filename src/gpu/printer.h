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

/* The butterflies, and the kernel itself. */
void gy_print_body(gy_printer *p);

#endif
