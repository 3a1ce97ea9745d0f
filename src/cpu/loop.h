/* Loops over lists of ops, and their division among threads. */
#ifndef GYRE_CPU_LOOP_H
#define GYRE_CPU_LOOP_H

#include "cpu/op.h"
#include "cpu/threads.h"
#include "math/tables.h"

void gy_run_loop(const gy_op *op, const gy_frame *frame);

/* The kernel of an op with gy_rows_args. */
void gy_run_rows(const gy_op *op, const gy_frame *frame);

double gy_list_cycles(const gy_op *ops);

/* Picks the loops that are divided among threads, and returns the most threads that one of them
 * uses. The ops themselves do not change, so neither does the result of running them. */
int gy_divide_loops(gy_op *ops, int threads, const gy_team *team);

/* Gives each loop's body its scratch, and returns the total for a list that itself needs `own`. */
ptrdiff_t gy_settle_scratch(gy_tables *tables, gy_op *ops, ptrdiff_t own);

#endif
