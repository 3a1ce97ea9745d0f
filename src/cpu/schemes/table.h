/* All schemes. */
#ifndef GYRE_CPU_SCHEMES_TABLE_H
#define GYRE_CPU_SCHEMES_TABLE_H

#include "cpu/schemes/choose.h"

/* Ended by NULL. */
extern const gy_scheme *const gy_schemes[];

#endif
