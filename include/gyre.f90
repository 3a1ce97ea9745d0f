! The Fortran 2018 module for gyre.h, which documents every name. Compile this file with your
! program. It is made by scripts/fortran-module.py.
!
! - Lengths are listed as in C, the fastest last: an array a(nx, ny) has the lengths ny, nx.
! - Each type starts with its defaults and its struct_size set, for a 64-bit system.
! - Memory on a GPU is a type(c_ptr), which gyre_execute_call takes.
! - An argument that may be NULL in C may be left out. Strings passed in end with c_null_char.
module gyre
  use, intrinsic :: iso_c_binding
  implicit none
  private :: from_c

  integer(c_int), parameter :: GYRE_VERSION_MAJOR = 0
  integer(c_int), parameter :: GYRE_VERSION_MINOR = 2
  integer(c_int), parameter :: GYRE_VERSION_PATCH = 0
  integer(c_int), parameter :: GYRE_MAX_RANK = 8
  integer(c_int), parameter :: GYRE_MAX_TENSOR_RANK = 16
  integer(c_int64_t), parameter :: GYRE_MAX_LENGTH = 2147483648_c_int64_t
  integer(c_int64_t), parameter :: GYRE_MAX_ELEMENTS = 1099511627776_c_int64_t
  integer(c_int), parameter :: GYRE_MAX_THREADS = 1024
  integer(c_int), parameter :: GYRE_MAX_WISDOM_BYTES = 16777216
  integer(c_int64_t), parameter :: GYRE_FFT_ORDER = ibset(0_c_int64_t, 63)
  integer(c_int), parameter :: GYRE_ALL_CORES = -1
  integer(c_int), parameter :: GYRE_OK = 0
  integer(c_int), parameter :: GYRE_ERROR_INVALID_ARGUMENT = 1
  integer(c_int), parameter :: GYRE_ERROR_INVALID_HANDLE = 2
  integer(c_int), parameter :: GYRE_ERROR_OUT_OF_MEMORY = 3
  integer(c_int), parameter :: GYRE_ERROR_TOO_LARGE = 4
  integer(c_int), parameter :: GYRE_ERROR_UNSUPPORTED = 5
  integer(c_int), parameter :: GYRE_ERROR_WORKSPACE = 6
  integer(c_int), parameter :: GYRE_ERROR_MISMATCH = 7
  integer(c_int), parameter :: GYRE_ERROR_NO_DEVICE = 8
  integer(c_int), parameter :: GYRE_ERROR_DEVICE = 9
  integer(c_int), parameter :: GYRE_ERROR_WISDOM = 10
  integer(c_int), parameter :: GYRE_ERROR_FILE = 11
  integer(c_int), parameter :: GYRE_CPU = 0
  integer(c_int), parameter :: GYRE_CUDA = 1
  integer(c_int), parameter :: GYRE_OPENCL = 2
  integer(c_int), parameter :: GYRE_HOST_TO_DEVICE = 0
  integer(c_int), parameter :: GYRE_DEVICE_TO_HOST = 1
  integer(c_int), parameter :: GYRE_DEVICE_TO_DEVICE = 2
  integer(c_int), parameter :: GYRE_C2C = 0
  integer(c_int), parameter :: GYRE_R2C = 1
  integer(c_int), parameter :: GYRE_C2R = 2
  integer(c_int), parameter :: GYRE_R2R = 3
  integer(c_int), parameter :: GYRE_DCT1 = 1
  integer(c_int), parameter :: GYRE_DCT2 = 2
  integer(c_int), parameter :: GYRE_DCT3 = 3
  integer(c_int), parameter :: GYRE_DCT4 = 4
  integer(c_int), parameter :: GYRE_DST1 = 5
  integer(c_int), parameter :: GYRE_DST2 = 6
  integer(c_int), parameter :: GYRE_DST3 = 7
  integer(c_int), parameter :: GYRE_DST4 = 8
  integer(c_int), parameter :: GYRE_TO_HALFCOMPLEX = 9
  integer(c_int), parameter :: GYRE_FROM_HALFCOMPLEX = 10
  integer(c_int), parameter :: GYRE_HARTLEY = 11
  integer(c_int), parameter :: GYRE_F32 = 0
  integer(c_int), parameter :: GYRE_F64 = 1
  integer(c_int), parameter :: GYRE_FORWARD = 0
  integer(c_int), parameter :: GYRE_INVERSE = 1
  integer(c_int), parameter :: GYRE_STORAGE_NATIVE = 0
  integer(c_int), parameter :: GYRE_STORAGE_I8 = 1
  integer(c_int), parameter :: GYRE_STORAGE_U8 = 2
  integer(c_int), parameter :: GYRE_STORAGE_I16 = 3
  integer(c_int), parameter :: GYRE_STORAGE_I32 = 4
  integer(c_int), parameter :: GYRE_STORAGE_F16 = 5
  integer(c_int), parameter :: GYRE_STORAGE_BF16 = 6
  integer(c_int), parameter :: GYRE_NO_FACTORS = 0
  integer(c_int), parameter :: GYRE_REAL_FACTORS = 1
  integer(c_int), parameter :: GYRE_COMPLEX_FACTORS = 2
  integer(c_int), parameter :: GYRE_VALUES = 0
  integer(c_int), parameter :: GYRE_POWER = 1
  integer(c_int), parameter :: GYRE_MAGNITUDE = 2
  integer(c_int), parameter :: GYRE_SCALE_NONE = 0
  integer(c_int), parameter :: GYRE_SCALE_BY_N = 1
  integer(c_int), parameter :: GYRE_SCALE_BY_SQRT_N = 2
  integer(c_int), parameter :: GYRE_SCALE_FACTOR = 3
  integer(c_int), parameter :: GYRE_INTERLEAVED = 0
  integer(c_int), parameter :: GYRE_SPLIT = 1
  integer(c_int), parameter :: GYRE_PLACE_EITHER = 0
  integer(c_int), parameter :: GYRE_OUT_OF_PLACE = 1
  integer(c_int), parameter :: GYRE_IN_PLACE = 2
  integer(c_int), parameter :: GYRE_DESTROY_INPUT = 3
  integer(c_int), parameter :: GYRE_ALGORITHM_AUTO = 0
  integer(c_int), parameter :: GYRE_ALGORITHM_BUTTERFLIES = 1
  integer(c_int), parameter :: GYRE_ALGORITHM_MATRIX = 2
  integer(c_int), parameter :: GYRE_ALGORITHM_BLUESTEIN = 3
  integer(c_int), parameter :: GYRE_ALGORITHM_RADER = 4
  integer(c_int), parameter :: GYRE_EFFORT_ESTIMATE = 0
  integer(c_int), parameter :: GYRE_EFFORT_MEASURE = 1
  integer(c_int), parameter :: GYRE_ACCURACY_FULL = 0
  integer(c_int), parameter :: GYRE_ACCURACY_RELAXED = 1
  integer(c_int), parameter :: GYRE_UNCENTRED = 0
  integer(c_int), parameter :: GYRE_CENTRED_ZEROS = 1
  integer(c_int), parameter :: GYRE_CENTRED_REFLECTION = 2
  integer(c_int), parameter :: GYRE_FULL = 0
  integer(c_int), parameter :: GYRE_SAME = 1
  integer(c_int), parameter :: GYRE_VALID = 2
  integer(c_int), parameter :: GYRE_CIRCULAR = 3
  integer(c_int), parameter :: GYRE_HANN = 0
  integer(c_int), parameter :: GYRE_HAMMING = 1
  integer(c_int), parameter :: GYRE_BLACKMAN = 2
  integer(c_int), parameter :: GYRE_BLACKMAN_HARRIS = 3
  integer(c_int), parameter :: GYRE_FLAT_TOP = 4
  integer(c_int), parameter :: GYRE_RECTANGULAR = 5
  integer(c_int), parameter :: GYRE_MEL_SLANEY = 0
  integer(c_int), parameter :: GYRE_MEL_HTK = 1
  integer(c_int), parameter :: GYRE_REAL_F32 = 0
  integer(c_int), parameter :: GYRE_REAL_F64 = 1
  integer(c_int), parameter :: GYRE_COMPLEX_F32 = 2
  integer(c_int), parameter :: GYRE_COMPLEX_F64 = 3
  integer(c_int), parameter :: GYRE_LOG_ERROR = 1
  integer(c_int), parameter :: GYRE_LOG_PLAN = 2

  ! The kinds of the handles.
  integer, parameter :: gyre_plan = c_int64_t
  integer, parameter :: gyre_stream = c_int64_t
  integer, parameter :: gyre_convolver = c_int64_t

  type, bind(C) :: gyre_device
    integer(c_int) :: type = 0
    integer(c_int32_t) :: index = 0
  end type

  type, bind(C) :: gyre_device_info
    integer(c_size_t) :: struct_size = 184
    character(kind=c_char) :: name(128) = c_null_char
    character(kind=c_char) :: instruction_set(32) = c_null_char
    integer(c_int64_t) :: memory_bytes = 0
    integer(c_int32_t) :: cores = 0
    integer(c_int32_t) :: has_f64 = 0
  end type

  type, bind(C) :: gyre_dim
    integer(c_int64_t) :: n = 0
    integer(c_int64_t) :: in_stride = 0
    integer(c_int64_t) :: out_stride = 0
  end type

  type, bind(C) :: gyre_factors
    integer(c_int) :: type = 0
    integer(c_int32_t) :: separable = 0
    type(c_ptr) :: values = c_null_ptr
    integer(c_int64_t) :: strides(GYRE_MAX_RANK) = 0
    integer(c_int64_t) :: loop_strides(GYRE_MAX_RANK) = 0
  end type

  type, bind(C) :: gyre_bands
    integer(c_int64_t) :: count = 0
    type(c_ptr) :: weights = c_null_ptr
  end type

  type, bind(C) :: gyre_problem
    integer(c_size_t) :: struct_size = 1040
    integer(c_int) :: kind = 0
    integer(c_int) :: precision = 0
    integer(c_int) :: direction = 0
    integer(c_int32_t) :: rank = 0
    integer(c_int32_t) :: loop_rank = 0
    integer(c_int32_t) :: reserved = 0
    type(gyre_dim) :: dims(GYRE_MAX_RANK) = gyre_dim()
    type(gyre_dim) :: loops(GYRE_MAX_RANK) = gyre_dim()
    integer(c_int64_t) :: in_lengths(GYRE_MAX_RANK) = 0
    integer(c_int) :: r2r_kinds(GYRE_MAX_RANK) = 0
    integer(c_int) :: in_storage = 0
    real(c_double) :: in_bias = 0
    type(gyre_factors) :: in_factors = gyre_factors()
    integer(c_int64_t) :: in_starts(GYRE_MAX_RANK) = 0
    integer(c_int64_t) :: out_starts(GYRE_MAX_RANK) = 0
    integer(c_int64_t) :: out_lengths(GYRE_MAX_RANK) = 0
    type(gyre_factors) :: out_factors = gyre_factors()
    integer(c_int) :: output = 0
    type(gyre_bands) :: bands = gyre_bands()
    integer(c_int32_t) :: summed_loops = 0
    integer(c_int) :: out_storage = 0
  end type

  type, bind(C) :: gyre_options
    integer(c_size_t) :: struct_size = 72
    type(gyre_device) :: device = gyre_device()
    integer(c_int32_t) :: threads = 0
    integer(c_int) :: scaling = 0
    real(c_double) :: scale_factor = 0
    integer(c_int) :: layout = 0
    integer(c_int) :: placement = 0
    integer(c_int) :: algorithm = 0
    integer(c_int) :: effort = 0
    integer(c_int) :: accuracy = 0
    integer(c_int32_t) :: orthogonal = 0
    type(c_funptr) :: parallel_for = c_null_funptr
    type(c_ptr) :: parallel_context = c_null_ptr
  end type

  type, bind(C) :: gyre_frames
    integer(c_size_t) :: struct_size = 184
    integer(c_int) :: precision = 0
    integer(c_int32_t) :: is_complex = 0
    integer(c_int64_t) :: samples = 0
    integer(c_int64_t) :: channels = 0
    integer(c_int64_t) :: n = 0
    integer(c_int64_t) :: hop = 0
    integer(c_int64_t) :: window_length = 0
    type(c_ptr) :: window = c_null_ptr
    integer(c_int64_t) :: frames = 0
    integer(c_int) :: centring = 0
    integer(c_int) :: storage = 0
    real(c_double) :: bias = 0
    integer(c_int32_t) :: removes_mean = 0
    integer(c_int32_t) :: two_sided = 0
    integer(c_int64_t) :: first_bin = 0
    integer(c_int64_t) :: bins = 0
    integer(c_int) :: output = 0
    type(gyre_bands) :: bands = gyre_bands()
    real(c_double) :: sample_rate = 0
    integer(c_int64_t) :: signal_strides(2) = 0
    integer(c_int64_t) :: spectrum_strides(3) = 0
  end type

  type, bind(C) :: gyre_convolution
    integer(c_size_t) :: struct_size = 160
    integer(c_int) :: precision = 0
    integer(c_int32_t) :: is_complex = 0
    integer(c_int32_t) :: rank = 0
    integer(c_int) :: mode = 0
    integer(c_int32_t) :: correlates = 0
    integer(c_int32_t) :: filter_per_channel = 0
    integer(c_int64_t) :: channels = 0
    integer(c_int64_t) :: lengths(3) = 0
    integer(c_int64_t) :: taps(3) = 0
    type(c_ptr) :: filter = c_null_ptr
    integer(c_int64_t) :: in_strides(4) = 0
    integer(c_int64_t) :: out_strides(4) = 0
  end type

  type, bind(C) :: gyre_chirp_z
    integer(c_size_t) :: struct_size = 104
    integer(c_int) :: precision = 0
    integer(c_int32_t) :: is_complex = 0
    integer(c_int64_t) :: samples = 0
    integer(c_int64_t) :: bins = 0
    integer(c_int64_t) :: channels = 0
    real(c_double) :: start = 0
    real(c_double) :: step = 0
    real(c_double) :: radius = 0
    real(c_double) :: ratio = 0
    integer(c_int64_t) :: in_strides(2) = 0
    integer(c_int64_t) :: out_strides(2) = 0
  end type

  type, bind(C) :: gyre_call
    integer(c_size_t) :: struct_size = 136
    type(c_ptr) :: in = c_null_ptr
    integer(c_size_t) :: in_offset = 0
    type(c_ptr) :: out = c_null_ptr
    integer(c_size_t) :: out_offset = 0
    type(c_ptr) :: in_imag = c_null_ptr
    integer(c_size_t) :: in_imag_offset = 0
    type(c_ptr) :: out_imag = c_null_ptr
    integer(c_size_t) :: out_imag_offset = 0
    type(c_ptr) :: workspace = c_null_ptr
    integer(c_size_t) :: workspace_offset = 0
    integer(c_size_t) :: workspace_size = 0
    integer(c_int64_t) :: stream = 0
    type(c_ptr) :: in_factors = c_null_ptr
    integer(c_size_t) :: in_factors_offset = 0
    type(c_ptr) :: out_factors = c_null_ptr
    integer(c_size_t) :: out_factors_offset = 0
  end type

  type, bind(C) :: gyre_tensor
    integer(c_size_t) :: struct_size = 64
    type(c_ptr) :: data = c_null_ptr
    integer(c_size_t) :: offset = 0
    integer(c_int) :: type = 0
    integer(c_int32_t) :: rank = 0
    type(c_ptr) :: shape = c_null_ptr
    type(c_ptr) :: strides = c_null_ptr
    type(gyre_device) :: device = gyre_device()
    integer(c_int) :: storage = 0
  end type

  interface
    integer(c_int) function gyre_get_device_count(type, count) bind(C)
      import
      integer(c_int), value :: type
      integer(c_int32_t) :: count
    end function
    integer(c_int) function gyre_get_device_info(device, info) bind(C)
      import
      type(gyre_device), value :: device
      type(gyre_device_info) :: info
    end function
    integer(c_int) function gyre_parse_device(name, device) bind(C)
      import
      character(kind=c_char), intent(in) :: name(*)
      type(gyre_device) :: device
    end function
    integer(c_int) function gyre_device_wrap(device, type, native) bind(C)
      import
      type(gyre_device) :: device
      integer(c_int), value :: type
      type(c_ptr), value :: native
    end function
    integer(c_int) function gyre_alloc(device, bytes, memory) bind(C)
      import
      type(gyre_device), value :: device
      integer(c_size_t), value :: bytes
      type(c_ptr) :: memory
    end function
    integer(c_int) function gyre_free(device, memory) bind(C)
      import
      type(gyre_device), value :: device
      type(c_ptr), value :: memory
    end function
    integer(c_int) function gyre_copy(device, kind, to, to_offset, from, from_offset, bytes, &
        stream) bind(C)
      import
      type(gyre_device), value :: device
      integer(c_int), value :: kind
      type(c_ptr), value :: to
      integer(c_size_t), value :: to_offset
      type(c_ptr), value :: from
      integer(c_size_t), value :: from_offset
      integer(c_size_t), value :: bytes
      integer(c_int64_t), value :: stream
    end function
    integer(c_int) function gyre_plan_1d(plan, kind, precision, direction, n, batch, options) &
        bind(C)
      import
      integer(c_int64_t) :: plan
      integer(c_int), value :: kind
      integer(c_int), value :: precision
      integer(c_int), value :: direction
      integer(c_int64_t), value :: n
      integer(c_int64_t), value :: batch
      type(gyre_options), optional :: options
    end function
    integer(c_int) function gyre_plan_2d(plan, kind, precision, direction, n0, n1, batch, &
        options) bind(C)
      import
      integer(c_int64_t) :: plan
      integer(c_int), value :: kind
      integer(c_int), value :: precision
      integer(c_int), value :: direction
      integer(c_int64_t), value :: n0
      integer(c_int64_t), value :: n1
      integer(c_int64_t), value :: batch
      type(gyre_options), optional :: options
    end function
    integer(c_int) function gyre_plan_3d(plan, kind, precision, direction, n0, n1, n2, batch, &
        options) bind(C)
      import
      integer(c_int64_t) :: plan
      integer(c_int), value :: kind
      integer(c_int), value :: precision
      integer(c_int), value :: direction
      integer(c_int64_t), value :: n0
      integer(c_int64_t), value :: n1
      integer(c_int64_t), value :: n2
      integer(c_int64_t), value :: batch
      type(gyre_options), optional :: options
    end function
    integer(c_int) function gyre_plan_r2r(plan, precision, direction, rank, lengths, kinds, &
        batch, options) bind(C)
      import
      integer(c_int64_t) :: plan
      integer(c_int), value :: precision
      integer(c_int), value :: direction
      integer(c_int32_t), value :: rank
      integer(c_int64_t), intent(in), optional :: lengths(*)
      integer(c_int), intent(in) :: kinds(*)
      integer(c_int64_t), value :: batch
      type(gyre_options), optional :: options
    end function
    integer(c_int) function gyre_plan_general(plan, problem, options) bind(C)
      import
      integer(c_int64_t) :: plan
      type(gyre_problem) :: problem
      type(gyre_options), optional :: options
    end function
    integer(c_int) function gyre_destroy(plan) bind(C)
      import
      integer(c_int64_t), value :: plan
    end function
    integer(c_int) function gyre_plan_stft(plan, frames, direction, options) bind(C)
      import
      integer(c_int64_t) :: plan
      type(gyre_frames) :: frames
      integer(c_int), value :: direction
      type(gyre_options), optional :: options
    end function
    integer(c_int) function gyre_plan_welch(plan, frames, options) bind(C)
      import
      integer(c_int64_t) :: plan
      type(gyre_frames) :: frames
      type(gyre_options), optional :: options
    end function
    integer(c_int) function gyre_plan_convolution(plan, convolution, options) bind(C)
      import
      integer(c_int64_t) :: plan
      type(gyre_convolution) :: convolution
      type(gyre_options), optional :: options
    end function
    integer(c_int) function gyre_plan_chirp_z(plan, chirp_z, options) bind(C)
      import
      integer(c_int64_t) :: plan
      type(gyre_chirp_z) :: chirp_z
      type(gyre_options), optional :: options
    end function
    integer(c_int) function gyre_convolver_create(convolver, convolution) bind(C)
      import
      integer(c_int64_t) :: convolver
      type(gyre_convolution) :: convolution
    end function
    integer(c_int) function gyre_convolver_run(convolver, in, out, samples) bind(C)
      import
      integer(c_int64_t), value :: convolver
      type(*) :: in(*)
      type(*) :: out(*)
      integer(c_int64_t), value :: samples
    end function
    integer(c_int) function gyre_convolver_reset(convolver) bind(C)
      import
      integer(c_int64_t), value :: convolver
    end function
    integer(c_int) function gyre_convolver_destroy(convolver) bind(C)
      import
      integer(c_int64_t), value :: convolver
    end function
    integer(c_int) function gyre_fill_window(values, precision, n, window, symmetric) bind(C)
      import
      type(*) :: values(*)
      integer(c_int), value :: precision
      integer(c_int64_t), value :: n
      integer(c_int), value :: window
      integer(c_int32_t), value :: symmetric
    end function
    integer(c_int) function gyre_fill_mel_bands(weights, precision, count, n, sample_rate, low, &
        high, scale) bind(C)
      import
      type(*) :: weights(*)
      integer(c_int), value :: precision
      integer(c_int64_t), value :: count
      integer(c_int64_t), value :: n
      real(c_double), value :: sample_rate
      real(c_double), value :: low
      real(c_double), value :: high
      integer(c_int), value :: scale
    end function
    integer(c_int) function gyre_get_workspace_size(plan, bytes) bind(C)
      import
      integer(c_int64_t), value :: plan
      integer(c_size_t) :: bytes
    end function
    integer(c_int) function gyre_set_workspace(plan, memory, bytes) bind(C)
      import
      integer(c_int64_t), value :: plan
      type(c_ptr), value :: memory
      integer(c_size_t), value :: bytes
    end function
    integer(c_int) function gyre_execute(plan, in, out) bind(C)
      import
      integer(c_int64_t), value :: plan
      type(*) :: in(*)
      type(*) :: out(*)
    end function
    integer(c_int) function gyre_execute_split(plan, in_real, in_imag, out_real, out_imag) &
        bind(C)
      import
      integer(c_int64_t), value :: plan
      type(*) :: in_real(*)
      type(*), optional :: in_imag(*)
      type(*) :: out_real(*)
      type(*), optional :: out_imag(*)
    end function
    integer(c_int) function gyre_execute_call(plan, call) bind(C)
      import
      integer(c_int64_t), value :: plan
      type(gyre_call) :: call
    end function
    integer(c_int) function gyre_stream_create(stream, device) bind(C)
      import
      integer(c_int64_t) :: stream
      type(gyre_device), value :: device
    end function
    integer(c_int) function gyre_stream_wrap(stream, device, native) bind(C)
      import
      integer(c_int64_t) :: stream
      type(gyre_device), value :: device
      type(c_ptr), value :: native
    end function
    integer(c_int) function gyre_stream_synchronize(stream) bind(C)
      import
      integer(c_int64_t), value :: stream
    end function
    integer(c_int) function gyre_stream_destroy(stream) bind(C)
      import
      integer(c_int64_t), value :: stream
    end function
    integer(c_int) function gyre_set_stream(plan, stream) bind(C)
      import
      integer(c_int64_t), value :: plan
      integer(c_int64_t), value :: stream
    end function
    integer(c_int) function gyre_synchronize(plan) bind(C)
      import
      integer(c_int64_t), value :: plan
    end function
    integer(c_int) function gyre_execute_tensor(plan, in, out, stream) bind(C)
      import
      integer(c_int64_t), value :: plan
      type(gyre_tensor) :: in
      type(gyre_tensor) :: out
      integer(c_int64_t), value :: stream
    end function
    integer(c_int) function gyre_transform(in, out, direction, axis_count, axes, lengths, &
        options, stream) bind(C)
      import
      type(gyre_tensor) :: in
      type(gyre_tensor) :: out
      integer(c_int), value :: direction
      integer(c_int32_t), value :: axis_count
      integer(c_int32_t), intent(in), optional :: axes(*)
      integer(c_int64_t), intent(in), optional :: lengths(*)
      type(gyre_options), optional :: options
      integer(c_int64_t), value :: stream
    end function
    integer(c_int) function gyre_transform_r2r(in, out, direction, axis_count, axes, lengths, &
        kinds, options, stream) bind(C)
      import
      type(gyre_tensor) :: in
      type(gyre_tensor) :: out
      integer(c_int), value :: direction
      integer(c_int32_t), value :: axis_count
      integer(c_int32_t), intent(in), optional :: axes(*)
      integer(c_int64_t), intent(in), optional :: lengths(*)
      integer(c_int), intent(in) :: kinds(*)
      type(gyre_options), optional :: options
      integer(c_int64_t), value :: stream
    end function
    integer(c_int) function gyre_transpose(in, out, axis_a, axis_b, stream) bind(C)
      import
      type(gyre_tensor) :: in
      type(gyre_tensor) :: out
      integer(c_int32_t), value :: axis_a
      integer(c_int32_t), value :: axis_b
      integer(c_int64_t), value :: stream
    end function
    integer(c_int) function gyre_cache_set_limit(bytes) bind(C)
      import
      integer(c_size_t), value :: bytes
    end function
    integer(c_int) function gyre_cache_get_usage(bytes, limit) bind(C)
      import
      integer(c_size_t) :: bytes
      integer(c_size_t), optional :: limit
    end function
    integer(c_int) function gyre_cache_clear() bind(C)
      import
    end function
    integer(c_int) function gyre_get_problem(plan, problem) bind(C)
      import
      integer(c_int64_t), value :: plan
      type(gyre_problem) :: problem
    end function
    integer(c_int) function gyre_get_options(plan, options) bind(C)
      import
      integer(c_int64_t), value :: plan
      type(gyre_options), optional :: options
    end function
    integer(c_int) function gyre_get_output_shape(plan, shape, rank) bind(C)
      import
      integer(c_int64_t), value :: plan
      integer(c_int64_t) :: shape(*)
      integer(c_int32_t), optional :: rank
    end function
    integer(c_int) function gyre_get_plan_size(plan, bytes) bind(C)
      import
      integer(c_int64_t), value :: plan
      integer(c_size_t) :: bytes
    end function
    integer(c_int) function gyre_describe(plan, text, capacity, length) bind(C)
      import
      integer(c_int64_t), value :: plan
      character(kind=c_char) :: text(*)
      integer(c_size_t), value :: capacity
      integer(c_size_t), optional :: length
    end function
    integer(c_int) function gyre_next_fast_length(n, kind, length) bind(C)
      import
      integer(c_int64_t), value :: n
      integer(c_int), value :: kind
      integer(c_int64_t), optional :: length
    end function
    integer(c_int) function gyre_set_log_callback(callback, context, level) bind(C)
      import
      type(c_funptr), value :: callback
      type(c_ptr), value :: context
      integer(c_int), value :: level
    end function
    integer(c_int) function gyre_wisdom_export(text, capacity, length) bind(C)
      import
      character(kind=c_char) :: text(*)
      integer(c_size_t), value :: capacity
      integer(c_size_t), optional :: length
    end function
    integer(c_int) function gyre_wisdom_import(text, length) bind(C)
      import
      character(kind=c_char), intent(in) :: text(*)
      integer(c_size_t), value :: length
    end function
    integer(c_int) function gyre_wisdom_export_file(path) bind(C)
      import
      character(kind=c_char), intent(in) :: path(*)
    end function
    integer(c_int) function gyre_wisdom_import_file(path) bind(C)
      import
      character(kind=c_char), intent(in) :: path(*)
    end function
    integer(c_int) function gyre_wisdom_clear() bind(C)
      import
    end function
    integer(c_int) function gyre_shutdown() bind(C)
      import
    end function
  end interface

contains

  function gyre_last_error() result(text)
    character(:), allocatable :: text
    interface
      type(c_ptr) function in_c() bind(C, name="gyre_last_error")
        import
      end function
    end interface
    text = from_c(in_c())
  end function

  function gyre_status_name(status) result(text)
    integer(c_int), value :: status
    character(:), allocatable :: text
    interface
      type(c_ptr) function in_c(status) bind(C, name="gyre_status_name")
        import
        integer(c_int), value :: status
      end function
    end interface
    text = from_c(in_c(status))
  end function

  function gyre_version() result(text)
    character(:), allocatable :: text
    interface
      type(c_ptr) function in_c() bind(C, name="gyre_version")
        import
      end function
    end interface
    text = from_c(in_c())
  end function

  function from_c(address) result(text)
    type(c_ptr), intent(in) :: address
    character(:), allocatable :: text
    character(kind=c_char), pointer :: letters(:)
    integer :: length
    call c_f_pointer(address, letters, [huge(length)])
    length = 0
    do while (letters(length + 1) /= c_null_char)
      length = length + 1
    end do
    allocate (character(length) :: text)
    text = transfer(letters(:length), text)
  end function
end module
