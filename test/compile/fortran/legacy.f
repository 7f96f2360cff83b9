C Fortran 77's ways out of a region, in fixed form.
C RUN: %measure -O0 -w
C RUN: %measure -O2 -w -fno-automatic
C CHECK: N 1148
      PROGRAM LEGACY
      INTEGER DO, RETURN
      CHARACTER*4 TEXT
      TWICE(K) = 2*K
C CHECK-NEXT: {{^}}computed calls=4
      N = 0
      DO 12 I = 1, 4
C$METER BEGIN('computed')
      GO TO (10, 11, 12), I
   10 N = N + 1
C$METER END
   11 N = N + 10
   12 CONTINUE
C CHECK-NEXT: {{^}}arithmetic calls=3
      DO 22 I = -1, 1
*$meter region('arithmetic')
      IF (I) 20, 21,
     &   22
   20 N = N + 1
   21 N = N + 1
   22 CONTINUE
C CHECK-NEXT: {{^}}read calls=2
      TEXT = 'x'
c$meter region('read')
   30 READ (TEXT, *, ERR=31, END=32) K
      STOP 1
   31 TEXT = ' '
      GO TO 30
C CHECK-NEXT: {{^}}alternate calls=1
C CHECK-NEXT: {{^}}alternate/ALT calls=1
c$meter region('alternate')
   32 CALL ALT(2, *33, *34)
   33 STOP 2
C CHECK-NEXT: {{^}}assigned calls=1
   34 ASSIGN 40 TO L
c$meter region('assigned')
      GO TO L
   40 CONTINUE
C A shared label on a statement that does work, and may itself leave.
C CHECK-NEXT: {{^}}outer calls=1 iterations=3
C CHECK-NEXT: {{^}}outer/inner calls=3 iterations=9
C CHECK-NEXT: {{^}}outer/inner/last calls=9
c$meter region('outer')
      DO 50 I = 1, 5
c$meter region('inner')
      D O 5 0 , J = 1, 4
      IF (J .EQ. 2) GOTO 50
      N = N + 1
c$meter region('last')
   50 IF (I .EQ. 3) GOTO 60                                             SEQ00010
C A jump back to the first statement stays inside, and one from outside enters.
C CHECK-NEXT: {{^}}again calls=2
   60 DO = 0
      RETURN = 0
c$meter begin('again')
   61 DO = DO + 1
      IF (MOD(DO, 3) .NE. 0) GOTO 61
c$meter end
      RETURN = RETURN + 1
	IF (RETURN .LT. 2) GOTO
	1 61
C CHECK-NEXT: {{^}}FIRST calls=2
      CALL FIRST(N)
      CALL MIDDLE(N)
      WRITE (*, '(A, I5)') 'N', N + DO + INT(TWICE(0)) - 1000
      END
c$meter region
      SUBROUTINE ALT(K, *, *)
      RETURN K
      END
c$meter region
      SUBROUTINE FIRST(N)
      N = N + 100
      ENTRY MIDDLE(N)
      N = N + 1000
      IF (N .GT. 2000) GOTO 99
      RETURN
   99 END
