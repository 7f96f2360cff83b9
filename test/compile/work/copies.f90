! Copies that the source does not show, whether they are made inline or by the runtime.
! REQUIRES: fortran
! UNSUPPORTED: !rewriter && !flang
! RUN: rm -rf %t && mkdir %t && cd %t && %workfc -O2 -c -cpp -DMAIN=0 %s -o kernels.o && %workfc -O2 -c -cpp -DMAIN=1 %s -o main.o
! RUN: for flags in -O1 -O2 '-O3 -ffast-math -fstack-arrays -march=native'; do %workfc $flags -cpp -DMAIN=0 %s main.o -o program && \
! RUN:   %findings copy ./program | FileCheck %s --implicit-check-not="{{^line}}" || exit; done
#if !MAIN
module kernels
  real(8) :: fixed(3, 100000)
  interface
    function twice(x)
      real(8) :: x(:), twice(size(x))
    end
    subroutine shaped(x)
      real(8) :: x(:)
    end
  end interface
contains
  subroutine row(a)
    real(8) :: a(:,:)
    ! CHECK: line [[@LINE+1]]: `a` is copied for this call, since what is passed is not contiguous; pass {{.*}} (100%)
    call touch(a(2, :))
  end
  subroutine global
    ! CHECK: line [[@LINE+1]]: `fixed` is copied for this call
    call touch(fixed(2, :))
  end
  subroutine overlap(u, n)
    real(8) :: u(n)
    ! The sum is no part of the copy.
    ! CHECK: line [[@LINE+1]]: `u` is assigned through a temporary copy{{.*}}; assign to a second array{{.*}} ({{40|50}}%)
    u(2:n - 1) = u(1:n - 2) + u(3:n)
  end
  subroutine pointers(p, q)
    real(8), pointer :: p(:), q(:)
    ! CHECK: line [[@LINE+1]]: `p` is assigned through a temporary copy
    p = 2 * q
  end
  subroutine argument(x, y, n)
    real(8) :: x(n), y(n)
    ! CHECK: line [[@LINE+1]]: part of this statement is copied to a temporary array; write it as a loop
    call touch(x + y)
  end
  subroutine result(x, y)
    real(8) :: x(:), y(:)
    ! CHECK: line [[@LINE+1]]: a function's result is copied from a temporary array; make the function elemental
    x = x + twice(y)
  end
  subroutine moved(to, from)
    real(8), allocatable :: to(:,:), from(:,:)
    ! CHECK: line [[@LINE+1]]: {{part of this statement|`to` is assigned}}
    to = transpose(to) + from
  end
  ! Nothing is copied here, although the first call is ready to.
  subroutine innocent(x, y, a, n)
    real(8) :: x(:), y(n), a(:,:), automatic(n)
    real(8), allocatable :: kept(:)
    call touch(x)
    call shaped(a(2, :))
    allocate (kept(n))
    kept = y
    automatic = 2 * kept
    call touch(automatic)
    y = automatic + kept
    do i = 1, n
      a(:, i) = [y(i), 1d0, 2d0]
    end do
  end
end
#else
subroutine touch(x)
  real(8) :: x(*)
  x(1) = 0
end
subroutine shaped(x)
  real(8) :: x(:)
end
function twice(x)
  real(8) :: x(:), twice(size(x))
  twice = 2
end
  use kernels
  real(8), pointer :: x(:), y(:), a(:,:)
  real(8), allocatable :: b(:,:), c(:,:)
  n = 100000
  allocate (b(300, 300), c(300, 300), source=1d0)
  allocate (x(n), y(n), a(3, n), source=1d0)
  !$meter region("row")
  call row(a)
  !$meter region("overlap")
  call overlap(x, n)
  !$meter region("others")
  block
    call global
    call pointers(x, y)
    call argument(x, y, n)
    call result(x, y)
    call moved(b, c)
    call innocent(x, y, a, n)
  end block
end
#endif
