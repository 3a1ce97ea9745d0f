/* The table of schemes. Each may look at the best candidate of those before it, so those whose
 * costs are quickly found come first. */
#include "cpu/schemes/table.h"

extern const gy_scheme gy_whole_scheme, gy_small_scheme, gy_tiny_scheme, gy_matrix_scheme,
    gy_sweep_scheme, gy_direct_scheme, gy_single_scheme, gy_dense_scheme, gy_spread_scheme,
    gy_two_sweeps_scheme, gy_rewritten_scheme, gy_staged_scheme, gy_buffered_scheme,
    gy_last_resort_scheme;

const gy_scheme *const gy_schemes[] = {
    &gy_matrix_scheme,    &gy_whole_scheme,       &gy_small_scheme,
    &gy_tiny_scheme,      &gy_direct_scheme,      &gy_single_scheme,
    &gy_dense_scheme,     &gy_spread_scheme,      &gy_two_sweeps_scheme,
    &gy_rewritten_scheme, &gy_staged_scheme,      &gy_sweep_scheme,
    &gy_buffered_scheme,  &gy_last_resort_scheme, NULL};
