! Each directive and clause, as in directives.c.
#define TWO 2
!$meter region
subroutine whole()
  print *, 1
end subroutine

!$meter ignore
subroutine ignored()
  integer :: i
  do i = 1, 100
    if (i == 2) print *, i
  end do
end subroutine

subroutine automatic()
  integer :: i
  do i = 1, 100
    if (i == 3) print *, i
  end do
end subroutine

program main
  integer :: step, i, declared
  integer, volatile :: sink = 0
  call whole()
  call ignored()
  call automatic()
  do step = 0, 4
    !$meter region("sweep") skip(TWO) &
    !$meter& flops(10.0 * step) bytes(8)
    do i = 1, 7
      sink = sink + 1
    end do
  end do
  !$meter begin('setup')
  declared = 4
  !$meter add flops(declared) bytes(2 * declared)
  !$meter end
  !$METER BEGIN("again")
  sink = declared
  !$Meter End("again")
  !$meter region("waits") sync
  sink = sink + 1
#ifdef __PRAGMETER__
  call fixed()
#endif
end program
