c A directive may lack a blank or have one too many, and a card's number is no part of it.
c RUN: %measure flang:-pedantic --show=calls,work.flops
      program loose
      integer n
      n = 2
c$meter region("card") flops(n)                                         LOOS0010
      n = n + 1
c CHECK: card calls=1 work.flops=2
c$meterregion("joined")
      n = n + 1
c CHECK-NEXT: joined calls=1
c$    meter region("apart")
      n = n + 1
c CHECK-NEXT: apart calls=1
c$    meterend = 1
c $meter region("commented out")
      print *, n
      end
