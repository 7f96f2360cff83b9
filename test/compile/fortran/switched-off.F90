! With OpenMP and OpenACC off, a region still covers the construct that it stands above, and one
! above a line that is then a comment measures nothing, not the statement after it.
! RUN: %measure gfortran:-Wno-unused-variable
! RUN: cp %s %t.f90 && pragmeter-cc gfortran %t.f90 -o %t && %rows %t | FileCheck %s

program off
  integer :: k
  !$meter region("team")
  !$omp parallel &
  !$omp& num_threads(1)
  call work()
  !$omp critical
  call work()
  !$omp end critical
  call work()
  !$omp end parallel
  ! CHECK: team calls=1
  ! CHECK-NEXT: team/work calls=3

  !$meter region("data")
  !$acc data
  call work()
  call work()
  !$acc end data
  ! CHECK-NEXT: data calls=1
  ! CHECK-NEXT: data/work calls=2

  !$meter region("wait")
  !$omp barrier
  call work()
  ! CHECK-NEXT: wait calls=1
  ! CHECK-NEXT: {{^}}work calls=2

  !$meter region("conditional")
  !$ k = 1
  call work()
  ! CHECK-NEXT: conditional calls=1

  !$omp sections
  !$meter region("section")
  !$omp section
  call work()
  call work()
  !$omp section
  k = 2
  !$omp end sections
  ! CHECK-NEXT: section calls=1
  ! CHECK-NEXT: section/work calls=2
contains
  !$meter region
  subroutine work()
  end subroutine
end program
