/* Straight-line forward DFTs of small radices, as graphs of complex multiply-adds. */
#ifndef GYRE_GEN_BUTTERFLY_H
#define GYRE_GEN_BUTTERFLY_H

#include <stdbool.h>

#include "base/text.h"

enum { GY_BUTTERFLY_MAX_RADIX = 32, GY_BUTTERFLY_MAX_NODES = 512 };

/* a + factor * b, or a + factor * i * b. The first `radix` nodes are the inputs. */
typedef struct gy_node {
    int a, b;
    bool times_i;
    long double factor;
} gy_node;

typedef struct gy_butterfly {
    int radix;
    int node_count;
    gy_node nodes[GY_BUTTERFLY_MAX_NODES];
    int outputs[GY_BUTTERFLY_MAX_RADIX];
} gy_butterfly;

void gy_butterfly_build(gy_butterfly *butterfly, int radix);

/* The nodes whose factor is not 1 or -1. The others are plain additions. */
int gy_butterfly_multiplications(const gy_butterfly *butterfly);

/* Prints the statements of a function body. They leave the meaning of these names to the reader:
 * the types cvec and real; load(p, leg) and store(p, leg, value); add, sub, add_i and sub_i of
 * (a, b); add_times and add_times_i of (a, factor, b). All loads come before the first store. */
void gy_butterfly_print(const gy_butterfly *butterfly, gy_text *text);

#endif
