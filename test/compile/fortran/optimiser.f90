! A measured loop is still vectorised, and a pure calculation stays inside its region.
! RUN: mkdir -p %t && cd %t
! RUN: pragmeter-cc gfortran -O3 -fopt-info-vec-optimized -S %s -o - 2>%t/log | FileCheck %s --check-prefix=ORDER
! RUN: FileCheck %s < %t/log
! RUN: pragmeter-cc gfortran -O3 -fopenmp -fopt-info-vec-optimized -c %s 2>&1 | FileCheck %s
! RUN: pragmeter-cc gfortran -O3 -fno-automatic -fopt-info-vec-optimized -c %s 2>&1 | FileCheck %s
! RUN: %if flang %{ pragmeter-cc flang -O3 -Rpass=loop-vectorize -c %s 2>&1 | FileCheck %s %}

subroutine triad(a, b, c, n)
  real :: a(n), b(n), c(n)
  !$meter region
  !$omp parallel do
  ! CHECK: optimiser.f90:{{.*}}{{loop vectorized|vectorized loop}}
  do i = 1, n
    a(i) = b(i) + 3 * c(i)
  end do
end subroutine

! ORDER-LABEL: late_:
! ORDER: call{{.*}}costly_
! ORDER: pragmeter_f_stop_
subroutine late(wanted)
  interface
    pure real function costly(x)
      real, value :: x
    end function
  end interface
  logical :: wanted
  real :: y
  !$meter region
  y = costly(1.0)
  if (wanted) print *, y
end subroutine
