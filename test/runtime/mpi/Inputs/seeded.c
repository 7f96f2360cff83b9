// Every rank draws the same series of operations, and writes down what it should have moved.
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

enum { Ranks = 3, Many = 40 };
static FILE *expected;
static unsigned seed;
static char out[1 << 16], in[Many << 12], attached[1 << 20];
static MPI_Datatype types[3], type;
static const int sizes[] = {1, 8, 24};
static MPI_Comm comm;
static int world, rank, isReversed, count, size, from, to, root, tag;

static int draw(int below) { return (seed = seed * 1103515245 + 12345) / 65536 % below; }

static void bulk(const char *name, long sent, long received) {
  fprintf(expected, "MPI_%s %d %ld %d %ld\n", name, sent > 0, sent, received > 0, received);
}
static void message(const char *name, int isSend, int peer, int bytes) {
  const char *format = isSend ? " 1 %d 0 0\n" : " 0 0 1 %d\n";
  fprintf(expected, "MPI_%s", name);
  fprintf(expected, format, bytes);
  fprintf(expected, "%d", isReversed ? Ranks - 1 - peer : peer);
  fprintf(expected, format, bytes);
}
#define SEND(name, ...) (MPI_##name(out, count, type, to, tag, comm, ##__VA_ARGS__), message(#name, 1, to, count * size))
// The buffer is larger than the message.
#define RECEIVE(name, buffer, source, last) \
  (MPI_##name(buffer, count + 3, type, source, tag, comm, last), message(#name, 0, from, count * size))

static void finish(int n, MPI_Request *requests) {
  MPI_Status statuses[Many];
  int index, done = 0, indices[Many];
  switch (tag % 8) {
  case 0: for (int i = 0; i < n; i++) MPI_Wait(&requests[i], MPI_STATUS_IGNORE); break;
  case 1: MPI_Waitall(n, requests, count % 2 ? statuses : MPI_STATUSES_IGNORE); break;
  case 2: do MPI_Waitany(n, requests, &index, MPI_STATUS_IGNORE); while (index != MPI_UNDEFINED); break;
  case 3: do MPI_Waitsome(n, requests, &done, indices, MPI_STATUSES_IGNORE); while (done != MPI_UNDEFINED); break;
  case 4: for (int i = 0; i < n; i += done) MPI_Test(&requests[i], &done, statuses); break;
  case 5: while (!done) MPI_Testall(n, requests, &done, MPI_STATUSES_IGNORE); break;
  case 6: do MPI_Testany(n, requests, &index, &done, statuses); while (!done || index != MPI_UNDEFINED); break;
  case 7: do MPI_Testsome(n, requests, &done, indices, statuses); while (done != MPI_UNDEFINED); break;
  }
}

static void pointToPoint(int way) {
  MPI_Request requests[Many];
  MPI_Message matched;
  const int source = draw(2) ? from : MPI_ANY_SOURCE, next = (rank + 1) % Ranks, before = (rank + Ranks - 1) % Ranks;
  int flag = 0;
  if (way == 0) {
    MPI_Sendrecv(out, count, type, next, tag, in, count + 1, type, before, tag, comm, MPI_STATUS_IGNORE);
    MPI_Sendrecv_replace(in, count, type, rank ? before : MPI_PROC_NULL, tag, next ? next : MPI_PROC_NULL, tag, comm, MPI_STATUS_IGNORE);
    message("Sendrecv", 1, next, count * size), message("Sendrecv", 0, before, count * size);
    if (rank) message("Sendrecv_replace", 1, before, count * size);
    if (next) message("Sendrecv_replace", 0, next, count * size);
  } else if (rank != from && rank != to) {
    MPI_Send(out, count, type, MPI_PROC_NULL, tag, comm);
    MPI_Irecv(in, count, type, MPI_PROC_NULL, tag, comm, requests);
    MPI_Send_init(out, count, type, MPI_PROC_NULL, tag, comm, requests + 1);
    MPI_Start(requests + 1);
    finish(2, requests);
    MPI_Request_free(requests + 1);
  } else if (way == 1) {
    rank == to ? RECEIVE(Recv, in, source, MPI_STATUS_IGNORE) : count % 3 == 0 ? SEND(Send) : count % 3 == 1 ? SEND(Ssend) : SEND(Bsend);
  } else if (way == 2) {
    const int n = tag % 3 ? 2 : Many;
    for (int i = 0; i < n; i++)
      rank == to ? RECEIVE(Irecv, in + (i << 12), source, requests + i) : SEND(Isend, requests + i);
    finish(n, requests);
  } else if (way == 3) {
    if (rank == to) MPI_Recv_init(in, count + 3, type, source, tag, comm, requests);
    else (count % 2 ? MPI_Bsend_init : MPI_Send_init)(out, count, type, to, tag, comm, requests);
    for (int i = 0; i < 3; i++) {
      i ? MPI_Start(requests) : MPI_Startall(1, requests);
      message(i ? "Start" : "Startall", rank == from, from + to - rank, count * size);
      finish(1, requests);
    }
    finish(1, requests);
    MPI_Request_free(requests);
  } else if (rank == from) {
    SEND(Issend, requests);
    finish(1, requests);
  } else if (way == 4) {
    MPI_Mprobe(source, tag, comm, &matched, MPI_STATUS_IGNORE);
    MPI_Mrecv(in, count, type, &matched, MPI_STATUS_IGNORE);
    message("Mrecv", 0, from, count * size);
  } else {
    while (!flag) MPI_Improbe(source, tag, comm, &flag, &matched, MPI_STATUS_IGNORE);
    MPI_Imrecv(in, count, type, &matched, requests);
    message("Imrecv", 0, from, count * size);
    finish(1, requests);
  }
}

// Either form. Where MPI ignores an argument, it is given one that cannot be used.
#define BOTH(name, immediate, sent, received, ...) \
  (tag % 2 ? MPI_##name(__VA_ARGS__, comm) : (MPI_##immediate(__VA_ARGS__, comm, &request), finish(1, &request), 0), \
   bulk(tag % 2 ? #name : #immediate, sent, received))
static void collective(int way) {
  MPI_Request request;
  const int isRoot = rank == root, inPlace = draw(2), bytes = count * size;
  const int counts[] = {count, count + 1, count + 2}, own = counts[rank], all = 3 * count + 3;
  const int pairs[] = {own, own + 1, own + 2}, places[] = {0, 200, 400}, far[] = {0, 8000, 16000};
  const MPI_Datatype mixed[] = {types[rank % 3], types[(rank + 1) % 3], types[(rank + 2) % 3]};
  const int mixedBytes = own * sizes[rank % 3] + (own + 1) * sizes[(rank + 1) % 3] + (own + 2) * sizes[(rank + 2) % 3];
  void *mine = inPlace ? MPI_IN_PLACE : out, *roots = isRoot ? mine : out;
  const MPI_Datatype myType = inPlace ? MPI_DATATYPE_NULL : type, atRoot = isRoot ? type : MPI_DATATYPE_NULL;
  const MPI_Datatype rootsType = isRoot ? myType : type;
  switch (way) {
  case 0: BOTH(Bcast, Ibcast, isRoot * bytes, !isRoot * bytes, in, count, type, root); break;
  case 1: BOTH(Reduce, Ireduce, count * 4, isRoot * count * 4, root ? out : roots, in, count, MPI_INT, MPI_MAX, root); break;
  case 2: BOTH(Allreduce, Iallreduce, count * 4, count * 4, mine, in, count, MPI_INT, MPI_MAX); break;
  case 3: BOTH(Exscan, Iexscan, count * 4, rank ? count * 4 : 0, out, in, count, MPI_INT, MPI_MAX); break;
  case 4: BOTH(Gather, Igather, bytes, isRoot * Ranks * bytes, roots, count, rootsType, in, count, atRoot, root); break;
  case 5: BOTH(Gatherv, Igatherv, own * size, isRoot * all * size, roots, own, rootsType, in, isRoot ? counts : NULL, places, atRoot, root); break;
  case 6: BOTH(Scatter, Iscatter, isRoot * Ranks * bytes, bytes, in, count, atRoot, roots, count, rootsType, root); break;
  case 7: BOTH(Scatterv, Iscatterv, isRoot * all * size, own * size, in, isRoot ? counts : NULL, places, atRoot, roots, own, rootsType, root); break;
  case 8: BOTH(Allgather, Iallgather, bytes, Ranks * bytes, mine, count, myType, in, count, type); break;
  case 9: BOTH(Allgatherv, Iallgatherv, own * size, all * size, mine, own, myType, in, counts, places, type); break;
  case 10: BOTH(Alltoall, Ialltoall, Ranks * bytes, Ranks * bytes, mine, count, myType, in, count, type); break;
  case 11: BOTH(Alltoallv, Ialltoallv, (3 * own + 3) * size, (3 * own + 3) * size, mine, inPlace ? NULL : pairs, places, myType, in, pairs, places, type); break;
  case 12: BOTH(Alltoallw, Ialltoallw, mixedBytes, mixedBytes, out, pairs, far, mixed, in, pairs, far, mixed); break;
  case 13: BOTH(Reduce_scatter, Ireduce_scatter, all * 4, own * 4, out, in, counts, MPI_INT, MPI_MAX); break;
  case 14: BOTH(Reduce_scatter_block, Ireduce_scatter_block, Ranks * count * 4, count * 4, out, in, count, MPI_INT, MPI_MAX); break;
  }
}

// A row of ranks, whose ends have one neighbour; a window; and two groups that face each other.
static void rarerKinds(void) {
  MPI_Comm row, half, both;
  MPI_Win window;
  char *base;
  const int neighbours = world == 1 ? 2 : 1, other = (world + 1) % Ranks;
  MPI_Cart_create(MPI_COMM_WORLD, 1, (int[]){Ranks}, (int[]){0}, 0, &row);
  MPI_Neighbor_allgather(out, 5, MPI_INT, in, 5, MPI_INT, row), bulk("Neighbor_allgather", 20, 20 * neighbours);
  MPI_Neighbor_alltoall(out, 5, MPI_INT, in, 5, MPI_INT, row), bulk("Neighbor_alltoall", 20 * neighbours, 20 * neighbours);
  MPI_Comm_free(&row);

  MPI_Win_allocate(256, 1, MPI_INFO_NULL, MPI_COMM_WORLD, &base, &window);
  MPI_Win_fence(0, window);
  MPI_Put(out, 3, MPI_INT, other, 0, 3, MPI_INT, window), bulk("Put", 12, 0);
  MPI_Get(in, 2, MPI_INT, other, 64, 2, MPI_INT, window), bulk("Get", 0, 8);
  MPI_Fetch_and_op(NULL, in + 64, MPI_INT, other, 128, MPI_NO_OP, window), bulk("Fetch_and_op", 0, 4);
  MPI_Win_fence(0, window);
  MPI_Win_free(&window);

  isReversed = 0;
  MPI_Comm_split(MPI_COMM_WORLD, world > 0, 0, &half);
  MPI_Intercomm_create(half, 0, MPI_COMM_WORLD, world == 0, 0, &both);
  MPI_Bcast(in, 7, MPI_INT, world == 0 ? 1 : world == 2 ? MPI_ROOT : MPI_PROC_NULL, both), bulk("Bcast", 28 * (world == 2), 28 * (world == 0));
  if (world == 0) MPI_Send(out, 9, MPI_CHAR, 1, 0, both), message("Send", 1, 2, 9);
  if (world == 2) MPI_Recv(in, 9, MPI_CHAR, 0, 0, both, MPI_STATUS_IGNORE), message("Recv", 0, 0, 9);
#if MPI_VERSION >= 4
  MPI_Request request;
  MPI_Allreduce_c(out, in, 6, MPI_INT, MPI_MAX, half), bulk("Allreduce", 24, 24);
  MPI_Allgatherv_c(out, world + 1, MPI_CHAR, in, (MPI_Count[]){1, 2, 3}, (MPI_Aint[]){0, 4, 8}, MPI_CHAR, MPI_COMM_WORLD);
  bulk("Allgatherv", world + 1, 6);
  MPI_Allreduce_init(out, in, 2, MPI_INT, MPI_MAX, half, MPI_INFO_NULL, &request);
  MPI_Start(&request), bulk("Start", 8, 8);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  MPI_Request_free(&request);
#endif
  MPI_Comm_free(&both), MPI_Comm_free(&half);
}

int main(int argc, char **argv) {
  char name[32];
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &world);
  snprintf(name, sizeof name, "expected.%d", world);
  expected = fopen(name, "w");
  seed = atoi(argv[1]);
  MPI_Buffer_attach(attached, sizeof attached);
  types[0] = MPI_CHAR, types[1] = MPI_DOUBLE;
  MPI_Type_vector(3, 2, 3, MPI_INT, &types[2]);
  MPI_Type_commit(&types[2]);
  // A freed communicator's handle comes back with other members.
  for (int round = 0; round < 4; round++) {
    comm = MPI_COMM_WORLD, isReversed = round % 2;
    if (round)
      MPI_Comm_split(MPI_COMM_WORLD, 0, isReversed ? -world : world, &comm);
    MPI_Comm_rank(comm, &rank);
    for (int step = 0; step < 54; step++) {
      const int kind = draw(3), way = step % 27;
      type = types[kind], size = sizes[kind], count = draw(100), root = draw(Ranks), tag += 1 + draw(3);
      from = draw(Ranks), to = (from + 1 + draw(2)) % Ranks;
      way < 15 ? collective(way) : pointToPoint(way < 21 ? way - 15 : 2 + way % 2);
    }
    if (round)
      MPI_Comm_free(&comm);
  }
  rarerKinds();
  MPI_Type_free(&types[2]);
  fclose(expected);
  return MPI_Finalize();
}
