! Fortran's entry points cost more than C's, and that is taken out too.
! REQUIRES: pmu, fortran
! RUN: %plain_cc -O2 -c %S/Inputs/spin.c -o %t.spin.o
! RUN: %fc -O2 -c %s -o %t.o && %link %t.o %t.spin.o -lpragmeter -o %t
! RUN: %check 'retires(row("first"), 1e6)' 'retires(row("outer"), 1000 * 200, 1000)' \
! RUN:   'retires(row("outer/inner"), 1000 * 200, 1000)' -- %guest %t
program known
  !$meter region("first")
  call spin(1000000)
  !$meter region("outer")
  do i = 1, 1000
    !$meter region("inner")
    call spin(200)
  end do
end program
