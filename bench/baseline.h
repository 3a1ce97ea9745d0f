/* Another build of Gyre as a timed library. */
#ifndef BENCH_BASELINE_H
#define BENCH_BASELINE_H

#include "runner.h"

/* Ends the program unless the file is a libgyre other than the linked one. */
library load_gyre(const char *path);

#endif
