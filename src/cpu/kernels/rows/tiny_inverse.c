/* Rows that are one butterfly, inverse. */
#define SIGN_OF_I(lane) ((lane) % 2 ? -1 : 1)
#include "cpu/kernels/rows/tiny.h"

const gy_row_kernel NAME(tiny_inverse)[] = {GY_RADICES(LIST_TINY){0}};
