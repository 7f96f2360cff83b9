! A history file that is flushed after each small record, so that each takes a system call.
! limit: system
! data: L2
! flags: -O2
! advice: buffer|flush|(fewer|larger).*(writes|calls|pieces|blocks)|batch
module probes
  use iso_c_binding
  implicit none
  real(c_double), allocatable :: readings(:, :)
  integer :: history
contains
  subroutine prepare(bytes) bind(c)
    integer(c_long), value :: bytes
    allocate(readings(8, bytes / 128), source=1d0)
    open(newunit=history, status='scratch', access='stream', form='unformatted')
  end subroutine

  subroutine record()
    integer :: probe
    write(history, pos=1) size(readings, 2)
    do probe = 1, size(readings, 2)
      write(history) readings(:, probe)
#ifndef TWIN
      flush(history)
#endif
    end do
    flush(history)
  end subroutine

  real(c_double) function advance() bind(c)
    integer :: position
    !$meter region("record")
    call record()
    inquire(history, pos=position)
    advance = position
  end function
end module
