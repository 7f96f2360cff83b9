! Flang and gfortran count as Clang does.
! REQUIRES: fortran
! UNSUPPORTED: !rewriter && !flang
! RUN: for flags in -O1 '-O3 -march=native -fopenmp'; do %workfc $flags %s -o %t && \
! RUN:   %check 'row("triad").work.flops == 2 * 1003 and row("triad").work.complete' \
! RUN:     '0 <= row("triad").work.bytes - 24 * 1003 < 400' \
! RUN:     '0 <= row("copy").work.bytes - 16 * 1003 < 400 and row("copy").work.complete' 'not row("printed").work.complete' -- %t || exit; done
! RUN: %workfc -O2 %s -o %t && rm -rf %t.d && env PRAGMETER_OUTPUT=%t.d %t
! RUN: grep not_vectorised %t.d/*
program counted
  real(8), allocatable :: a(:), b(:), c(:)
  n = 1003 + command_argument_count()
  allocate (a(n), b(n), c(n), source=1d0)
  !$meter region("triad")
  !$omp parallel do
  do i = 1, n
    a(i) = b(i) + 3 * c(i)
  end do
  !$meter region("copy")
  b = a
  !$meter region("printed")
  print *, sum(b)
!$meter region("recurrence")
  do i = 2, n
    a(i) = a(i - 1) * c(i) + 1
  end do
  print *, a(n)
end program
