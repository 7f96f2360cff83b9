! A stride: the inner loop runs over the last index, so each number costs a cache line.
! Swap the two loops.
program stride
  implicit none
  integer, parameter :: n = 3500
  double precision, allocatable :: pressure(:, :), velocity(:, :)
  integer :: i, j, step

  allocate(pressure(n, n), velocity(n, n))
  pressure = 1
  pressure(1, :) = 2
  velocity = 0

  do step = 1, 4
    !$meter region("accelerate")
    do i = 2, n
      do j = 1, n
        velocity(i, j) = velocity(i, j) - 0.1d0 * (pressure(i, j) - pressure(i - 1, j))
      end do
    end do
  end do
  print *, velocity(2, n)
end program
