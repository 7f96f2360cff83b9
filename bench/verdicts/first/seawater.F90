! The density of sea water: some thirty multiply-adds for four numbers moved.
! limit: arithmetic
! data: L1
! flags: -O3 -march=native
! advice: single|precision|float|fp32|real\(4\)|(smaller|narrower) type
module seawater
  use iso_c_binding
  implicit none
#ifdef TWIN
  integer, parameter :: wp = c_float
#else
  integer, parameter :: wp = c_double
#endif
  real(wp), allocatable :: temperature(:), salinity(:), pressure(:), density(:)
contains
  subroutine prepare(bytes) bind(c)
    integer(c_long), value :: bytes
    integer :: i, n
    n = int(bytes / 2048) * 64
    temperature = [(4 + 0.01_wp * i, i = 1, n)]
    salinity = [(34 + 0.001_wp * i, i = 1, n)]
    pressure = [(0.1_wp * i, i = 1, n)]
    allocate(density(n))
  end subroutine

  subroutine state(n, temp, salt, pres, rho)
    integer, intent(in) :: n
    real(wp), intent(in) :: temp(n), salt(n), pres(n)
    real(wp), intent(out) :: rho(n)
    real(wp) :: t, s, p, fresh, saline, brine, linear, mixed, square
    integer :: i
    do i = 1, n
      t = temp(i)
      s = salt(i)
      p = pres(i)
      fresh = 999.8_wp + t * (6.8e-2_wp + t * (-9.1e-3_wp + t * (1.0e-4_wp - t * 1.1e-6_wp)))
      saline = 0.82_wp + t * (-4.1e-3_wp + t * (7.6e-5_wp - t * 8.2e-7_wp))
      brine = -4.8e-4_wp + t * (1.0e-5_wp - t * 1.7e-7_wp)
      linear = 5.1e-2_wp + t * (-3.8e-4_wp + t * (7.2e-6_wp - t * 5.6e-8_wp))
      mixed = -1.1e-4_wp + t * (1.9e-6_wp - t * 2.3e-8_wp)
      square = -8.5e-6_wp + t * (2.1e-7_wp - t * 3.3e-9_wp)
      rho(i) = fresh + s * (saline + s * brine) + p * (linear + s * mixed + p * square)
    end do
  end subroutine

  real(c_double) function advance() bind(c)
    integer :: step
    !$meter region("state")
    do step = 1, 2000
      call state(size(density), temperature, salinity, pressure, density)
      temperature(1) = 0.004_wp * density(1)
    end do
    advance = density(2)
  end function
end module
