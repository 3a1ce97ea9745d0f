/* Integer facts about transform lengths. */
#include "math/factor.h"

static int64_t smallest_factor_from(int64_t n, int64_t first) {
    for (int64_t p = first; p * p <= n; p += 1 + (p > 2)) {
        if (n % p == 0) {
            return p;
        }
    }
    return n;
}

int64_t gy_largest_prime_factor(int64_t n) {
    int64_t p = 1;
    while (n > 1) {
        p = smallest_factor_from(n, p < 2 ? 2 : p);
        n /= p;
    }
    return p;
}

bool gy_is_prime(int64_t n) {
    return n > 1 && smallest_factor_from(n, 2) == n;
}

int gy_divisors(int64_t n, int64_t *divisors) {
    int count = 1;
    divisors[0] = 1;
    for (int64_t p = 2; n > 1;) {
        p = smallest_factor_from(n, p);
        for (int without_p = count; n % p == 0; n /= p) {
            for (int end = count + without_p; count < end; count++) {
                divisors[count] = divisors[count - without_p] * p;
            }
        }
    }
    return count;
}

int64_t gy_next_smooth(int64_t n) {
    int64_t best = 1;
    while (best < n) {
        best *= 2;
    }
    for (int64_t sevens = 1; sevens < best; sevens *= 7) {
        for (int64_t fives = sevens; fives < best; fives *= 5) {
            for (int64_t odd = fives; odd < best; odd *= 3) {
                int64_t candidate = odd;
                while (candidate < n) {
                    candidate *= 2;
                }
                best = candidate < best ? candidate : best;
            }
        }
    }
    return best;
}

static int64_t power_modulo(int64_t base, int64_t exponent, int64_t modulus) {
    int64_t result = 1;
    for (; exponent > 0; exponent /= 2) {
        if (exponent % 2) {
            result = result * base % modulus;
        }
        base = base * base % modulus;
    }
    return result;
}

static bool generates(int64_t g, int64_t p) {
    for (int64_t rest = p - 1, q = 2; rest > 1; rest /= q) {
        q = smallest_factor_from(rest, q);
        if (power_modulo(g, (p - 1) / q, p) == 1) {
            return false;
        }
    }
    return true;
}

int64_t gy_primitive_root(int64_t p) {
    int64_t g = 1;
    while (!generates(g, p)) {
        g++;
    }
    return g;
}
