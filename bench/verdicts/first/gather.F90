! Particles in no order, each of which reads the field of its cell in a large grid.
! limit: latency
! data: memory
! flags: -O2
! advice: sort|order|renumber
module gather
  use iso_c_binding
  implicit none
  real(c_double), allocatable :: field(:), velocity(:)
  integer, allocatable :: cell(:)
  interface
    real(c_double) function uniform() bind(c)
      import
    end function
  end interface
contains
  subroutine prepare(bytes) bind(c)
    integer(c_long), value :: bytes
    integer :: p
    allocate(field(bytes / 10), velocity(bytes / 60), cell(bytes / 60))
    field = 2
    velocity = 0
    do p = 1, size(cell)
#ifdef TWIN
      cell(p) = 1 + int((p - 1 + uniform()) / size(cell) * (size(field) - 1))
#else
      cell(p) = 1 + int(uniform() * (size(field) - 1))
#endif
    end do
  end subroutine

  real(c_double) function advance() bind(c)
    integer :: p
    !$meter region("push")
    do p = 1, size(cell)
      velocity(p) = velocity(p) + 0.1d0 * field(cell(p))
    end do
    advance = velocity(1)
  end function
end module
