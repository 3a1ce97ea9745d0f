/* Which lengths a forced algorithm serves, on every device. */
#include "plan/algorithm.h"

#include <inttypes.h>

#include "base/error.h"
#include "math/factor.h"

gyre_status gy_check_algorithm(const gy_problem *problem, gyre_algorithm algorithm) {
    for (int i = 0; i < problem->rank && algorithm != GYRE_ALGORITHM_AUTO; i++) {
        const int64_t n = gy_r2r_core_length(problem->axes[i].r2r.kind, problem->axes[i].n);
        const int64_t prime = gy_largest_prime_factor(n);
        if (algorithm == GYRE_ALGORITHM_BUTTERFLIES && prime > GY_LARGEST_BUTTERFLY_PRIME) {
            return gy_fail(GYRE_ERROR_UNSUPPORTED,
                           "algorithm is butterflies, which serve prime factors up to %d, but "
                           "length %" PRId64 " has the factor %" PRId64,
                           GY_LARGEST_BUTTERFLY_PRIME, n, prime);
        }
        if (algorithm == GYRE_ALGORITHM_RADER && prime != n) {
            return gy_fail(GYRE_ERROR_UNSUPPORTED,
                           "algorithm is Rader, but length %" PRId64 " is not prime", n);
        }
    }
    return GYRE_OK;
}
