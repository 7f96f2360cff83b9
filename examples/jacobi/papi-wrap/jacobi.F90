! Solves Poisson's equation on the unit square by Jacobi iteration, with MPI and OpenMP.
! Usage: jacobi [POINTS-PER-SIDE]
module poisson
  use mpi
  implicit none
  private
  public :: slab, initialize, jacobi, solution_error

  integer, parameter :: dp = kind(1.0d0)
  real(dp), parameter :: pi = acos(-1.0_dp)
  real(dp), parameter :: tolerance = 1.0e-6_dp

  ! This rank's columns of the grid. Around them lie the boundary and the neighbours' columns.
  type :: slab
    integer :: n, first, last, left, right
    real(dp) :: h
    real(dp), allocatable :: u(:, :), next(:, :), f(:, :)
  end type slab

contains

  pure real(dp) function exact(grid, i, j)
    type(slab), intent(in) :: grid
    integer, intent(in) :: i, j
    exact = sin(pi * i * grid%h) * sin(pi * j * grid%h)
  end function exact

  subroutine initialize(grid, n, rank, ranks)
    type(slab), intent(out) :: grid
    integer, intent(in) :: n, rank, ranks
    integer :: i, j

    grid%n = n
    grid%h = 1.0_dp / (n + 1)
    grid%first = rank * n / ranks + 1
    grid%last = (rank + 1) * n / ranks
    grid%left = merge(rank - 1, MPI_PROC_NULL, rank > 0)
    grid%right = merge(rank + 1, MPI_PROC_NULL, rank < ranks - 1)
    allocate (grid%u(0:n + 1, grid%first - 1:grid%last + 1), source=0.0_dp)
    allocate (grid%next(0:n + 1, grid%first - 1:grid%last + 1), source=0.0_dp)
    allocate (grid%f(n, grid%first:grid%last))
    !$omp parallel do private(i)
    do j = grid%first, grid%last
      do i = 1, n
        grid%f(i, j) = 2 * (pi * grid%h)**2 * exact(grid, i, j)
      end do
    end do
  end subroutine initialize

  subroutine exchange(grid)
    type(slab), intent(inout) :: grid
    integer :: error

    call MPI_Sendrecv(grid%u(1:grid%n, grid%last), grid%n, MPI_DOUBLE_PRECISION, grid%right, 0, &
                      grid%u(1:grid%n, grid%first - 1), grid%n, MPI_DOUBLE_PRECISION, grid%left, 0, &
                      MPI_COMM_WORLD, MPI_STATUS_IGNORE, error)
    call MPI_Sendrecv(grid%u(1:grid%n, grid%first), grid%n, MPI_DOUBLE_PRECISION, grid%left, 1, &
                      grid%u(1:grid%n, grid%last + 1), grid%n, MPI_DOUBLE_PRECISION, grid%right, 1, &
                      MPI_COMM_WORLD, MPI_STATUS_IGNORE, error)
  end subroutine exchange

  ! Iterates until no point changes by more than the tolerance.
  subroutine jacobi(grid, iterations)
    type(slab), intent(inout) :: grid
    integer, intent(out) :: iterations
    real(dp), allocatable :: spare(:, :)
    real(dp) :: change
    integer :: i, j

    iterations = 0
    change = huge(change)
    do while (change > tolerance)
      call exchange(grid)
      change = 0
      !$omp parallel do private(i) reduction(max:change)
      do j = grid%first, grid%last
        do i = 1, grid%n
          grid%next(i, j) = (grid%u(i - 1, j) + grid%u(i + 1, j) + grid%u(i, j - 1) &
                             + grid%u(i, j + 1) + grid%f(i, j)) / 4
          change = max(change, abs(grid%next(i, j) - grid%u(i, j)))
        end do
      end do
      call move_alloc(grid%u, spare)
      call move_alloc(grid%next, grid%u)
      call move_alloc(spare, grid%next)
      change = largest_of_all_ranks(change)
      iterations = iterations + 1
    end do
  end subroutine jacobi

  real(dp) function solution_error(grid)
    type(slab), intent(in) :: grid
    real(dp) :: worst
    integer :: i, j

    worst = 0
    do j = grid%first, grid%last
      do i = 1, grid%n
        worst = max(worst, abs(grid%u(i, j) - exact(grid, i, j)))
      end do
    end do
    solution_error = largest_of_all_ranks(worst)
  end function solution_error

  real(dp) function largest_of_all_ranks(own) result(largest)
    real(dp), intent(in) :: own
    integer :: error
    call MPI_Allreduce(own, largest, 1, MPI_DOUBLE_PRECISION, MPI_MAX, MPI_COMM_WORLD, error)
  end function largest_of_all_ranks

end module poisson

program main
  use mpi
  use poisson
#ifdef _PAPIWRAP
  use m_papi_wrap
#endif
  implicit none
  type(slab) :: grid
  character(len=16) :: argument
  double precision :: worst
  integer :: n, rank, ranks, provided, iterations, error
#ifdef _PAPIWRAP
  integer :: initialize_handle, jacobi_handle
#endif

  call MPI_Init_thread(MPI_THREAD_FUNNELED, provided, error)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, error)
  call MPI_Comm_size(MPI_COMM_WORLD, ranks, error)
  n = 100
  if (command_argument_count() > 0) then
    call get_command_argument(1, argument)
    read (argument, *, iostat=error) n
    if (error /= 0 .or. n < ranks) error stop 'give at least as many points per side as ranks'
  end if

#ifdef _PAPIWRAP
  call pw_new_collector('initialize', initialize_handle)
  call pw_new_collector('jacobi', jacobi_handle)
#endif

#ifdef _PAPIWRAP
  call pw_start_collector(initialize_handle)
#endif
  call initialize(grid, n, rank, ranks)
#ifdef _PAPIWRAP
  call pw_stop_collector(initialize_handle)
#endif

#ifdef _PAPIWRAP
  call pw_start_collector(jacobi_handle)
#endif
  call jacobi(grid, iterations)
#ifdef _PAPIWRAP
  call pw_stop_collector(jacobi_handle)
#endif

  worst = solution_error(grid)
  if (rank == 0) print '(a, i0, a, es9.3)', 'Converged in ', iterations, ' iterations; error ', worst
#ifdef _PAPIWRAP
  call pw_print()
#endif
  call MPI_Finalize(error)
end program main
