/* The table of schemes. Each may look at the best candidate of those before it. */
#include "cpu/schemes/table.h"

extern const gy_scheme gy_sweep_scheme, gy_direct_scheme, gy_small_scheme, gy_single_scheme,
    gy_dense_scheme, gy_spread_scheme, gy_two_sweeps_scheme, gy_rewritten_scheme, gy_staged_scheme;

const gy_scheme *const gy_schemes[] = {&gy_sweep_scheme,      &gy_direct_scheme,
                                       &gy_small_scheme,      &gy_single_scheme,
                                       &gy_dense_scheme,      &gy_spread_scheme,
                                       &gy_two_sweeps_scheme, &gy_rewritten_scheme,
                                       &gy_staged_scheme,     NULL};
