! Interpolation in Lagrange's product form, built for any processor: thirty products for each point.
! limit: arithmetic
! data: L1
! flags: -O3
! twin flags: -O3 -march=native
! advice: -march|-mcpu|wider|avx
module lagrange
  use iso_c_binding
  implicit none
  real(c_double), allocatable :: points(:), values(:)
  real(c_double) :: nodes(6), weights(6)
contains
  subroutine prepare(bytes) bind(c)
    integer(c_long), value :: bytes
    integer :: i
    points = [(mod(i, 97) / 97d0, i = 1, int(bytes / 16))]
    values = points
    nodes = [(0.2d0 * i, i = 0, 5)]
    weights = [(1d0 + i, i = 1, 6)]
  end subroutine

  subroutine interpolate(n, node, w, x, y)
    integer, intent(in) :: n
    real(c_double), intent(in) :: node(6), w(6), x(n)
    real(c_double), intent(out) :: y(n)
    real(c_double) :: a, b, c, d, e, f
    integer :: i
    do i = 1, n
      a = x(i) - node(1)
      b = x(i) - node(2)
      c = x(i) - node(3)
      d = x(i) - node(4)
      e = x(i) - node(5)
      f = x(i) - node(6)
      y(i) = w(1) * b * c * d * e * f + w(2) * a * c * d * e * f + w(3) * a * b * d * e * f &
           + w(4) * a * b * c * e * f + w(5) * a * b * c * d * f + w(6) * a * b * c * d * e
    end do
  end subroutine

  real(c_double) function advance() bind(c)
    integer :: field
    advance = 0
    !$meter region("remap")
    do field = 1, 100
      call interpolate(size(points), nodes, weights + field, points, values)
      advance = advance + values(field)
    end do
  end function
end module
