! Array statements that a team shares are measured as their construct.
! REQUIRES: fortran
! RUN: %{auto} gfortran -fopenmp -Wall -Werror %s -o %t && %rows --show=calls %t | FileCheck %s --implicit-check-not=calls=
! CHECK: 200
! CHECK: p calls=1
program p
  real :: x(100), total
  ! CHECK: p/p: loop at workshare.f90:[[#@LINE+1]] calls=1
  !$omp parallel workshare num_threads(2)
  x = 1
  !$omp end parallel workshare
  !$omp parallel num_threads(2) default(none) shared(x, total)
  ! CHECK: p/p: loop at workshare.f90:[[#@LINE+1]] calls=2
  !$omp workshare
  x = 2 * x
  total = sum(x)
  !$omp end workshare nowait
  !$omp end parallel
  print '(i0)', nint(total)
end program
