! Each compute or data construct of OpenACC is a site, at any depth. Here they run on the host.
! REQUIRES: fortran
! RUN: %{auto} gfortran -fopenacc -Wall -Werror %s -o %t && %rows %t | FileCheck %s --implicit-check-not=calls=
! CHECK: 700
! CHECK: p calls=1
program p
  real :: x(100)
  integer :: i, step
  ! CHECK: p/p: acc enter data at openacc.f90:[[#@LINE+1]] calls=1
  !$acc enter data create(x)
  ! CHECK: p/p: acc kernels at openacc.f90:[[#@LINE+1]] calls=1
  !$acc kernels present(x)
  x = 1
  !$acc end kernels
  ! CHECK: p/[[DATA:p: acc data at openacc.f90:[0-9]+]] calls=1
  !$acc data present(x)
  ! CHECK: p/[[DATA]]/[[LOOP:p: loop at openacc.f90:[0-9]+]] calls=1 iterations=3
  do step = 1, 3
    ! CHECK: p/[[DATA]]/[[LOOP]]/p: acc parallel loop at openacc.f90:[[#@LINE+1]] calls=3 iterations=300
    !$acc parallel loop
    do i = 1, 100
      x(i) = x(i) + 1
    end do
    ! CHECK: p/[[DATA]]/[[LOOP]]/p: acc parallel at openacc.f90:[[#@LINE+1]] calls=3
    !$acc parallel
    !$acc loop
    do i = 1, 100
      x(i) = x(i) + 1
    end do
    !$acc end parallel
  end do
  !$acc end data
  ! CHECK: p/p: acc update at openacc.f90:[[#@LINE+1]] calls=1
  !$acc update self(x)
  ! CHECK: p/named calls=1
  !$meter region("named")
  !$acc exit data delete(x)
  print '(i0)', nint(sum(x))
end program
