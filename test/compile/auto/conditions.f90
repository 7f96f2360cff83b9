! A reduction in the condition of an IF is measured without what the IF guards.
! REQUIRES: fortran
! RUN: mkdir -p %t.d && cd %t.d
! RUN: for fc in 'gfortran -Wall -Wextra' 'gfortran -fno-automatic -fopenmp' %if flang %{ flang %}; do \
! RUN:   pragmeter-cc --auto=functions,loops --list-skipped $fc -O1 %s 2>&1 | \
! RUN:   FileCheck %s --check-prefix=LIST --implicit-check-not=pragmeter_ && \
! RUN:   %rows ./a.out < /dev/null | FileCheck %s --implicit-check-not=calls= || exit; done

! CHECK: 100 1
! CHECK: p calls=1
program p
  implicit none
  real :: x(100)
  integer :: found
  data x /100 * 1.0/
  found = 0
  ! CHECK: p/p: loop at conditions.f90:[[#@LINE+1]] calls=1 iterations=null
  outer: if (maxval(x) > 0 .and. ')' /= '(') then
    ! CHECK: p/p: loop at conditions.f90:[[#@LINE+1]] calls=1 iterations=100
    x = x * x
    ! LIST: skips 'p: loop at conditions.f90:[[#@LINE+1]]': its statement does other work
  else if (any(x < 0)) then outer
    stop 1
  end if outer
  ! CHECK: p/p: loop at conditions.f90:[[#@LINE+1]] calls=1 iterations=null
  if (all(x > 0)) read (*, *, err=10, end=10) found; stop 2
  ! LIST: skips 'p: loop at conditions.f90:[[#@LINE+1]]': its statement does other work
10 if (any(x < 0)) stop 3
  !$omp parallel default(none) shared(x, found) num_threads(1)
  ! CHECK: p/p: loop at conditions.f90:[[#@LINE+1]] calls=1 iterations=null
  if (sum(x) > 0) then
    found = 1
  end if
  !$omp end parallel
  ! CHECK: p/weigh calls=1
  call weigh()
  ! LIST: skips 'p: loop at conditions.f90:[[#@LINE+1]]': its statement does other work
  print '(i0, 1x, i0)', nint(sum(x)), found
contains
  ! The size of an absent array must not be asked for.
  subroutine weigh(weights)
    real, optional :: weights(:)
    ! CHECK: p/weigh/weigh: loop at conditions.f90:[[#@LINE+1]] calls=1 iterations=null
    found = found + count(is_heavy(weights, x))
  end subroutine
  elemental logical function is_heavy(weight, value)
    real, intent(in), optional :: weight
    real, intent(in) :: value
    is_heavy = present(weight) .and. value > 0
  end function
end program
