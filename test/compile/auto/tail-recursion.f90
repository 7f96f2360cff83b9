! Recursion that the optimiser makes a loop, or jumps, stays so. Other procedures keep their regions.
! REQUIRES: fortran
! RUN: mkdir -p %t.d && cd %t.d && ulimit -s 4096
! RUN: for fc in gfortran %if flang %{ flang %}; do \
! RUN:   %{auto} --list-skipped $fc -O2 %s 2>&1 | FileCheck %s --check-prefix=LIST && \
! RUN:   %rows --show=calls ./a.out | grep -v 'loop at' | FileCheck %s --implicit-check-not=calls= || exit; done
module deep
  implicit none
  integer(8), volatile :: sink = 0, few = 2
  logical, parameter :: debug = .false., checked = .true.
  integer, parameter :: verbosity = 0
  integer :: level = 0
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

  ! Code that the optimiser removes hides no last call.
  ! LIST: skips 'guarded': it ends in a call that may recur
  recursive subroutine guarded(n)
    integer(8), value :: n
    integer(8) :: i
    if (n == 0) return
    do i = 1, few; sink = i; end do
    call guarded(n - 1)
    if (debug) print *, n
  end subroutine

  ! LIST: skips 'blocks': it ends in a call that may recur
  recursive subroutine blocks(n)
    integer(8), value :: n
    integer(8) :: i
    if (n == 0) return
    do i = 1, few; sink = i; end do
    call blocks(n - 1)
    if (level > 2 .and. debug) then
      print *, n
    else if (verbosity > 1) then
      print *, n
    end if
    select case (verbosity)
    case (1)
      print *, n
    end select
  end subroutine

  ! LIST: skips 'dumped': it ends in a call that may recur
  recursive subroutine dumped(n)
    integer(8), value :: n
    integer(8) :: i
    if (n == 0) return
    do i = 1, few; sink = i; end do
    call dumped(n - 1)
    call dump(n)
    do i = 1, n
      if (debug) print *, i
    end do
  end subroutine

  subroutine dump(n)
    integer(8), value :: n
    integer(8) :: i
    if (.not. debug) return
    do i = 1, n; print *, i; end do
  end subroutine

  ! LIST: skips 'binomial': it ends in a call that may recur
  recursive function binomial(n, k) result(r)
    integer(8), value :: n, k
    integer(8) :: r, i
    do i = 1, few; sink = i; end do
    r = 1
    if (n > 0 .and. k > 0) r = binomial(n - 1, k - 1) + binomial(n - 1, k)
  end function

  ! These need their frames.
  recursive function fib(n) result(r)
    integer(8), value :: n
    integer(8) :: r, i
    do i = 1, few; sink = i; end do
    if (n < 2) then
      r = n
    else
      r = fib(n - 1) + fib(n - 2)
    end if
  end function

  recursive subroutine traced(n)
    integer(8), value :: n
    integer(8) :: i
    if (n == 0) return
    do i = 1, few; sink = i; end do
    call traced(n - 1)
    if (checked) sink = n
  end subroutine

  recursive subroutine flagged(n)
    integer(8), value :: n
    integer(8) :: i
    if (n == 0) return
    do i = 1, few; sink = i; end do
    call flagged(n - 1)
    if (level > 0) sink = n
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
! CHECK-NEXT: main/fib calls=3
! CHECK-NEXT: main/traced calls=3
! CHECK-NEXT: main/flagged calls=3
program main
  use deep
  call down(2000000_8)
  sink = total(2000000_8)
  call guarded(2000000_8)
  call blocks(2000000_8)
  call dumped(2000000_8)
  sink = binomial(few, few)
  call finish()
  sink = fib(few)
  call traced(few)
  call flagged(few)
end program
