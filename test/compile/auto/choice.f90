! What is chosen in Fortran, and what is left out.
! REQUIRES: fortran
! RUN: mkdir -p %t.d && cd %t.d && echo 'exclude name SOLVER::Filtered' > rules
! RUN: for fc in gfortran %if flang %{ flang %}; do \
! RUN:   %{auto} --filter=rules --list-skipped $fc -O2 -fopenmp %s 2>&1 | FileCheck %s --check-prefix=LIST && \
! RUN:   %rows --show=calls,iterations ./a.out | FileCheck %s --match-full-lines || exit; done
! RUN: echo 'exclude name sweep' > no-sweep && PRAGMETER_FILTER=no-sweep %check 'not any("weep" in r.name for r in report.regions)' -- ./a.out
module solver
  implicit none
  real :: x(40, 40) = 1
contains
  ! LIST: choice.f90:[[#@LINE+1]]: remark: Pragmeter skips 'twice': it has no long loop
  real function twice(value)
    integer, parameter :: times = 2
    real :: value
    integer :: k
    twice = 0
    do k = 1, times
      twice = twice + value
    end do
  end function

  ! LIST: skips 'total': a PURE or ELEMENTAL procedure cannot
  pure real function total(n)
    integer, intent(in) :: n
    total = sum(x(1:n, 1))
  end function

  ! CHECK:      chosen calls=1 iterations=null
  ! CHECK-NEXT: chosen/Sweep calls=1 iterations=null
  ! CHECK-NEXT: chosen/Sweep/Sweep: loop at choice.f90:[[#@LINE+5]] calls=1 iterations=40
  ! CHECK-NEXT: chosen/Sweep/Sweep: loop at choice.f90:[[#@LINE+7]] calls=1 iterations=3
  subroutine Sweep(n)
    integer :: n, i, j
    !$omp parallel do default(none) shared(x, n)
    do j = 1, n
      do i = 1, n; x(i, j) = twice(x(i, j)); end do
    end do
    i = 0; do while (i < n); i = i + 1
      if (i == 3) return
    end do
  end subroutine

  ! LIST: skips 'filtered': the filter excludes it
  subroutine filtered()
    x = x + 1
  end subroutine
end module

! CHECK-NEXT: chosen/named calls=1 iterations=40
! CHECK-NEXT: chosen/chosen: loop at choice.f90:{{[0-9]+}} calls=2 iterations=80
! CHECK-NOT: chosen{{.*}}
program chosen
  use solver
  integer :: i, rounds = 0
  call Sweep(40)
  call filtered()
  !$meter region("named")
  do i = 1, 40
    x(i, 1) = total(i)
  end do
  ! LIST: skips 'chosen: loop at choice.f90:[[#@LINE+2]]': it is marked 'ignore'
  !$meter ignore
  do i = 1, 40
    x(i, 2) = 0
  end do
5 do 10 i = 1, 40
10 x(i, 3) = 0
  rounds = rounds + 1
  if (rounds < 2) goto 5
end program
