! Forward substitution in independent columns, one column at a time.
! limit: dependency
! data: L2
! flags: -O2
! advice: interleav|independent|interchang|swap|several .*(at once|at a time|together)
module columns
  use iso_c_binding
  implicit none
  real(c_double), allocatable :: lower(:, :), source(:, :), solution(:, :)
contains
  subroutine prepare(bytes) bind(c)
    integer(c_long), value :: bytes
    integer :: i, levels
    levels = int(bytes / (24 * 16))
    lower = reshape([(0.1d0 + mod(i, 7) / 20d0, i = 1, 16 * levels)], [levels, 16])
    source = 1 + lower
    solution = source
  end subroutine

  subroutine substitute(levels, n, l, b, x)
    integer, intent(in) :: levels, n
    real(c_double), intent(in) :: l(levels, n), b(levels, n)
    real(c_double), intent(inout) :: x(levels, n)
    integer :: j, k
    !$meter region("substitute")
#ifdef TWIN
    do j = 1, n, 4
      do k = 2, levels
        x(k, j) = b(k, j) - l(k, j) * x(k - 1, j)
        x(k, j + 1) = b(k, j + 1) - l(k, j + 1) * x(k - 1, j + 1)
        x(k, j + 2) = b(k, j + 2) - l(k, j + 2) * x(k - 1, j + 2)
        x(k, j + 3) = b(k, j + 3) - l(k, j + 3) * x(k - 1, j + 3)
      end do
    end do
#else
    do j = 1, n
      do k = 2, levels
        x(k, j) = b(k, j) - l(k, j) * x(k - 1, j)
      end do
    end do
#endif
  end subroutine

  real(c_double) function advance() bind(c)
    call substitute(size(lower, 1), size(lower, 2), lower, source, solution)
    advance = solution(9, 2)
  end function
end module
