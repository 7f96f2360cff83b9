! A difference whose inner loop runs over the last index, as one would write it in C.
! limit: stride
! data: memory
! flags: -O2
! advice: swap|interchang|loop order|order of the loops|innermost
module gradient
  use iso_c_binding
  implicit none
  real(c_double), allocatable :: pressure(:, :), velocity(:, :)
contains
  subroutine prepare(bytes) bind(c)
    integer(c_long), value :: bytes
    integer :: n
    n = int(sqrt(bytes / 16d0))
    allocate(pressure(n, n), velocity(n, n))
    pressure = 1
    pressure(1, :) = 2
    velocity = 0
  end subroutine

  real(c_double) function advance() bind(c)
    integer :: i, j
    !$meter region("accelerate")
#ifdef TWIN
    do j = 1, size(pressure, 2)
      do i = 2, size(pressure, 1)
#else
    do i = 2, size(pressure, 1)
      do j = 1, size(pressure, 2)
#endif
        velocity(i, j) = velocity(i, j) - 0.1d0 * (pressure(i, j) - pressure(i - 1, j))
      end do
    end do
    advance = velocity(2, 1)
  end function
end module
