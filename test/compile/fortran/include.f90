! Directives and exits in an INCLUDE file count, and are reported with that file's name.
! RUN: %measure -I%S/Inputs --show=file,line,iterations

! CHECK: included file={{.*}}Inputs/steps.inc line=2 iterations=3
call steps()
contains
subroutine steps()
  include 'steps.inc'
end subroutine
end
