! The mean and the variance of a long record, which is read from memory once for each.
! limit: memory
! data: memory
! flags: -O3 -march=native -ffast-math
! advice: fus(e|ing|ion)|merg|combin|one (loop|pass)
module climate
  use iso_c_binding
  implicit none
  integer, parameter :: stations = 1000
  real(c_float), allocatable :: record(:, :)
  real(c_float) :: mean(stations), square(stations)
contains
  subroutine prepare(bytes) bind(c)
    integer(c_long), value :: bytes
    integer :: day
    allocate(record(stations, bytes / 4 / stations))
    do day = 1, size(record, 2)
      record(:, day) = mod(day, 7)
    end do
  end subroutine

  subroutine moments(days)
    integer, intent(in) :: days
    integer :: day
    mean = 0
    square = 0
    do day = 1, days
      mean = mean + record(:, day)
#ifndef TWIN
    end do
    do day = 1, days
#endif
      square = square + record(:, day)**2
    end do
    mean = mean / days
    square = square / days
  end subroutine

  real(c_double) function advance() bind(c)
    !$meter region("moments")
    call moments(size(record, 2))
    advance = square(1) - mean(1)**2
  end function
end module
