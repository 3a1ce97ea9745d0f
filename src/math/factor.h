/* Integer facts about transform lengths. */
#ifndef GYRE_MATH_FACTOR_H
#define GYRE_MATH_FACTOR_H

#include <stdbool.h>
#include <stdint.h>

enum { GY_MAX_DIVISORS = 2304 }; /* the most that a number below 2^33 has */

/* 1 for n = 1. */
int64_t gy_largest_prime_factor(int64_t n);
bool gy_is_prime(int64_t n);

/* Lists the divisors of n < 2^33, and returns their number. A quotient of two that is a
 * divisor has the difference of their indices. */
int gy_divisors(int64_t n, int64_t *divisors);

/* The smallest number from n up with no prime factor above 7, for 1 <= n <= 2^60. */
int64_t gy_next_smooth(int64_t n);

/* The smallest generator of the multiplicative group modulo a prime p <= 2^31. */
int64_t gy_primitive_root(int64_t p);

#endif
