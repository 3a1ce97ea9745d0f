/* Renames the functions that this library's files share. The archives of FFTW's MPI libraries hold
 * them and cannot hide them, and they must not meet a program's. */
#ifndef GYRE_MPI_PRIVATE_NAMES_H
#define GYRE_MPI_PRIVATE_NAMES_H

#define add_handle gy_mpi_add_handle
#define assign_storage gy_mpi_assign_storage
#define box_in_grid gy_mpi_box_in_grid
#define box_intersection gy_mpi_box_intersection
#define box_of gy_mpi_box_of
#define box_part gy_mpi_box_part
#define check_mpi_is_running gy_mpi_check_mpi_is_running
#define choose_route gy_mpi_choose_route
#define duplicate_communicator gy_mpi_duplicate_communicator
#define even_grid gy_mpi_even_grid
#define exchange_create gy_mpi_exchange_create
#define exchange_free gy_mpi_exchange_free
#define exchange_run gy_mpi_exchange_run
#define find_plan gy_mpi_find_plan
#define first_failure gy_mpi_first_failure
#define fold_problem gy_mpi_fold_problem
#define from_gyre gy_mpi_from_gyre
#define from_mpi_with gy_mpi_from_mpi_with
#define hold_handlers gy_mpi_hold_handlers
#define innermost_dim gy_mpi_innermost_dim
#define is_dense gy_mpi_is_dense
#define is_same_array gy_mpi_is_same_array
#define layouts_create gy_mpi_layouts_create
#define layouts_free gy_mpi_layouts_free
#define local_problem gy_mpi_local_problem
#define locate_process gy_mpi_locate_process
#define message_order gy_mpi_message_order
#define offset_of gy_mpi_offset_of
#define pack_array gy_mpi_pack_array
#define piece_of gy_mpi_piece_of
#define plan_locally gy_mpi_plan_locally
#define plan_twiddled_rows gy_mpi_plan_twiddled_rows
#define problem_read gy_mpi_problem_read
#define problem_read_shape gy_mpi_problem_read_shape
#define problem_share gy_mpi_problem_share
#define remove_handle gy_mpi_remove_handle
#define restore_handlers gy_mpi_restore_handlers
#define set_last_error gy_mpi_set_last_error
#define suggested_line gy_mpi_suggested_line

#endif
