! The vector updates of a Chebyshev iteration, each a pass of its own over data beyond L2.
! limit: cache
! data: L3
! flags: -O3 -march=native
! advice: fus(e|ing|ion)|merg|combin|one (loop|pass)
module chebyshev
  use iso_c_binding
  implicit none
  real(c_double), allocatable :: solution(:), direction(:), residual(:)
contains
  subroutine prepare(bytes) bind(c)
    integer(c_long), value :: bytes
    integer :: i
    residual = [(1 + mod(i, 11) / 11d0, i = 1, int(bytes / 24))]
    direction = residual
    solution = residual
  end subroutine

  subroutine iterate(n, alpha, beta, r, p, u)
    integer, intent(in) :: n
    real(c_double), intent(in) :: alpha, beta, r(n)
    real(c_double), intent(inout) :: p(n), u(n)
    integer :: i
#ifdef TWIN
    do i = 1, n
      p(i) = alpha * p(i) + beta * r(i)
      u(i) = u(i) + p(i)
    end do
#else
    p = alpha * p
    p = p + beta * r
    u = u + p
#endif
  end subroutine

  real(c_double) function advance() bind(c)
    integer :: step
    !$meter region("iterate")
    do step = 1, 10
      call iterate(size(solution), 0.5d0 / step, 0.1d0, residual, direction, solution)
    end do
    advance = solution(1)
  end function
end module
