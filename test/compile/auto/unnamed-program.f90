! A main program needs no PROGRAM statement.
! REQUIRES: fortran
! RUN: for fc in gfortran %if flang %{ flang %}; do \
! RUN:   %{auto} $fc %s -o %t && %rows %t | FileCheck %s || exit; done
! CHECK:      main calls=1
! CHECK-NEXT: main/main: loop at unnamed-program.f90:[[#@LINE+4]] calls=1 iterations=3
! CHECK-NEXT: main/main: loop at unnamed-program.f90:[[#@LINE+3]]/show calls=3
subroutine first()
end subroutine; k = 3
do i = 1, k
  call show(i)
end do
end
subroutine show(i)
  do j = 1, i
    print *, j
  end do
end
