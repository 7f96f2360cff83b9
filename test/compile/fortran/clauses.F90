! Clauses take expressions and macros, and are evaluated only when measuring.
! RUN: %measure -O2 -DFACTOR=3 --show=calls,skipped,work.flops
! RUN: env PRAGMETER=off %t.gfortran/program 2>&1 | FileCheck %s --check-prefix=OFF --match-full-lines

#define LABEL "sweep"
program clauses
  implicit none
  integer, parameter :: warm = 2
  integer :: i, n, evaluated

  n = 10
  evaluated = 0
  ! CHECK: evaluated 1
  ! OFF: evaluated 0
  ! CHECK-NEXT: {{^}}sweep calls=3 skipped=2 work.flops=90
  do i = 1, 5
    !$meter region(LABEL) skip(warm) &
    !$meter& flops(FACTOR * n) bytes(8.0 * n)
    n = n + 0
  end do

  ! CHECK-NEXT: {{^}}later calls=1 skipped=0 work.flops=7
  !$meter begin("later")
  !$meter add flops(cost())
  !$meter end("later")

#ifdef NEVER
  !$meter region("inactive")
#elif defined(__PRAGMETER__)
  ! CHECK-NEXT: {{^}}active calls=1
  !$meter region("active")
#endif
  print '(a, i0)', 'evaluated ', evaluated
contains
  integer function cost()
    evaluated = evaluated + 1
    cost = 7
  end function
end program
