/* Renames the functions that the layer's files share. An archive cannot hide them, and they must
 * meet neither the other precision's nor a program's. */
#ifndef GYRE_FFTW_PRIVATE_NAMES_H
#define GYRE_FFTW_PRIVATE_NAMES_H

#define arrays_interleave X(gyre_arrays_interleave)
#define carried_add X(gyre_carried_add)
#define carried_with X(gyre_carried_with)
#define fail_execution X(gyre_fail_execution)
#define foreign_join X(gyre_foreign_join)
#define foreign_merge X(gyre_foreign_merge)
#define foreign_plans_in_file X(gyre_foreign_plans_in_file)
#define foreign_split X(gyre_foreign_split)
#define known_add X(gyre_known_add)
#define known_list X(gyre_known_list)
#define known_rigor X(gyre_known_rigor)
#define plan_create X(gyre_plan_create)
#define plan_program X(gyre_plan_program)
#define problem_add_dim X(gyre_problem_add_dim)
#define problem_add_loop X(gyre_problem_add_loop)
#define problem_as_split X(gyre_problem_as_split)
#define problem_begin X(gyre_problem_begin)
#define problem_interleave X(gyre_problem_interleave)
#define problem_key X(gyre_problem_key)
#define problem_operations X(gyre_problem_operations)
#define program_create X(gyre_program_create)
#define program_destroy X(gyre_program_destroy)
#define program_run X(gyre_program_run)
#define threading_apply X(gyre_threading_apply)
#define timing_key X(gyre_timing_key)
#define workspace_free X(gyre_workspace_free)
#define workspace_run X(gyre_workspace_run)
#define workspace_take X(gyre_workspace_take)

#endif
