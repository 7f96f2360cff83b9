! From conserved to primitive variables: four divisions by the same density.
! limit: divider
! data: L2
! flags: -O2
! advice: reciprocal|inverse|divide once|fewer divi|multiply
module primitives
  use iso_c_binding
  implicit none
  real(c_double), allocatable :: conserved(:, :), primitive(:, :)
contains
  subroutine prepare(bytes) bind(c)
    integer(c_long), value :: bytes
    integer :: i, n
    n = int(bytes / 72)
    conserved = reshape([(1 + mod(i, 17) / 17d0, i = 1, 5 * n)], [n, 5])
    allocate(primitive(n, 4))
  end subroutine

  subroutine convert(n, q, w)
    integer, intent(in) :: n
    real(c_double), intent(in) :: q(n, 5)
    real(c_double), intent(out) :: w(n, 4)
    real(c_double) :: volume
    integer :: i
    !$meter region("convert")
    do i = 1, n
#ifdef TWIN
      volume = 1 / q(i, 1)
      w(i, 1) = q(i, 2) * volume
      w(i, 2) = q(i, 3) * volume
      w(i, 3) = q(i, 4) * volume
      w(i, 4) = q(i, 5) * volume
#else
      w(i, 1) = q(i, 2) / q(i, 1)
      w(i, 2) = q(i, 3) / q(i, 1)
      w(i, 3) = q(i, 4) / q(i, 1)
      w(i, 4) = q(i, 5) / q(i, 1)
#endif
    end do
  end subroutine

  real(c_double) function advance() bind(c)
    call convert(size(conserved, 1), conserved, primitive)
    advance = primitive(1, 4)
  end function
end module
