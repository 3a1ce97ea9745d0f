! Calls every legacy routine, and prints what each transform leaves in its outputs.
program legacy
  use arrays
  implicit none
  include 'fftw3.f'
  integer, parameter :: f = FFTW_ESTIMATE
  integer, parameter :: kinds(3) = [FFTW_REDFT10, FFTW_RODFT01, FFTW_DHT]
  integer, parameter :: n(3) = [4, 3, 5], inembed(3) = [6, 4, 5], onembed(3) = [5, 3, 7]
  integer, parameter :: is(3) = [1, 4, 12], os(3) = [20, 5, 1]
  integer, parameter :: loop_n(2) = [2, 3], loop_is(2) = [60, 120], loop_os(2) = [240, 80]
  integer*8 :: p
  integer :: answer
  double precision :: additions, products, fused, cost

  call reset()
  call dfftw_plan_dft_1d(p, 12, z, w, FFTW_BACKWARD, f); call run('dft_1d')
  call dfftw_plan_dft_2d(p, 4, 3, z, w, FFTW_FORWARD, f); call run('dft_2d')
  call dfftw_plan_dft_3d(p, 4, 3, 5, z, w, FFTW_BACKWARD, f); call run('dft_3d')
  call dfftw_plan_dft(p, 3, n, z, w, FFTW_FORWARD, f); call run('dft')
  call dfftw_plan_dft(p, 0, n, z, w, FFTW_FORWARD, f); call run('rank_0')
  call dfftw_plan_many_dft(p, 3, n, 2, z, inembed, 2, 1, w, onembed, 1, 110, FFTW_FORWARD, f)
  call run('many_dft')
  call dfftw_plan_guru_dft(p, 3, n, is, os, 2, loop_n, loop_is, loop_os, z, w, FFTW_BACKWARD, f)
  call dfftw_execute_dft(p, z(501), w(501)); call run('guru_dft')

  call dfftw_plan_dft_r2c_1d(p, 12, x, w, f); call run('r2c_1d')
  call dfftw_plan_dft_r2c_2d(p, 4, 3, x, w, f); call run('r2c_2d')
  call dfftw_plan_dft_r2c_3d(p, 4, 3, 5, x, w, f); call run('r2c_3d')
  call dfftw_plan_dft_r2c(p, 3, n, x, w, f); call run('r2c')
  call dfftw_plan_many_dft_r2c(p, 3, n, 2, x, inembed, 2, 1, w, onembed, 1, 110, f)
  call run('many_r2c')
  call dfftw_plan_guru_dft_r2c(p, 3, n, is, os, 2, loop_n, loop_is, loop_os, x, w, f)
  call dfftw_execute_dft_r2c(p, x(501), w(501)); call run('guru_r2c')

  call dfftw_plan_dft_c2r_1d(p, 12, z, y, f); call run('c2r_1d')
  call dfftw_plan_dft_c2r_2d(p, 4, 3, z, y, f); call run('c2r_2d')
  call dfftw_plan_dft_c2r_3d(p, 4, 3, 5, z, y, f); call run('c2r_3d')
  call dfftw_plan_dft_c2r(p, 3, n, z, y, f); call run('c2r')
  call dfftw_plan_many_dft_c2r(p, 3, n, 2, z, inembed, 2, 1, y, onembed, 1, 110, f)
  call run('many_c2r')
  call dfftw_plan_guru_dft_c2r(p, 3, n, is, os, 2, loop_n, loop_is, loop_os, z, y, f)
  call dfftw_execute_dft_c2r(p, z(501), y(501)); call run('guru_c2r')

  call dfftw_plan_r2r_1d(p, 12, x, y, FFTW_REDFT00, f); call run('r2r_1d')
  call dfftw_plan_r2r_2d(p, 4, 3, x, y, FFTW_R2HC, FFTW_REDFT11, f); call run('r2r_2d')
  call dfftw_plan_r2r_3d(p, 4, 3, 5, x, y, FFTW_HC2R, FFTW_RODFT00, FFTW_RODFT10, f)
  call run('r2r_3d')
  call dfftw_plan_r2r(p, 3, n, x, y, kinds, f); call run('r2r')
  call dfftw_plan_many_r2r(p, 3, n, 2, x, inembed, 2, 1, y, onembed, 1, 110, kinds, f)
  call run('many_r2r')
  call dfftw_plan_guru_r2r(p, 3, n, is, os, 2, loop_n, loop_is, loop_os, x, y, kinds, f)
  call dfftw_execute_r2r(p, x(501), y(501)); call run('guru_r2r')

  call dfftw_plan_guru_split_dft(p, 3, n, is, os, 0, n, n, n, x, x(101), y, y(101), f)
  call dfftw_execute_split_dft(p, x(501), x(601), y(501), y(601)); call run('split')
  call dfftw_plan_guru_split_dft_r2c(p, 3, n, is, os, 0, n, n, n, x, y, y(101), f)
  call dfftw_execute_split_dft_r2c(p, x(501), y(501), y(601)); call run('split_r2c')
  call dfftw_plan_guru_split_dft_c2r(p, 3, n, is, os, 0, n, n, n, x, x(101), y, f)
  call dfftw_execute_split_dft_c2r(p, x(501), x(601), y(501)); call run('split_c2r')

  call dfftw_plan_dft(p, 1, [0], z, w, FFTW_FORWARD, f)
  call check(p == 0, 'a length of 0 is refused')

  call dfftw_init_threads(answer)
  call check(answer /= 0, 'init_threads')
  call dfftw_plan_with_nthreads(2)
  call dfftw_planner_nthreads(answer)
  call check(answer == 2, 'planner_nthreads')

  call dfftw_set_timelimit(1d0)
  call dfftw_plan_dft_1d(p, 17, z, w, FFTW_FORWARD, FFTW_MEASURE)
  call reset()
  call dfftw_flops(p, additions, products, fused)
  call check(additions > 0 .and. products + fused > 0, 'flops')
  ! FFTW reports 0 for a plan that it did not have to time.
  cost = -1
  call dfftw_cost(cost, p)
  call check(cost >= 0, 'cost')
  cost = 0
  call dfftw_estimate_cost(cost, p)
  call check(cost > 0, 'estimate_cost')
  call run('threads')

  call dfftw_export_wisdom(put_character, text_length)
  call dfftw_forget_wisdom()
  call dfftw_plan_dft_1d(p, 17, z, w, FFTW_FORWARD, FFTW_WISDOM_ONLY)
  call check(p == 0, 'forget_wisdom')
  call dfftw_import_wisdom(answer, get_character, text_position)
  call check(answer /= 0, 'import_wisdom')
  call dfftw_import_wisdom(answer, get_character, text_position)
  call check(answer == 0, 'import_wisdom at the end of the text')
  call dfftw_plan_dft_1d(p, 17, z, w, FFTW_FORWARD, FFTW_WISDOM_ONLY)
  call check(p /= 0, 'a plan from wisdom')
  flush(6)
  call dfftw_print_plan(p)
  call dfftw_destroy_plan(p)

  answer = -1
  call dfftw_import_system_wisdom(answer)
  call check(answer >= 0, 'import_system_wisdom')
  call dfftw_cleanup_threads()
  call dfftw_cleanup()

contains

  subroutine run(label)
    character(*), intent(in) :: label
    call check(p /= 0, label)
    call dfftw_execute(p)
    call dfftw_destroy_plan(p)
    call show(label)
  end subroutine
end program
