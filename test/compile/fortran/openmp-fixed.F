C OpenMP in preprocessed fixed form, and its sentinels as comments without -fopenmp.
C RUN: %measure -O1 -fopenmp gfortran:-std=legacy --check-prefixes=CHECK,TEAM
C RUN: %measure -O1 gfortran:-std=legacy --check-prefixes=CHECK,SERIAL
#define ROWS 6
      program fixed
      n = 2
c$    n = 5
      k = 0
C TEAM: 30
C SERIAL: 12
C CHECK-NEXT: {{^}}a name that is long enough to run past the last column of fixed form calls=1
C TEAM-SAME: iterations=30
C SERIAL-SAME: iterations=6
c$omp parallel do default(none) shared(n)
c$omp+ collapse(2) reduction(+:k) num_threads(2)
c$meter region('a name that is long enough to run past the last column of fixed form')
c$meter& flops(ROWS * n)
      do 10 i = 1, ROWS
      do 10 j = 1, n
   10 k = k + 1
      print *, k
      end
