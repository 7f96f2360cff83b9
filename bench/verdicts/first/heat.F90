! A five-point stencil with a varying coefficient, on a grid that no cache holds.
! limit: memory
! data: memory
! flags: -O3 -march=native
! advice: single|precision|float|fp32|real\(4\)|(smaller|narrower) type
module heat
  use iso_c_binding
  implicit none
#ifdef TWIN
  integer, parameter :: wp = c_float
#else
  integer, parameter :: wp = c_double
#endif
  real(wp), allocatable :: old(:, :), new(:, :), conductivity(:, :)
contains
  subroutine prepare(bytes) bind(c)
    integer(c_long), value :: bytes
    integer :: rows
    rows = int(bytes / 24000)
    allocate(old(1000, rows), new(1000, rows), conductivity(1000, rows))
    old = 1
    old(1, :) = 2
    new = 1
    conductivity = 0.2_wp
  end subroutine

  subroutine diffuse(nx, ny, c, u, v)
    integer, intent(in) :: nx, ny
    real(wp), intent(in) :: c(nx, ny), u(nx, ny)
    real(wp), intent(inout) :: v(nx, ny)
    integer :: i, j
    !$meter region("diffuse")
    do j = 2, ny - 1
      do i = 2, nx - 1
        v(i, j) = u(i, j) + c(i, j) * &
                  (u(i - 1, j) + u(i + 1, j) + u(i, j - 1) + u(i, j + 1) - 4 * u(i, j))
      end do
    end do
  end subroutine

  real(c_double) function advance() bind(c)
    call diffuse(size(old, 1), size(old, 2), conductivity, old, new)
    advance = new(2, 2)
  end function
end module
