! A jump past a region's start is refused.
! RUN: not pragmeter-cc gfortran -fsyntax-only %s 2>&1 | FileCheck %s --implicit-check-not=error:

subroutine into(n)
  ! CHECK: [[#@LINE+1]]: error: this jumps to label 10, inside the region at {{.*}}:[[#@LINE+2]]; make
  if (n > 0) goto 10
  !$meter begin
  n = 1
10 n = 2
  !$meter end
end subroutine
