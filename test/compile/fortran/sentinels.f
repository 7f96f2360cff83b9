! Fixed form takes each of its comment characters in a directive.
! RUN: pragmeter-cc gfortran %s -o %t
! RUN: %rows --show=calls %t | FileCheck %s
! CHECK: letter calls=1
! CHECK-NEXT: star calls=1
! CHECK-NEXT: bang calls=1
      program main
c$meter region("letter")
      print *, 1
*$meter region("star")
      print *, 2
!$meter region("bang")
      print *, 3
      end
