! Flang counts as Clang does.
! REQUIRES: flang
! RUN: for flags in -O1 '-O3 -march=native -fopenmp'; do pragmeter-cc --work flang $flags %s -o %t && \
! RUN:   %check 'row("triad").work.flops == 2 * 1003 and row("triad").work.complete' \
! RUN:     '0 <= row("triad").work.bytes - 24 * 1003 < 400' 'not row("printed").work.complete' -- %t || exit; done
program counted
  real(8), allocatable :: a(:), b(:), c(:)
  n = 1003 + command_argument_count()
  allocate (a(n), b(n), c(n), source=1d0)
  !$meter region("triad")
  !$omp parallel do
  do i = 1, n
    a(i) = b(i) + 3 * c(i)
  end do
  !$meter region("printed")
  print *, sum(a)
end program
