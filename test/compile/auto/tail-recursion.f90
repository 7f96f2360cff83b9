! Recursion that the optimiser makes a loop, or jumps, stays so. Other procedures keep their regions.
! REQUIRES: fortran
! RUN: mkdir -p %t.d && cd %t.d && ulimit -s 4096
! RUN: for fc in gfortran %if flang %{ flang %}; do \
! RUN:   %{auto} --list-skipped $fc -O2 %s 2>&1 | FileCheck %s --check-prefix=LIST && \
! RUN:   %rows --show=calls ./a.out | grep -v 'loop at' | FileCheck %s --implicit-check-not=calls= || exit; done
module deep
  implicit none
  integer(8), volatile :: sink = 0, few = 2
contains
  ! LIST: skips 'down': it ends in a call that may recur
  recursive subroutine down(n)
    integer(8), value :: n
    integer(8) :: i
    do i = 1, few; sink = i; end do
    if (n > 0) then
      call across(n - 1)
    else
      sink = 0
    end if
  end subroutine

  ! LIST: skips 'across': it ends in a call that may recur
  recursive subroutine across(n)
    integer(8), value :: n
    integer(8) :: i
    do i = 1, few; sink = i; end do
    call down(n)
    go to 9
9   return
  end subroutine

  ! LIST: skips 'total': it ends in a call that may recur
  recursive function total(n) result(r)
    integer(8), value :: n
    integer(8) :: r, i
    do i = 1, few; sink = i; end do
    r = 0
    if (n > 0) r = n + total(n - 1)
  end function

  ! LIST: skips 'branch: loop at {{.*}}': it calls the function that it is in
  recursive subroutine branch(n)
    integer(8), value :: n
    integer(8) :: i
    if (n == 0) return
    do i = 1, few
      call branch(n - 1)
    end do
  end subroutine

  subroutine finish()
    integer(8) :: i
    do i = 1, few; sink = i; end do
    call branch(few)
  end subroutine
end module

! CHECK:      {{^}}main calls=1
! CHECK-NEXT: main/finish calls=1
! CHECK-NEXT: main/finish/branch calls=7
program main
  use deep
  call down(2000000_8)
  sink = total(2000000_8)
  call finish()
end program
