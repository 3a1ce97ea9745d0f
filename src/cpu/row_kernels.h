/* The kernels that transform whole contiguous rows, one after another, at constant addresses.
 *
 * They come in a set for each width. AVX2 has a further one for 16 bytes, since short rows cannot
 * fill wider vectors and still gain from its instructions. */
#ifndef GYRE_CPU_ROW_KERNELS_H
#define GYRE_CPU_ROW_KERNELS_H

#include "cpu/kernel_types.h"

enum { GY_MAX_ROW_PASSES = 6, GY_MAX_MATRIX_VECTORS = 8 };

/* A list ends with a length of 0, and may have entries with no kernel. */
typedef struct gy_row_kernel {
    int n; /* complex numbers, or for a tiny kernel the length */
    gy_entry run;
    int radices[GY_MAX_ROW_PASSES]; /* ended by 0 */
} gy_row_kernel;

/* The real kinds have kernels for their usual direction alone. */
typedef enum gy_row_form {
    GY_FORWARD_ROWS,
    GY_INVERSE_ROWS,
    GY_R2C_ROWS,
    GY_C2R_ROWS,
    GY_ROW_FORMS
} gy_row_form;

typedef struct gy_row_kernels {
    const gy_row_kernel *whole[GY_ROW_FORMS], *small[GY_ROW_FORMS], *tiny[GY_ROW_FORMS];
    const gy_entry *matrix; /* by the vectors of its output */
} gy_row_kernels;

/* A whole kernel of up to so many split vectors is unrolled, and needs no room to work in. */
enum { GY_MOST_UNROLLED = 16 };

/* Between its two rooms, so that their addresses differ in the bits that loads and stores compare.
 */
enum { GY_ROOM_GAP = 1088 };

#endif
