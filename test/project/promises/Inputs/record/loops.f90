program loops
  implicit none
  integer, parameter :: n = 1500
  real(8), allocatable :: u(:, :)
  integer :: step

  allocate (u(n, n))
  call random_number(u)
  do step = 1, 30
    call across(u)
    call shift(u(:, step + 1:), u(:, :n - step))
  end do
  print *, u(2, 2)

contains

  subroutine across(u)
    real(8), intent(inout) :: u(n, n)
    integer :: i, j
    !$meter region("across")
    do i = 1, n
      do j = 1, n
        u(i, j) = 0.5d0 * u(i, j) + 1
      end do
    end do
  end subroutine

  subroutine shift(to, from)
    real(8), target :: to(:, :), from(:, :)
    !$meter begin("shift")
    to = 0.5d0 * (from + to)
    !$meter end
  end subroutine
end program
