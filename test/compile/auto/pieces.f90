! A loop that hands out an element or a column at a time gets no region for each. A loop over time
! steps, which hands on whole arrays, does.
! REQUIRES: fortran
! RUN: mkdir -p %t.d && cd %t.d
! RUN: pragmeter-cc --auto=functions,loops --list-skipped gfortran %s 2>&1 | FileCheck %s --check-prefix=LIST
! RUN: %rows --show=calls ./a.out | FileCheck %s --implicit-check-not=calls=
module bodies
  implicit none
  real :: history(100) = 0
contains
  pure real function length(x)
    real, intent(in) :: x(:)
    length = norm2(x)
  end function

  pure real function weighted(table, at)
    real, intent(in) :: table(:), at
    weighted = sum(table / at)
  end function

  pure subroutine advance(x, step)
    real, intent(inout) :: x(:, :)
    integer, intent(in) :: step
    x = x + step
  end subroutine

  subroutine push(x)
    real :: x(:)
    ! LIST: skips 'push: loop at pieces.f90:[[#@LINE+1]]': its procedure is called in a loop
    x = x + 1
    ! LIST: skips 'length at pieces.f90:[[#@LINE+1]]': its procedure is called in a loop
    x(1) = length(x)
    history = history + x(1)
  end subroutine
end module

! CHECK: p calls=1
program p
  use bodies
  real, allocatable :: x(:, :, :)
  real :: y(50), short(3) = 1
  allocate (x(3, 50, 2), source=1.0)
  ! CHECK: p/[[STEPS:p: loop at pieces.f90:[0-9]+]] calls=1
  do n = 1, 2
    ! CHECK: p/[[STEPS]]/advance at pieces.f90:[[#@LINE+1]] calls=2
    call advance(x(:, :, n), n)
    do i = 1, 50
      ! CHECK: p/[[STEPS]]/push calls=100
      ! CHECK: p/[[STEPS]]/push/push: loop at pieces.f90:33 calls=100
      call push(x(:, i, n))
      ! LIST: skips 'length at pieces.f90:[[#@LINE+1]]': it works on one element, row or column
      y(i) = length(x(:, i, n))
      ! LIST: skips 'length at pieces.f90:[[#@LINE+1]]': it works on one element, row or column
      y(i) = y(i) + length(short)
      ! LIST: skips 'weighted at pieces.f90:[[#@LINE+1]]': it works on one element, row or column
      y(i) = weighted(history, y(i))
    end do
  end do
  print *, y(1)
end program
