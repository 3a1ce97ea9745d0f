! The Fortran module: the sizes of its types, and each way in which it passes an argument.
program module_test
  use gyre
  implicit none
  type(gyre_device_info) :: info
  type(gyre_problem) :: problem, seen
  type(gyre_options) :: options
  type(gyre_frames) :: frames
  type(gyre_convolution) :: convolution
  type(gyre_chirp_z) :: zoom
  type(gyre_call) :: arguments
  type(gyre_tensor) :: tensor
  integer(gyre_plan) :: plan
  integer(c_int64_t) :: lengths(GYRE_MAX_TENSOR_RANK)
  complex(c_float_complex), target :: z(4)
  real(c_float), target :: filter(2) = [1, 2], filtered(3)
  type(c_ptr) :: memory

  if (any([c_sizeof(info), c_sizeof(problem), c_sizeof(options), c_sizeof(frames), &
           c_sizeof(convolution), c_sizeof(zoom), c_sizeof(arguments), c_sizeof(tensor)] /= &
          [info%struct_size, problem%struct_size, options%struct_size, frames%struct_size, &
           convolution%struct_size, zoom%struct_size, arguments%struct_size, &
           tensor%struct_size])) error stop 'sizes'

  ! The last field of the largest type, there and back.
  problem%rank = 1
  problem%dims(1) = gyre_dim(4, 1, 1)
  problem%in_starts(1) = GYRE_FFT_ORDER
  problem%out_storage = GYRE_STORAGE_BF16
  call ok(gyre_plan_general(plan, problem))
  call ok(gyre_get_problem(plan, seen))
  if (seen%out_storage /= GYRE_STORAGE_BF16 .or. seen%dims(1)%n /= 4) error stop 'problem'
  call ok(gyre_destroy(plan))

  call ok(gyre_plan_1d(plan, GYRE_C2C, GYRE_F32, GYRE_FORWARD, 4_c_int64_t, 1_c_int64_t))
  z = [0, 1, 0, 0]
  call ok(gyre_execute(plan, z, z))
  if (any(abs(z - [(1, 0), (0, -1), (-1, 0), (0, 1)]) > 1e-6)) error stop 'in place'
  call ok(gyre_execute_call(plan, gyre_call(in=c_loc(z), out=c_loc(z))))
  if (any(abs(z - [0, 0, 0, 4]) > 1e-6)) error stop 'call'
  call ok(gyre_destroy(plan))

  convolution%lengths(1) = 2
  convolution%taps(1) = 2
  convolution%filter = c_loc(filter)
  call ok(gyre_plan_convolution(plan, convolution, options))
  call ok(gyre_get_output_shape(plan, lengths))
  call ok(gyre_execute(plan, [3.0_c_float, 4.0_c_float], filtered))
  if (lengths(2) /= 3 .or. any(abs(filtered - [3, 10, 8]) > 1e-5)) error stop 'convolution'
  call ok(gyre_destroy(plan))

  call ok(gyre_parse_device('cpu'//c_null_char, options%device))
  call ok(gyre_get_device_info(options%device, info))
  call ok(gyre_alloc(options%device, 64_c_size_t, memory))
  if (info%cores < 1 .or. .not. c_associated(memory)) error stop 'device'
  call ok(gyre_free(options%device, memory))

  if (gyre_status_name(gyre_destroy(plan)) /= 'GYRE_ERROR_INVALID_HANDLE') error stop 'status'
  if (index(gyre_last_error(), 'plan') == 0) error stop 'message'

contains

  subroutine ok(status)
    integer(c_int), intent(in) :: status
    if (status /= GYRE_OK) error stop gyre_last_error()
  end subroutine
end program
