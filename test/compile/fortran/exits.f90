! RETURN, EXIT, CYCLE and STOP close the regions that they leave, and no others: a region left open
! would take the later ones for its children.
! RUN: %measure -O0
! RUN: %measure -O2 -std=f2018 -pedantic gfortran:-Wimplicit-interface

program exits
  implicit none (type, external)
  integer :: i, j, n

  ! CHECK: 12
  ! CHECK-NEXT: {{^}}find calls=3 iterations=null
  ! CHECK-NEXT: {{^}}find/search calls=3 iterations=17
  n = find(2) + find(5) + find(20)

  ! CHECK-NEXT: {{^}}rows calls=1 iterations=4
  ! CHECK-NEXT: {{^}}rows/columns calls=4 iterations=10
  ! CHECK-NEXT: {{^}}rows/columns/body calls=10
  !$meter region("rows")
  rows: do i = 1, 9
    !$meter region("columns")
    do j = 1, 9
      !$meter begin("body")
      if (j < i) cycle
      if (i == 1) exit
      n = n + 1; if (i < 4) cycle rows; n = n + 1
      if (i == 4) &
        exit rows
      !$meter end
    end do
  end do rows

  ! CHECK-NEXT: {{^}}early calls=1
  named: block
    !$meter begin("early")
    n = n + 1
    if (n > 0) then; exit named; end if
    !$meter end
  end block named
  print '(i0)', n

  ! CHECK-NEXT: {{^}}endless calls=1 iterations=3
  !$meter region("endless")
  do
    n = n + 1
    if (n == 15) stop
  end do
contains
  !$meter region
  integer function find(wanted)
    integer, intent(in) :: wanted
    integer :: k
    !$meter region("search")
    do k = 1, 10
      find = k
      if (k == wanted) return
    end do
    find = 0
  end function
end program
