! Calls the C functions through fftw3.f03, and prints what each transform leaves in its outputs.
program modern
  use, intrinsic :: iso_c_binding
  use arrays
  implicit none
  include 'fftw3.f03'
  integer(C_INT), parameter :: f = FFTW_ESTIMATE
  integer(C_FFTW_R2R_KIND), parameter :: kinds(3) = [FFTW_REDFT01, FFTW_RODFT11, FFTW_DHT]
  integer(C_INT), parameter :: n(3) = [4, 3, 5], inembed(3) = [4, 4, 6], onembed(3) = [4, 3, 7]
  type(fftw_iodim), parameter :: dims(2) = [fftw_iodim(4, 1, 6), fftw_iodim(6, 4, 1)]
  type(fftw_iodim), parameter :: loops(1) = [fftw_iodim(2, 30, 40)]
  type(fftw_iodim64), parameter :: dims64(2) = [fftw_iodim64(4, 1, 6), fftw_iodim64(6, 4, 1)]
  type(fftw_iodim64), parameter :: loops64(1) = [fftw_iodim64(2, 30, 40)]
  character(*), parameter :: path = 'wisdom' // C_NULL_CHAR
  type(C_PTR) :: p, memory
  real(C_DOUBLE), pointer :: reals(:)
  double precision :: additions, products, fused

  call reset()
  p = fftw_plan_dft_1d(12, z, w, FFTW_BACKWARD, f); call dft()
  p = fftw_plan_dft_2d(n0=4, n1=3, in=z, out=w, sign=FFTW_FORWARD, flags=f); call dft()
  p = fftw_plan_dft_3d(4, 3, 5, z, w, FFTW_BACKWARD, f); call dft()
  p = fftw_plan_dft(3, n, z, w, FFTW_FORWARD, f); call dft()
  p = fftw_plan_many_dft(3, n, 2, z, inembed, 2, 1, w, onembed, 1, 90, FFTW_FORWARD, f); call dft()
  p = fftw_plan_guru_dft(2, dims, 1, loops, z, w, FFTW_FORWARD, f); call dft()
  p = fftw_plan_guru64_dft(2, dims64, 1, loops64, z, w, FFTW_FORWARD, f); call dft()

  p = fftw_plan_dft_r2c_1d(12, x, w, f); call r2c()
  p = fftw_plan_dft_r2c_2d(4, 3, x, w, f); call r2c()
  p = fftw_plan_dft_r2c_3d(4, 3, 5, x, w, f); call r2c()
  p = fftw_plan_dft_r2c(3, n, x, w, f); call r2c()
  p = fftw_plan_many_dft_r2c(3, n, 2, x, inembed, 2, 1, w, onembed, 1, 90, f); call r2c()
  p = fftw_plan_guru_dft_r2c(2, dims, 1, loops, x, w, f); call r2c()
  p = fftw_plan_guru64_dft_r2c(2, dims64, 1, loops64, x, w, f); call r2c()

  p = fftw_plan_dft_c2r_1d(12, z, y, f); call c2r()
  p = fftw_plan_dft_c2r_2d(4, 3, z, y, f); call c2r()
  p = fftw_plan_dft_c2r_3d(4, 3, 5, z, y, f); call c2r()
  p = fftw_plan_dft_c2r(3, n, z, y, f); call c2r()
  p = fftw_plan_many_dft_c2r(3, n, 2, z, inembed, 2, 1, y, onembed, 1, 90, f); call c2r()
  p = fftw_plan_guru_dft_c2r(2, dims, 1, loops, z, y, f); call c2r()
  p = fftw_plan_guru64_dft_c2r(2, dims64, 1, loops64, z, y, f); call c2r()

  p = fftw_plan_r2r_1d(12, x, y, FFTW_REDFT00, f); call r2r()
  p = fftw_plan_r2r_2d(4, 3, x, y, FFTW_R2HC, FFTW_REDFT11, f); call r2r()
  p = fftw_plan_r2r_3d(4, 3, 5, x, y, FFTW_HC2R, FFTW_RODFT00, FFTW_RODFT10, f); call r2r()
  p = fftw_plan_r2r(3, n, x, y, kinds, f); call r2r()
  p = fftw_plan_many_r2r(3, n, 2, x, inembed, 2, 1, y, onembed, 1, 90, kinds, f); call r2r()
  p = fftw_plan_guru_r2r(2, dims, 1, loops, x, y, kinds, f); call r2r()
  p = fftw_plan_guru64_r2r(2, dims64, 1, loops64, x, y, kinds, f); call r2r()

  p = fftw_plan_guru_split_dft(2, dims, 1, loops, x, x(101:), y, y(101:), f); call split_dft()
  p = fftw_plan_guru64_split_dft(2, dims64, 1, loops64, x, x(101:), y, y(101:), f); call split_dft()
  p = fftw_plan_guru_split_dft_r2c(2, dims, 1, loops, x, y, y(101:), f); call split_r2c()
  p = fftw_plan_guru64_split_dft_r2c(2, dims64, 1, loops64, x, y, y(101:), f); call split_r2c()
  p = fftw_plan_guru_split_dft_c2r(2, dims, 1, loops, x, x(101:), y, f); call split_c2r()
  p = fftw_plan_guru64_split_dft_c2r(2, dims64, 1, loops64, x, x(101:), y, f); call split_c2r()

  memory = fftw_alloc_real(8_C_SIZE_T)
  call c_f_pointer(memory, reals, [8])
  call check(fftw_alignment_of(reals) == 0 .and. fftw_alignment_of(reals(2:)) /= 0, 'alignment')
  call fftw_free(memory)

  call check(fftw_init_threads() /= 0, 'init_threads')
  call fftw_plan_with_nthreads(2)
  call check(fftw_planner_nthreads() == 2, 'planner_nthreads')
  call fftw_set_timelimit(1d0)
  call fftw_destroy_plan(fftw_plan_dft_1d(17, z, w, FFTW_FORWARD, FFTW_MEASURE))
  call check(fftw_export_wisdom_to_filename(path) /= 0, 'export_wisdom')
  call fftw_forget_wisdom()
  p = fftw_plan_dft_1d(17, z, w, FFTW_FORWARD, FFTW_WISDOM_ONLY)
  call check(.not. c_associated(p), 'forget_wisdom')
  call check(fftw_import_wisdom_from_filename(path) /= 0, 'import_wisdom')
  p = fftw_plan_dft_1d(17, z, w, FFTW_FORWARD, FFTW_WISDOM_ONLY)
  call fftw_flops(p, additions, products, fused)
  call check(additions > 0 .and. fftw_estimate_cost(p) > 0, 'costs')
  call reset()
  call dft()
  call fftw_cleanup_threads()

contains

  subroutine finish(label)
    character(*), intent(in) :: label
    call fftw_destroy_plan(p)
    call show(label)
  end subroutine

  subroutine dft()
    call fftw_execute_dft(p, z, w); call finish('dft')
  end subroutine

  subroutine r2c()
    call fftw_execute_dft_r2c(p, x, w); call finish('r2c')
  end subroutine

  subroutine c2r()
    call fftw_execute_dft_c2r(p, z, y); call finish('c2r')
  end subroutine

  subroutine r2r()
    call fftw_execute_r2r(p, x, y); call finish('r2r')
  end subroutine

  subroutine split_dft()
    call fftw_execute_split_dft(p, x, x(101:), y, y(101:)); call finish('split')
  end subroutine

  subroutine split_r2c()
    call fftw_execute_split_dft_r2c(p, x, y, y(101:)); call finish('split_r2c')
  end subroutine

  subroutine split_c2r()
    call fftw_execute_split_dft_c2r(p, x, x(101:), y); call finish('split_c2r')
  end subroutine
end program
