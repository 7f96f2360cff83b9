module solver
  real(8) :: values(1000) = 0
contains
  subroutine solve
#ifdef __PRAGMETER__
    !$meter region("sweep")
#endif
    !$omp parallel do num_threads(2)
    do i = 1, 1000
      values(i) = values(i) + 0.5
    end do
  end subroutine
end module
