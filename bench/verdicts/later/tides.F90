! Tidal forcing on a sphere, with a cosine in every cell that is the same all along a meridian.
! limit: library
! data: L2
! flags: -O2 -march=native
! advice: hoist|out of the loop|precompute|tabulat|table|(fewer|avoid).*calls|call.* less
module tides
  use iso_c_binding
  implicit none
  real(c_double), allocatable :: height(:, :), longitude(:), envelope(:)
  real(c_double) :: time = 0
contains
  subroutine prepare(bytes) bind(c)
    integer(c_long), value :: bytes
    integer :: i, n
    n = int(sqrt(bytes / 8d0))
    longitude = [(6.283d0 * i / n, i = 1, n)]
    envelope = sin(longitude / 2)**2
    allocate(height(n, n), source=0d0)
  end subroutine

  subroutine force()
    integer :: i, j
#ifdef TWIN
    real(c_double) :: wave(size(longitude))
    wave = cos(time + 2 * longitude)
#endif
    do j = 1, size(height, 2)
      do i = 1, size(height, 1)
#ifdef TWIN
        height(i, j) = height(i, j) + envelope(j) * wave(i)
#else
        height(i, j) = height(i, j) + envelope(j) * cos(time + 2 * longitude(i))
#endif
      end do
    end do
  end subroutine

  real(c_double) function advance() bind(c)
    time = time + 0.01d0
    !$meter region("force")
    call force()
    advance = height(1, 1)
  end function
end module
