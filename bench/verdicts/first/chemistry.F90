! Transport is shared among the threads, and the chemistry, which takes longer, is left to one.
! limit: serial
! data: L2
! flags: -O2 -fopenmp
! advice: paralleli[sz]|omp parallel|parallel (do|for|loop|region)|among the threads
module chemistry
  use iso_c_binding
  implicit none
  real(c_double), allocatable :: fuel(:), inflow(:)
contains
  subroutine prepare(bytes) bind(c)
    integer(c_long), value :: bytes
    integer :: i
    inflow = [(1 + mod(i, 9) / 9d0, i = 1, int(bytes / 16))]
    fuel = inflow
  end subroutine

  real(c_double) function advance() bind(c)
    integer :: i, substep
    !$meter region("transport")
    !$omp parallel do
    do i = 1, size(fuel)
      fuel(i) = 0.9d0 * fuel(i) + 0.1d0 * inflow(i)
    end do

    !$meter region("react")
#ifdef TWIN
    !$omp parallel do private(substep)
#endif
    do i = 1, size(fuel)
      do substep = 1, 40
        fuel(i) = fuel(i) - 1d-3 * fuel(i)**2 / (1 + fuel(i))
      end do
    end do
    advance = fuel(1)
  end function
end module
