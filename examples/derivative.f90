! Differentiates a periodic field along x, by way of its spectrum.
program derivative
  use gyre
  implicit none
  integer(c_int64_t), parameter :: nx = 48, ny = 20
  real(c_double), parameter :: turn = 8*atan(1.0_c_double)
  real(c_double) :: x(nx), y(ny), field(nx, ny), expected(nx, ny)
  complex(c_double_complex) :: spectrum(nx/2 + 1, ny)
  integer(gyre_plan) :: forward, inverse
  integer(c_int64_t) :: i

  x = [(turn*i/nx, i=0, nx - 1)]
  y = [(turn*i/ny, i=0, ny - 1)]
  do i = 1, ny
    field(:, i) = sin(3*x)*cos(y(i))
    expected(:, i) = 3*cos(3*x)*cos(y(i))
  end do

  ! The fastest dimension comes last, and is the one that is halved.
  call check(gyre_plan_2d(forward, GYRE_R2C, GYRE_F64, GYRE_FORWARD, ny, nx, 1_c_int64_t))
  call check(gyre_plan_2d(inverse, GYRE_C2R, GYRE_F64, GYRE_INVERSE, ny, nx, 1_c_int64_t, &
                          gyre_options(scaling=GYRE_SCALE_BY_N)))
  call check(gyre_execute(forward, field, spectrum))
  do i = 0, nx/2
    spectrum(i + 1, :) = spectrum(i + 1, :)*cmplx(0, i, c_double_complex)
  end do
  call check(gyre_execute(inverse, spectrum, field))
  call check(gyre_destroy(forward))
  call check(gyre_destroy(inverse))

  print '(3a, es8.1)', 'Gyre ', gyre_version(), ' has an error of', maxval(abs(field - expected))
  if (.not. all(abs(field - expected) < 1e-12_c_double)) error stop

contains

  subroutine check(status)
    integer(c_int), intent(in) :: status
    if (status /= GYRE_OK) error stop gyre_last_error()
  end subroutine
end program
