! Array assignments, WHERE, FORALL and reductions are loops. Their iterations are their elements.
! REQUIRES: fortran
! RUN: mkdir -p %t.d && cd %t.d
! RUN: for fc in 'gfortran -Wall -Wextra' 'gfortran -fno-automatic' %if flang %{ flang %}; do \
! RUN:   pragmeter-cc --auto=loops --list-skipped $fc -Werror -O2 %s 2>&1 | FileCheck %s --check-prefix=LIST && \
! RUN:   %rows ./a.out | FileCheck %s --implicit-check-not=calls= || exit; done
module grids
  implicit none
  integer, parameter :: dimensions = 3
  type cell
    real :: centre(dimensions) = 0, mass = 1
  end type
  type grid
    real, allocatable :: u(:, :)
    type(cell) :: cells(50)
  end type
  real, private :: hidden(100)
contains
  subroutine unused()
    hidden(1) = 0
  end subroutine
end module

program p
  use grids
  type(grid) :: g
  real, allocatable :: copy(:, :)
  real :: row(100), total
  character(len=80) :: text
  integer :: size, i, order(40)
  allocate (g%u(10, 20))
  size = 60

  ! CHECK: 200 440 3 one
  ! CHECK: p: loop at arrays.f90:[[#@LINE+1]] calls=1 iterations=200
  g%u = 1
  ! CHECK: p: loop at arrays.f90:[[#@LINE+1]] calls=1 iterations=200
  copy = 2 * g%u
  ! CHECK: p: loop at arrays.f90:[[#@LINE+1]] calls=1 iterations=50
  g%cells%mass = 2
  ! CHECK: p: loop at arrays.f90:[[#@LINE+1]] calls=1 iterations=100
  if (size > 0) row = 0
  if (size < 0) row = 1
  ! CHECK: p: loop at arrays.f90:[[#@LINE+1]] calls=1 iterations=200
  total = sum(g%u * copy) / 2
  associate (part => row(11:))
    ! CHECK: p: loop at arrays.f90:[[#@LINE+1]] calls=1 iterations=90
    part = 1
  end associate

  ! Of these, no one size tells the iterations.
  ! CHECK: p: loop at arrays.f90:[[#@LINE+1]] calls=1 iterations=null
  forall (i = 1:40) order(i) = 41 - i
  ! CHECK: p: loop at arrays.f90:[[#@LINE+1]] calls=1 iterations=null
  order(1:order(1)) = 11
  ! CHECK: p: loop at arrays.f90:[[#@LINE+1]] calls=1 iterations=null
  where (row > 0)
    row = 3
  elsewhere
    row = 1
  end where
  ! CHECK: p: loop at arrays.f90:[[#@LINE+1]] calls=1 iterations=null
  if (any(row > 2)) goto 10
  stop 1

  ! LIST: skips 'p: loop at arrays.f90:[[#@LINE+1]]': it is short
10 g%cells(1)%centre = row(size - 1:size + 1)
  ! LIST: skips 'p: loop at arrays.f90:[[#@LINE+1]]': it is short
  row(size:size + 2) = maxval(g%cells(1)%centre)

  ! These are no arrays.
  ! LIST-NOT: skips
  text = ''
  text(1:size) = 'one'
  hidden = 1

  ! What is inside a loop is too deep.
  ! CHECK: p: loop at arrays.f90:[[#@LINE+1]] calls=1 iterations=2
  do i = 1, 2
    row = row * hidden
  end do
  ! LIST: skips 'p: loop at arrays.f90:[[#@LINE+1]]': its statement does other work
  print '(3(i0, 1x), a)', nint(total), sum(order), nint(row(size)), trim(text)
end program
