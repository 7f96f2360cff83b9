! A neighbour list of particles that lie in no order, so that the test of distance is a toss-up.
! limit: branches
! data: L2
! flags: -O2
! advice: branchless|branch-free|without (a )?branch|mask|merge|select|arithmetic|conditional move
module neighbours
  use iso_c_binding
  implicit none
  real(c_double), allocatable :: x(:), y(:)
  integer, allocatable :: list(:)
  interface
    real(c_double) function uniform() bind(c)
      import
    end function
  end interface
contains
  subroutine prepare(bytes) bind(c)
    integer(c_long), value :: bytes
    integer :: i, n
    n = int(bytes / 20)
    allocate(x(n), y(n), list(n + 1))
    do i = 1, n
      x(i) = uniform()
      y(i) = uniform()
    end do
  end subroutine

  real(c_double) function advance() bind(c)
    real(c_double) :: square
    integer :: i, j, found
    advance = 0
    !$meter region("search")
    do i = 1, 100
      found = 0
      do j = i + 1, size(x)
        square = (x(j) - x(i))**2 + (y(j) - y(i))**2
#ifdef TWIN
        list(found + 1) = j
        found = found + merge(1, 0, square < 0.25d0)
#else
        if (square < 0.25d0) then
          found = found + 1
          list(found) = j
        end if
#endif
      end do
      advance = advance + found
    end do
  end function
end module
