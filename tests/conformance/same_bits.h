/* Checks that changes to a case leave the bits of its output alone. */
#ifndef CONFORMANCE_SAME_BITS_H
#define CONFORMANCE_SAME_BITS_H

#include "case.h"

/* Other thread counts, alignments and workspaces, and a second run of the plan. */
void submit_same_bits(const test_case *c);

/* A NaN, an infinity and 1e30, each in one of the case's four or more rows. */
void submit_poisoned_rows(const test_case *c);

#endif
