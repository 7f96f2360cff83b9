! A directive that is misspelt or misplaced on its line is never taken for a comment.
! RUN: not pragmeter-cc gfortran -fsyntax-only %s 2>&1 | FileCheck %s --implicit-check-not=error:

! CHECK: [[#@LINE+1]]: error: unknown directive 'regoin'; did you mean 'region'?
!$meter regoin
! CHECK: [[#@LINE+1]]: error: 'skip' takes a whole number
!$meter region skip(-1)
! CHECK: [[#@LINE+1]]: error: this string is never closed
!$meter region("a)
! CHECK: [[#@LINE+1]]: error: this directive ends in '&', but nothing continues it
!$meter region &
print *, '!$meter in a literal is none'
! CHECK: [[#@LINE+1]]: error: a directive cannot share a line with a statement
i = 1 !$meter region
! CHECK: [[#@LINE+2]]: error: this directive is in the middle of a continued statement
i = 1 + &
!$meter region
  2
! !$meter commented out
end
