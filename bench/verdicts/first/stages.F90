! A Runge-Kutta update in array statements, each of which loads and stores all its operands.
! limit: loads-stores
! data: L1
! flags: -O3 -march=native
! advice: fus(e|ing|ion)|merg|combin|register|one (loop|pass)
module stages
  use iso_c_binding
  implicit none
  real(c_double), allocatable :: y(:), slope(:), k(:, :)
contains
  subroutine prepare(bytes) bind(c)
    integer(c_long), value :: bytes
    integer :: i, n
    n = int(bytes / 3072) * 64
    y = [(1d0, i = 1, n)]
    slope = y
    k = reshape([(mod(i, 13) / 13d0, i = 1, 4 * n)], [n, 4])
  end subroutine

  subroutine update(n, dt, k, slope, y)
    integer, intent(in) :: n
    real(c_double), intent(in) :: dt, k(n, 4)
    real(c_double), intent(inout) :: slope(n), y(n)
#ifdef TWIN
    y = y + dt * (k(:, 1) + k(:, 4) + 2 * k(:, 2) + 2 * k(:, 3))
#else
    slope = k(:, 1) + k(:, 4)
    slope = slope + 2 * k(:, 2)
    slope = slope + 2 * k(:, 3)
    y = y + dt * slope
#endif
  end subroutine

  real(c_double) function advance() bind(c)
    integer :: step
    !$meter region("update")
    do step = 1, 2000
      call update(size(y), 1d-3 / step, k, slope, y)
    end do
    advance = y(1)
  end function
end module
