! As seeded.c, in the binding that BINDING selects.
#if BINDING == 3
#define HANDLE(kind) type(kind)
#else
#define HANDLE(kind) integer
#endif
program seeded
#if BINDING == 3
  use mpi_f08
#elif BINDING == 2
  use mpi
#endif
  implicit none
#if BINDING == 1
  include 'mpif.h'
#endif
  HANDLE(MPI_Comm) :: comm
  HANDLE(MPI_Datatype) :: types(2), datatype
  HANDLE(MPI_Request) :: requests(2)
  integer :: seed = 7, world, rank, step, n, bytes, which, root, next, before, index, e
  integer :: outgoing(2000) = 0, incoming(2000), counts(3), places(3) = [0, 60, 120]
  logical :: done
  character(16) :: name

  call MPI_Init(e)
  call MPI_Comm_rank(MPI_COMM_WORLD, world, e)
  write (name, '(a, i0)') 'expected.', world
  open (10, file=name, status='replace')
  call MPI_Comm_split(MPI_COMM_WORLD, 0, -world, comm, e)
  rank = 2 - world
  types(1) = MPI_DOUBLE_PRECISION
  call MPI_Type_vector(3, 1, 2, MPI_INTEGER, types(2), e)
  call MPI_Type_commit(types(2), e)
  do step = 1, 48
    which = 1 + draw(2)
    datatype = types(which)
    n = 1 + draw(50)
    bytes = n * (4 + 4 * which)
    root = draw(3)
    next = mod(rank + 1 + mod(root, 2), 3)
    before = mod(rank + 2 - mod(root, 2), 3)
    select case (mod(step, 8))
    case (0)
      call MPI_Sendrecv(outgoing, n, datatype, next, step, incoming, n + 1, datatype, MPI_ANY_SOURCE, &
                        step, comm, MPI_STATUS_IGNORE, e)
      call ring('MPI_Sendrecv', 'MPI_Sendrecv')
    case (1)
      call MPI_Irecv(incoming, n + 2, datatype, MPI_ANY_SOURCE, step, comm, requests(1), e)
      call MPI_Isend(outgoing, n, datatype, next, step, comm, requests(2), e)
      call MPI_Waitall(2, requests, MPI_STATUSES_IGNORE, e)
      call ring('MPI_Isend', 'MPI_Irecv')
    case (2)
      call MPI_Irecv(incoming, n, datatype, before, step, comm, requests(1), e)
      call MPI_Send(outgoing, n, datatype, next, step, comm, e)
      done = .false.
      do while (.not. done)
        call MPI_Test(requests(1), done, MPI_STATUS_IGNORE, e)
      end do
      call ring('MPI_Send', 'MPI_Irecv')
    case (3)
      call MPI_Send_init(outgoing, n, datatype, next, step, comm, requests(1), e)
      call MPI_Start(requests(1), e)
      call MPI_Recv(incoming, n + 1, datatype, before, step, comm, MPI_STATUS_IGNORE, e)
      call MPI_Waitany(1, requests, index, MPI_STATUS_IGNORE, e)
      call MPI_Request_free(requests(1), e)
      call ring('MPI_Start', 'MPI_Recv')
    case (4)
      call MPI_Allreduce(MPI_IN_PLACE, outgoing, n, MPI_INTEGER, MPI_MAX, comm, e)
      write (10, *) 'MPI_Allreduce', 1, 4 * n, 1, 4 * n
    case (5)
      call MPI_Ibcast(incoming, n, datatype, root, comm, requests(1), e)
      call MPI_Wait(requests(1), MPI_STATUS_IGNORE, e)
      write (10, *) 'MPI_Ibcast', merge([1, bytes, 0, 0], [0, 0, 1, bytes], rank == root)
    case (6)
      counts = [n, n + 1, n + 2]
      call MPI_Allgatherv(MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, incoming, counts, places, datatype, comm, e)
      write (10, *) 'MPI_Allgatherv', 1, bytes / n * (n + rank), 1, bytes / n * sum(counts)
    case (7)
      call MPI_Gather(outgoing, n, datatype, incoming, n, datatype, root, comm, e)
      write (10, *) 'MPI_Gather', 1, bytes, merge([1, 3 * bytes], [0, 0], rank == root)
    end select
  end do
  close (10)
  call MPI_Type_free(types(2), e)
  call MPI_Finalize(e)
contains
  integer function draw(below)
    integer, intent(in) :: below
    seed = mod(seed * 75 + 74, 65537)
    draw = mod(seed / 8, below)
  end function
  subroutine ring(sender, receiver)
    character(*), intent(in) :: sender, receiver
    write (10, *) sender, 1, bytes, 0, 0
    write (10, *) 2 - next, 1, bytes, 0, 0
    write (10, *) receiver, 0, 0, 1, bytes
    write (10, *) 2 - before, 0, 0, 1, bytes
  end subroutine
end program
