! Fortran gets no advice that is meant for C, and each flag that it names is one that helps.
! REQUIRES: fortran
! UNSUPPORTED: !rewriter && !flang
! RUN: %workfc -O3 -c %s -o %t.o && strings %t.o >%t.said && not grep -e restrict -e errno %t.said
! RUN: grep 'reduction clause or -f' %t.said
! RUN: %workfc -O3 $(sed -n 's/.*reduction clause or//p; s/^build with//p' %t.said) -c %s -o %t.o
! RUN: strings %t.o | not grep -e reorder -e 'build with'
subroutine kernels(n, x, total)
  real(8) :: x(n), total
  do i = 1, n
    x(i) = sin(x(i))
  end do
  do i = 1, n
    total = total + x(i)
  end do
end
