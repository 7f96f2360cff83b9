C Each ENTRY is a region of its own, also where they share code.
C REQUIRES: fortran
C RUN: mkdir -p %t.d && cd %t.d
C RUN: for fc in gfortran 'gfortran -fno-automatic -fopenmp' %if flang %{ flang %}; do \
C RUN:   pragmeter-cc --auto=functions $fc -w -O2 %s 2>&1 | count 0 && \
C RUN:   %rows --show=calls,line ./a.out | FileCheck %s --match-full-lines || exit; done
C CHECK: N 1334
C CHECK-NEXT: {{^}}MAIN calls=1 line=[[#@LINE+1]]
      PROGRAM MAIN
      N = 0
      CALL FIRST(N, 1)
      CALL ALIAS(N, 1)
      CALL ALIAS(N, 1)
      CALL Middle(N, 1)
      CALL LAST(N)
      N = N + ISECND(0)
      WRITE (*, '(A, I5)') 'N', N
      END
C CHECK-NEXT: MAIN/FIRST calls=1 line=[[#@LINE+1]]
      SUBROUTINE FIRST(N, M)
C CHECK-NEXT: MAIN/ALIAS calls=2 line=[[#@LINE+1]]
      ENTRY ALIAS(N, M)
      INTEGER N, M
      DO 10 I = 1, M
   10 N = N + 100
C CHECK-NEXT: MAIN/Middle calls=1 line=[[#@LINE+1]]
      ENTRY Middle(N, M)
      N = N + 1
      IF (M .GT. 0) RETURN
C CHECK-NEXT: MAIN/LAST calls=1 line=[[#@LINE+1]]
      ENTRY LAST(N)
      N = N + 30
      END
      FUNCTION IFIRST(M)
      IFIRST = 0
      DO 10 I = 1, M
   10 IFIRST = IFIRST + I
      RETURN
C CHECK-NEXT: MAIN/ISECND calls=1 line=[[#@LINE+1]]
      ENTRY ISECND(M)
      ISECND = 1000
      END
C CHECK-NEXT: ranks={{.*}}
