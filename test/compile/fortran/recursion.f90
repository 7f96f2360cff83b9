! Recursion folds into the open row with every call and iteration counted, even where locals are
! static. The inserted code is Fortran 95.
! RUN: %measure -O2 gfortran:-std=f95 -fimplicit-none
! RUN: %measure -O0 gfortran:-std=f95 -fno-automatic gfortran:-fsecond-underscore

module walks
contains
  !$meter region
  recursive subroutine ping(left)
    integer, intent(in) :: left
    if (left > 0) call pong(left - 1)
  end subroutine

  !$meter region
  recursive subroutine pong(left)
    integer, intent(in) :: left
    if (left == 0) return
    call ping(left - 1)
  end subroutine

  recursive subroutine tree(depth, branch)
    integer, intent(in) :: depth
    integer, intent(inout) :: branch(0:3)
    save
    branch(depth) = 0
    !$meter region("tree") skip(1)
    do while (branch(depth) < 2)
      branch(depth) = branch(depth) + 1
      if (depth > 0) call tree(depth - 1, branch)
    end do
  end subroutine
end module

program recursion
  use walks
  integer :: branch(0:3)
  ! CHECK: {{^}}ping calls=5001
  ! CHECK-NEXT: {{^}}ping/pong calls=5001
  call ping(10001)
  ! The first of these is warm-up, with all that is inside it.
  ! CHECK-NEXT: {{^}}tree calls=15 iterations=30
  call tree(3, branch)
  call tree(3, branch)
  ! CHECK-NEXT: {{^}}after calls=1
  !$meter region("after")
  continue
end program
