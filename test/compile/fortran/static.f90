! In a static link, libgfortran calls every thread function once it sees one of them.
! RUN: pragmeter-cc gfortran -static %s -o %t && %t 2>&1 | FileCheck %s
! CHECK: greeting
program static
  !$meter region("greeting")
  print *, 'hello'
end program
