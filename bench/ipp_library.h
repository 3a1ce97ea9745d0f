/* Intel IPP as a timed library, loaded at run time. */
#ifndef BENCH_IPP_LIBRARY_H
#define BENCH_IPP_LIBRARY_H

#include "runner.h"

/* Ends the program if a file does not load. It serves packed rows of one dimension, complex or
 * real, interleaved and out of place, on one thread. */
library load_ipp(const char *core_path, const char *signal_path);

#endif
