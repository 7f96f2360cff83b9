! A directive that cannot be measured is an error with its place and a remedy.
! RUN: mkdir -p %t && cd %t && not pragmeter-cc gfortran -fopenmp -c %s 2>&1 | FileCheck %s --implicit-check-not=error:

! CHECK: errors.f90:[[#@LINE+1]]: error: this directive is outside any procedure's body; move
!$meter region
module wrong
contains
  ! CHECK: errors.f90:[[#@LINE+1]]: error: a PURE or ELEMENTAL procedure cannot be measured
  !$meter region
  elemental real function twice(x)
    real, intent(in) :: x
    twice = 2 * x
  end function

  subroutine places(a, n)
    ! CHECK: errors.f90:[[#@LINE+1]]: error: this directive is among declarations
    !$meter region
    real :: a(9, 9)
    do concurrent (i = 1:9)
      ! CHECK: errors.f90:[[#@LINE+1]]: error: {{.*}} inside DO CONCURRENT{{.*}} above {{.*}}errors.f90:[[#@LINE-1]]
      !$meter region
      a(i, 1) = 0
    end do
    !$omp target
    ! CHECK: errors.f90:[[#@LINE+1]]: error: {{.*}} inside 'target', which runs on a device
    !$meter region
    a(1, 1) = 0
    !$omp end target
    !$omp parallel do collapse(2)
    do i = 1, 9
      ! CHECK: errors.f90:[[#@LINE+1]]: error: {{.*}} between collapsed loops
      !$meter region
      do j = 1, 9
      end do
    end do
    select case (n)
    ! CHECK: errors.f90:[[#@LINE+1]]: error: nothing can run between SELECT and its first case
    !$meter region
    case (1)
      ! CHECK: errors.f90:[[#@LINE+1]]: error: this 'begin' has no 'end' in the same block
      !$meter begin
    case (2)
      ! CHECK: errors.f90:[[#@LINE+1]]: error: this 'end' has no 'begin' in the same block
      !$meter end
    end select
    ! CHECK: errors.f90:[[#@LINE+1]]: error: the ENTRY at {{.*}} leads into this region
    !$meter begin
    entry other(a, n)
    !$meter end
    ! CHECK: errors.f90:[[#@LINE+1]]: error: nothing to measure follows this directive
    !$meter region
  end subroutine
end module
! CHECK: errors.f90:[[#@LINE+1]]: error: nothing follows this directive
!$meter region
