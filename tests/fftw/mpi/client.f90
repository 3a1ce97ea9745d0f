! Calls FFTW's MPI interface from Fortran on two processes, and checks a plane wave's spectrum, a
! real round trip, a 1-D transform and a transposition.
program client
  use, intrinsic :: iso_c_binding
  use mpi
  implicit none
  include 'fftw3-mpi.f03'

  integer(C_INTPTR_T), parameter :: nx = 6, ny = 10
  real(C_DOUBLE), parameter :: pi = 4 * atan(1d0), tolerance = 1d-13
  integer(C_INTPTR_T) :: rows, row0, columns, column0, elements, i, j
  integer :: error
  type(C_PTR) :: plan, back

  call mpi_init(error)
  call fftw_mpi_init()
  call fftwf_mpi_init()
  elements = fftw_mpi_local_size_2d_transposed(ny, nx, MPI_COMM_WORLD, rows, row0, columns, column0)
  call require(elements == 30 .and. rows == 5 .and. columns == 3, 'local size')
  call plane_wave()
  call real_round_trip()
  call one_dimension()
  call transposition()
  call fftw_mpi_gather_wisdom(MPI_COMM_WORLD)
  call fftw_mpi_broadcast_wisdom(MPI_COMM_WORLD)
  call fftw_mpi_cleanup()
  call mpi_finalize(error)

contains

  subroutine require(holds, subject)
    logical, intent(in) :: holds
    character(*), intent(in) :: subject
    if (.not. holds) then
      print *, 'wrong: ', subject
      error stop
    end if
  end subroutine

  subroutine plane_wave()
    complex(C_DOUBLE_COMPLEX) :: field(nx, rows), spectrum(ny, columns)
    plan = fftw_mpi_plan_dft_2d(ny, nx, field, spectrum, MPI_COMM_WORLD, FFTW_FORWARD, &
                                ior(FFTW_ESTIMATE, FFTW_MPI_TRANSPOSED_OUT))
    do concurrent (i = 1:nx, j = 1:rows)
      field(i, j) = exp(cmplx(0, 2 * pi * (4d0 * (i - 1) / nx + 3d0 * (row0 + j - 1) / ny), C_DOUBLE))
    end do
    call fftw_mpi_execute_dft(plan, field, spectrum)
    if (column0 == 3) spectrum(4, 2) = spectrum(4, 2) - nx * ny
    call require(maxval(abs(spectrum)) < tolerance * nx * ny, 'plane wave')
    call fftw_destroy_plan(plan)
  end subroutine

  subroutine real_round_trip()
    real(C_DOUBLE) :: field(nx + 2, rows), original(nx + 2, rows)
    complex(C_DOUBLE_COMPLEX) :: spectrum(nx / 2 + 1, rows)
    plan = fftw_mpi_plan_many_dft_r2c(2, [ny, nx], 1_C_INTPTR_T, FFTW_MPI_DEFAULT_BLOCK, &
                                      FFTW_MPI_DEFAULT_BLOCK, field, spectrum, MPI_COMM_WORLD, FFTW_MEASURE)
    back = fftw_mpi_plan_dft_c2r_2d(ny, nx, spectrum, field, MPI_COMM_WORLD, FFTW_MEASURE)
    do concurrent (i = 1:nx + 2, j = 1:rows)
      original(i, j) = i * (row0 + j)
    end do
    field = original
    call fftw_mpi_execute_dft_r2c(plan, field, spectrum)
    if (row0 == 0) call require(abs(spectrum(1, 1) / (21 * 55) - 1) < tolerance, 'sum')
    call fftw_mpi_execute_dft_c2r(back, spectrum, field)
    call require(maxval(abs(field(:nx, :) / (nx * ny) - original(:nx, :))) < tolerance, 'round trip')
    call fftw_destroy_plan(plan)
    call fftw_destroy_plan(back)
  end subroutine

  subroutine one_dimension()
    integer(C_INTPTR_T), parameter :: n = 64
    integer(C_INTPTR_T) :: inputs, input0, outputs, output0
    complex(C_DOUBLE_COMPLEX) :: signal(n), spectrum(n)
    elements = fftw_mpi_local_size_1d(n, MPI_COMM_WORLD, FFTW_BACKWARD, FFTW_ESTIMATE, &
                                      inputs, input0, outputs, output0)
    call require(inputs == n / 2 .and. outputs == n / 2, 'local size in 1-D')
    plan = fftw_mpi_plan_dft_1d(n, signal, spectrum, MPI_COMM_WORLD, FFTW_BACKWARD, FFTW_ESTIMATE)
    signal = 0
    if (input0 == 0) signal(2) = 1
    call fftw_mpi_execute_dft(plan, signal, spectrum)
    do i = 1, outputs
      call require(abs(spectrum(i) - exp(cmplx(0, 2 * pi * (output0 + i - 1) / n, C_DOUBLE))) &
                   < tolerance, '1-D')
    end do
    call fftw_destroy_plan(plan)
  end subroutine

  subroutine transposition()
    real(C_FLOAT) :: matrix(nx, rows), turned(ny, columns)
    plan = fftwf_mpi_plan_transpose(ny, nx, matrix, turned, MPI_COMM_WORLD, FFTW_ESTIMATE)
    do concurrent (i = 1:nx, j = 1:rows)
      matrix(i, j) = real(100 * i + row0 + j)
    end do
    call fftwf_mpi_execute_r2r(plan, matrix, turned)
    do i = 1, columns
      call require(all(nint(turned(:, i)) == [(100 * (column0 + i) + j, j = 1, ny)]), 'transposition')
    end do
    call fftwf_destroy_plan(plan)
  end subroutine
end program
