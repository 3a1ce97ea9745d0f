/* The CPU engine: turns a problem into a program of vector kernels, and runs it. */
#ifndef GYRE_CPU_PROGRAM_H
#define GYRE_CPU_PROGRAM_H

#include "base/text.h"
#include "cpu/hint.h"
#include "plan/arrays.h"
#include "plan/problem.h"

typedef struct gy_program gy_program;

/* `options` is checked, and its `threads` is a count from 1 up. `hints` may be NULL. */
gyre_status gy_program_create(const gy_problem *problem, const gyre_options *options,
                              gy_hints *hints, gy_program **program);
void gy_program_destroy(gy_program *program);

/* The bytes of scratch that a call needs, for a placement that the options allow. Small programs
 * work on the stack and need 0. */
size_t gy_program_workspace(const gy_program *program, bool in_place);
size_t gy_program_table_bytes(const gy_program *program);
void gy_program_describe(const gy_program *program, gy_text *text);

/* NULL unless the program is one row kernel, that needs no workspace. */
gy_entry gy_program_entry(const gy_program *program, bool in_place, const void **arguments);

/* Cannot fail. `arrays` holds in, in_imag, out and out_imag, with NULL for an imaginary array that
 * the problem lacks. `workspace` is aligned to GY_ALIGNMENT. */
void gy_program_run(const gy_program *program, bool in_place, void *const arrays[GY_ARRAY_COUNT],
                    void *workspace);

/* The same for interleaved arrays. Where its kernels can, it meanwhile fetches memory from each of
 * two addresses on, which need not be valid: about `bytes`, or as much as its own arrays have. */
void gy_program_run_and_fetch(const gy_program *program, const char *in, char *out, void *workspace,
                              const uintptr_t wanted[2], ptrdiff_t bytes);

#endif
