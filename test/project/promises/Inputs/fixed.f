      subroutine fixed()
c$meter region("c")
      print *, 1
*$meter region("star")
      print *, 2
!$meter region("bang")
      print *, 3
      end
