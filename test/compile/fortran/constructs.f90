! Every kind of unit and construct can be a region, and gets a name, a kind and a line.
! RUN: %measure --show=kind,line,calls,iterations -O2
! RUN: %measure --show=kind,line,calls,iterations -O0 -fdefault-integer-8 -fdefault-real-8 -fno-automatic -fimplicit-none

module shapes
  implicit none
  interface
    module subroutine apart()
    end subroutine
  end interface
contains
  !$meter region
  subroutine Outer()
    call inner()
  contains
    !$METER REGION
    subroutine inner()
    end subroutine
  end subroutine
end module

submodule (shapes) details
contains
  !$meter region
  module procedure apart
  end procedure
end submodule

! CHECK: total 183
! CHECK-NEXT: demo kind=function line=[[#@LINE+2]] calls=1 iterations=null
!$meter region
program demo
  use shapes
  implicit none
  integer :: i, j, total, a(6)

  ! CHECK-NEXT: demo/demo: block at constructs.f90:[[#@LINE+4]] kind=block line=[[#@LINE+4]] calls=1
  ! CHECK-NEXT: /Outer kind=function line=13 calls=1
  ! CHECK-NEXT: /Outer/inner kind=function line=17 calls=1
  !$meter region
  call outer()
  ! CHECK-NEXT: demo/apart kind=function
  ! CHECK-SAME: calls=1
  call apart()

  total = 0
  ! CHECK-NEXT: demo/demo: loop at constructs.f90:[[#@LINE+2]] kind=loop {{.*}} calls=1 iterations=4
  !$meter region
  do i = 10, 1, -3
    ! CHECK-NEXT: /while kind=loop {{.*}} calls=4 iterations=22
    j = 0
    !$meter region("while")
    do while (j < i)
      j = j + 1; total = total + 1
    end do
  end do

  ! CHECK-NEXT: demo/never kind=loop {{.*}} calls=1 iterations=0
  !$meter region('never')
  do i = 1, total - 100
  end do

  ! CHECK-NEXT: demo/concurrent kind=loop {{.*}} calls=1 iterations=6
  !$meter region("concurrent")
  do concurrent (i = 1:6)
    a(i) = i
  end do

  ! CHECK-NEXT: demo/masked kind=loop {{.*}} calls=1 iterations=2
  !$meter region("masked")
  do concurrent (i = 1:size(a):2, j = 1:1, i > j)
    a(i) = 0
  end do

  ! CHECK-NEXT: demo/it's kind=block {{.*}} calls=1
  ! CHECK-NEXT: demo/it's/block kind=block {{.*}} calls=1
  ! CHECK-NEXT: demo/it's/block/inside kind=block {{.*}} calls=1
  ! CHECK-NEXT: demo/it's/where kind=block {{.*}} calls=1
  ! CHECK-NEXT: demo/it's/select kind=block {{.*}} calls=1
  !$meter begin('it''s')
  !$meter region("block")
  block
    integer :: b(2)
    !$meter region("inside")
    b(1) = 100
    total = total + b(1)
  end block
  !$meter region("where")
  where (a == 0)
    a = 24
  end where
  !$meter &
  !$meter& region("select") ! A comment.
  select case (total)
  case default
    total = total + sum(a)
  end select
  !$meter end
  print '(a, i0)', 'total ', total
end program
