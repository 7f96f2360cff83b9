! The first stride of an assumed-shape array is unknown, and no finding. Those of later dimensions are.
! REQUIRES: fortran
! UNSUPPORTED: !rewriter && !flang
! RUN: rm -rf %t && mkdir %t && cd %t && %workfc -O2 -c -cpp -DMAIN=0 %s -o kernels.o && %workfc -O2 -c -cpp -DMAIN=1 %s -o main.o
! RUN: for flags in -O2 '-O3 -fno-loop-interchange -fopenmp'; do %workfc $flags -cpp -DMAIN=0 %s main.o -o program && \
! RUN:   %findings stride ./program | FileCheck %s --implicit-check-not="{{^line}}" || exit; done
#if !MAIN
module kernels
  type field
    real(8), allocatable :: other(:), rho(:,:)
  end type
  type particle
    real(8) :: x, rest(15)
  end type
  real(8) :: fixed(4000, 200)
  real(8), allocatable :: grid(:,:)
contains
  subroutine explicit(a, n)
    real(8) :: a(n, n)
    do i = 1, n
      do j = 1, n
        ! CHECK: line [[@LINE+2]]: `a` is written at a stride of a column or more; swap the loops at lines [[@LINE-2]] and [[@LINE-1]]
        ! CHECK: line [[@LINE+1]]: `fixed` is read at a stride of 32 kB; swap the loops at lines [[@LINE-3]] and [[@LINE-2]]
        a(i, j) = 2 * fixed(i, j)
      end do
    end do
  end
  subroutine shaped(b, n)
    real(8) :: b(:,:)
    !$omp parallel do
    do i = 1, n
      do j = 1, n
        ! CHECK: line [[@LINE+1]]: `b` is read and written at a stride of a column or more; swap the loop{{.*}} [[@LINE-1]]
        b(i, j) = b(i, j) + 1
      end do
    end do
  end
  subroutine components(state, n)
    type(field) :: state
    do i = 1, n
      do j = 1, n
        ! CHECK: line [[@LINE+2]]: `grid` is read at a stride of a column or more; swap the loops
        ! CHECK: line [[@LINE+1]]: `state%rho` is written at a stride of a column or more; swap the loops
        state%rho(i, j) = 2 * grid(i, j)
      end do
    end do
  end
  subroutine local(n, total)
    real(8), allocatable :: other(:,:), work(:,:)
    allocate (other(n, n), work(n, n))
    other = total
    do i = 1, n
      do j = 1, n
        ! CHECK: line [[@LINE+1]]: `work` is written at a stride of a column or more; loop over tiles
        work(i, j) = other(j, i) + i
      end do
    end do
    total = work(n / 2, n / 3)
  end
  subroutine structures(p, q, n)
    type(particle) :: p(n), q(:)
    do i = 1, n
      ! CHECK: line [[@LINE+2]]: `p` is written at a stride of 128 bytes; {{.*}} a structure of arrays
      ! CHECK: line [[@LINE+1]]: `q` is read at a stride of 128 bytes; {{.*}} a structure of arrays
      p(i)%x = q(i)%rest(2) + 1
    end do
  end
  subroutine innocent(a, x, p, xyz, n, step)
    real(8) :: a(:,:), x(:), xyz(:,:)
    real(8), pointer :: p(:,:)
    integer :: step
    !$omp parallel do
    do j = 1, n
      do i = 1, n
        a(i, j) = a(i, j) + x(i) * p(i, j) + grid(i, j)
      end do
    end do
    a = a + p
    do left = 1, n, 4
      do i = 1, n
        do j = min(left, n), min(left + 3, n)
          a(i, j) = a(i, j) + j
        end do
      end do
    end do
    do i = 1, n * n
      x(i * step) = xyz(1, i) + xyz(2, i) + xyz(3, i)
    end do
  end
end
#else
  use kernels
  real(8), allocatable :: a(:,:), x(:), xyz(:,:)
  real(8), pointer :: p(:,:)
  type(field) :: state
  type(particle), allocatable :: particles(:), others(:)
  n = 200
  allocate (a(n, n), p(n, n), grid(n, n), state%rho(n, n), x(n * n), xyz(3, n * n), source=1d0)
  allocate (particles(n * n), others(n * n), source=particle(0, 0))
  total = 1
  !$meter region("all")
  block
    call explicit(a, n)
    call shaped(a, n)
    call components(state, n)
    call local(n, total)
    call structures(particles, others, n * n)
    call innocent(a, x, p, xyz, n, 1)
  end block
end
#endif
