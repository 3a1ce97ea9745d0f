/* The dialect of kernels, complex arithmetic, and the tile primitive if a sweep needs it. */
#ifndef GYRE_GPU_EMIT_PREAMBLE_H
#define GYRE_GPU_EMIT_PREAMBLE_H

#include "gpu/emit/printer.h"

void gy_print_preamble(gy_printer *p, const gy_gpu_limits *limits);

#endif
