! The clients' arrays and wisdom text. The test rewrites all Fortran here for single precision.
module arrays
  use, intrinsic :: iso_c_binding
  implicit none
  ! The inputs are x and z, and the outputs y and w.
  real(C_DOUBLE) :: x(1000), y(1000)
  complex(C_DOUBLE_COMPLEX) :: z(1000), w(1000)
  character(100000) :: text
  integer :: text_length = 0, text_position = 0

contains

  subroutine reset()
    integer :: i
    x = [(mod(i * i * 37, 101) - 50, i = 1, size(x))]
    z = cmplx(x, x(size(x):1:-1), C_DOUBLE)
    y = 0
    w = 0
  end subroutine

  subroutine show(label)
    character(*), intent(in) :: label
    print '("result ", a, 3000es25.16)', label, y, w
    call reset()
  end subroutine

  subroutine check(condition, what)
    logical, intent(in) :: condition
    character(*), intent(in) :: what
    if (.not. condition) error stop what
  end subroutine

  subroutine put_character(c, length)
    character, intent(in) :: c
    integer, intent(inout) :: length
    length = length + 1
    text(length:length) = c
  end subroutine

  subroutine get_character(code, position)
    integer, intent(out) :: code
    integer, intent(inout) :: position
    position = position + 1
    code = -1
    if (position <= text_length) code = ichar(text(position:position))
  end subroutine
end module
