! Messages, __LINE__, run-time errors and debug information give the user's file and line.
! RUN: pragmeter-cc gfortran -g -ffree-line-length-none -Wall -fcheck=bounds %s -o %t 2>&1 | FileCheck %s --check-prefix=WARNING
! RUN: not %t 2>&1 | FileCheck %s
! RUN: llvm-dwarfdump --debug-info --debug-line %t | FileCheck %s --check-prefix=DEBUG --implicit-check-not=pragmeter-cc-
! RUN: %if flang %{ pragmeter-cc flang -g -c %s -o %t.o && llvm-objdump -dl %t.o | FileCheck %s --check-prefix=LINES %}
! DEBUG: DW_AT_name ("{{.*}}places.F90")

program places
  integer :: a(2), i, n
  n = 3
  !$meter region
  do i = 1, 2
    ! WARNING: places.F90:[[#@LINE+1]]:
    n = 3.5 + i - i
  end do
  ! CHECK: places.F90 [[#@LINE+1]]
  write (0, '(a, 1x, i0)') __FILE__, __LINE__
  !$meter region
  ! CHECK: At line [[#@LINE+1]] of file {{.*}}test/compile/fortran/places.F90
  a(n) = 0; print *, a
  ! LINES: test/compile/fortran/places.F90:[[#@LINE-1]]
end program
