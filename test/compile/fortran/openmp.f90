! Regions above and inside OpenMP constructs, whatever their default().
! RUN: %measure -O2 -fopenmp --show=calls,iterations,work.flops
! RUN: %measure -O0 -fopenmp -fno-automatic gfortran:-w --show=calls,iterations,work.flops

program openmp
  implicit none
  integer :: i, j, n
  real :: a(40, 10)

  n = 0
  !$ n = 40

  ! CHECK: sum 1620
  ! CHECK-NEXT: {{^}}combined calls=1 iterations=400 work.flops=80
  !$meter region("combined") flops(2 * n)
  !$omp parallel do collapse(2) num_threads(3) default(none) &
  !$omp& shared(a, n) ! A comment.
  do j = 1, 10
    do i = 1, n
      a(i, j) = 1
    end do
  end do

  ! CHECK-NEXT: {{^}}team calls=1
  !$meter region("team")
  !$omp parallel num_threads(3) default(none) shared(a, n) private(i, j)
  ! CHECK-NEXT: {{^}}team/below calls=3
  !$meter region("below")
  j = 1
  ! CHECK-NEXT: {{^}}team/shared calls=3 iterations=10 work.flops=400
  ! CHECK-NEXT: {{^}}team/shared/inner calls=10 iterations=400
  !$omp do schedule(dynamic)
  !$meter region("shared") flops(10 * n)
  do j = 1, 10
    !$meter region("inner")
    do i = 1, n
      a(i, j) = a(i, j) + 1
    end do
  end do
  !$omp end do
  ! CHECK-NEXT: {{^}}team/vector calls=3 iterations=20
  !$meter region("vector")
  !$omp do simd
  do i = 1, n, 2
    a(i, 1) = a(i, 1) + 1
  end do
  ! CHECK-NEXT: {{^}}team/workshare calls=3 iterations=null work.flops=400
  !$meter region("workshare") flops(400)
  !$omp workshare
  a = a + 1
  !$omp end workshare
  ! CHECK-NEXT: {{^}}team/orphan calls=3 iterations=10
  call orphan(a)
  !$omp end parallel

  ! CHECK-NEXT: {{^}}private calls=2 iterations=6
  !$omp parallel num_threads(2) default(private)
  block
    integer :: k
    !$meter region("private")
    do k = 1, 3
    end do
  end block
  !$omp end parallel

  ! CHECK-NEXT: {{^}}first calls=1
  ! CHECK-NEXT: {{^}}first/counted calls=1 iterations=4
  !$omp parallel sections num_threads(1)
  !$meter region("first")
  !$omp section
  !$meter region("counted")
  !$omp simd
  do i = 1, 4
    a(i, 1) = a(i, 1) + 0
  end do
  !$omp section
  n = n + 0
  !$omp end parallel sections

  ! CHECK-NEXT: {{^}}task calls=5
  ! CHECK-NEXT: {{^}}task/atomic calls=5
  !$omp parallel num_threads(2)
  !$omp single
  do i = 1, 5
    !$meter region("task")
    !$omp task default(none) shared(n)
    !$omp atomic
    !$meter region("atomic")
    n = n + 1
    !$omp end task
  end do
  !$omp end single
  !$omp end parallel
  print '(a, i0)', 'sum ', nint(sum(a))
end program

subroutine orphan(a)
  real :: a(40, 10)
  integer :: j
  !$meter region("orphan")
  !$omp do
  do j = 1, 10
    a(:, j) = a(:, j) + 1
  end do
end subroutine
