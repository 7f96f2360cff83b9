! `sync` waits for the GPU inside the region, on each way out. The driver here is a test double.
! RUN: mkdir -p %t.driver && gcc -shared -fPIC -Wl,-soname,libcuda.so.1 \
! RUN:   %root/test/doubles/WaitingDriver.c -o %t.driver/libcuda.so.1
! RUN: %measure -O2 --show=calls,min_seconds -Wl,--no-as-needed,-rpath,%t.driver %t.driver/libcuda.so.1

!$meter region sync
subroutine leaves(early)
  logical, intent(in) :: early
  if (early) return
  call say('stayed')
end subroutine

subroutine say(text)
  character(len=*), intent(in) :: text
  print '(a)', text
  flush (6)
end subroutine

program main
  implicit none
  integer :: i, j

  ! CHECK-NOT: waited
  ! CHECK: launched
  !$meter region("returns")
  call say('launched')

  ! Later entries too, which a region without the clause ends on the fast path.
  ! CHECK-NEXT: step
  ! CHECK-NEXT: waited
  ! CHECK-NEXT: step
  ! CHECK-NEXT: waited
  ! CHECK-NEXT: step
  ! CHECK-NEXT: waited
  do i = 1, 3
    !$meter region("statement") sync
    call say('step')
  end do

  ! CHECK-NEXT: iteration
  ! CHECK-NEXT: iteration
  ! CHECK-NEXT: waited
  !$meter region("loop") SYNC flops(2)
  do j = 1, 5
    call say('iteration')
    if (j == 2) exit
  end do

  ! CHECK-NEXT: between
  ! CHECK-NEXT: waited
  !$meter begin("pair") sync
  call say('between')
  !$meter end

  ! CHECK-NEXT: waited
  ! CHECK-NEXT: stayed
  ! CHECK-NEXT: waited
  ! CHECK-NEXT: done
  call leaves(.true.)
  call leaves(.false.)
  call say('done')
end program

! CHECK-NEXT: {{^}}returns calls=1
! CHECK-NEXT: {{^}}statement calls=3 min_seconds={{0\.0[2-9]|0\.[1-9]|[1-9][0-9.]*$}}
! CHECK-NEXT: {{^}}loop calls=1 min_seconds={{0\.0[2-9]|0\.[1-9]|[1-9][0-9.]*$}}
! CHECK-NEXT: {{^}}pair calls=1 min_seconds={{0\.0[2-9]|0\.[1-9]|[1-9][0-9.]*$}}
! CHECK-NEXT: {{^}}leaves calls=2 min_seconds={{0\.0[2-9]|0\.[1-9]|[1-9][0-9.]*$}}
