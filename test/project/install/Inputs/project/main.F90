program main
  use solver
  !$meter region("not instrumented")
  call solve
end program
