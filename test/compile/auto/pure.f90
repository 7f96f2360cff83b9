! A PURE procedure can hold no region, so its calls are measured, unless they are short.
! REQUIRES: fortran
! RUN: mkdir -p %t.d && cd %t.d
! RUN: for fc in gfortran %if flang %{ flang %}; do \
! RUN:   pragmeter-cc --auto=functions --list-skipped $fc -Werror -O2 %s 2>&1 | FileCheck %s --check-prefix=LIST && \
! RUN:   %rows --show=calls ./a.out | FileCheck %s --implicit-check-not=calls= || exit; done
module waves
  implicit none
  type string
    real :: y(100) = 1
  contains
    procedure :: pluck => damp_string
  end type
  interface scaled
    module procedure scaled_one, scaled_all
  end interface
contains
  pure subroutine damp(y)
    real, intent(inout) :: y(:)
    integer :: i
    do i = 1, size(y)
      y(i) = y(i) / 2
    end do
  end subroutine

  pure subroutine damp_string(s)
    class(string), intent(inout) :: s
    call damp(s%y)
  end subroutine

  pure real function height(y)
    real, intent(in) :: y(:)
    height = maxval(y)
  end function

  pure real function scaled_one(y)
    real, intent(in) :: y
    scaled_one = y + y
  end function

  pure function scaled_all(y)
    real, intent(in) :: y(:)
    real :: scaled_all(size(y))
    scaled_all = y + y
  end function

  elemental subroutine lift(y)
    real, intent(inout) :: y
    y = y + 1
  end subroutine
end module

! CHECK: 2.0
! CHECK: p calls=1
program p
  use waves
  type(string) :: s
  integer :: i
  real :: total
  do i = 1, 10
    ! CHECK: p/damp at pure.f90:[[#@LINE+1]] calls=2
    if (i /= 2) call damp(s%y)
    ! CHECK: p/height at pure.f90:[[#@LINE+1]] calls=3
    if (height(s%y) < 0.3) exit
  end do
  ! CHECK: p/pluck at pure.f90:[[#@LINE+1]] calls=1
  call s%pluck()
  ! CHECK: p/scaled at pure.f90:[[#@LINE+1]] calls=1
  s%y = 4 * scaled(s%y)
  ! CHECK: p/lift at pure.f90:[[#@LINE+1]] calls=1
  call lift(s%y)

  ! LIST: skips 'scaled at pure.f90:[[#@LINE+1]]': it has no long loop
  s%y(1) = scaled(s%y(1)) - 3
  ! LIST: skips 'lift at pure.f90:[[#@LINE+1]]': it has no long loop
  call lift(s%y(1))
  ! CHECK: p/height at pure.f90:[[#@LINE+1]] calls=1
  if (height(s%y) > 100) print *, 'too high'
  total = 0
  do i = 1, 100
    ! LIST: skips 'height at pure.f90:[[#@LINE+1]]': the compiler may move it out of its loop
    total = total + height(s%y) / i
  end do
  do concurrent (i = 1:1)
    ! LIST: skips 'damp at pure.f90:[[#@LINE+1]]': nothing can be measured inside DO CONCURRENT
    call damp(s%y(2:))
  end do
  ! LIST: skips 'height at pure.f90:[[#@LINE+1]]': its statement does other work
  print '(f3.1)', height(s%y)
end program
