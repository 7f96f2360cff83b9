// The functions that the layer wraps: all that may communicate, wait or touch a file.
// PRAGMETER_MPI(name after "MPI_", how many arguments, MpiKind, handler, Form)
// Each stands for its large-count twin NAME_c too. What a library lacks is passed over.

// With a request in place of nothing, and with an info and a request.
#define COLLECTIVE(name, immediate, arguments, kind, handler)                                      \
  PRAGMETER_MPI(name, arguments, kind, handler, Blocking)                                          \
  PRAGMETER_MPI(immediate, (arguments) + 1, kind, handler, Immediate)                              \
  PRAGMETER_MPI(name##_init, (arguments) + 2, Other, handler, Persistent)
#define WITH(handler, counts) (with<handler, Counts::counts>)
#define SEND(name, immediate)                                                                      \
  PRAGMETER_MPI(name, 6, Send, send, Blocking)                                                     \
  PRAGMETER_MPI(immediate, 7, Send, send, Immediate)                                               \
  PRAGMETER_MPI(name##_init, 7, Other, send, Persistent)
#define ONE_SIDED(name, immediate, arguments, handler)                                             \
  PRAGMETER_MPI(name, arguments, OneSided, handler, Blocking)                                      \
  PRAGMETER_MPI(immediate, (arguments) + 1, OneSided, handler, Immediate)
#define TIMED(name, arguments, kind) PRAGMETER_MPI(name, arguments, kind, timeOnly, Blocking)
#define FILE_ACCESS(verb)                                                                          \
  PRAGMETER_MPI(File_##verb, 5, Io, accessFile, Blocking)                                          \
  PRAGMETER_MPI(File_##verb##_all, 5, Io, accessFile, Blocking)                                    \
  PRAGMETER_MPI(File_##verb##_shared, 5, Io, accessFile, Blocking)                                 \
  PRAGMETER_MPI(File_##verb##_ordered, 5, Io, accessFile, Blocking)                                \
  PRAGMETER_MPI(File_##verb##_all_begin, 4, Io, accessFile, Blocking)                              \
  PRAGMETER_MPI(File_##verb##_ordered_begin, 4, Io, accessFile, Blocking)                          \
  PRAGMETER_MPI(File_i##verb, 5, Io, accessFile, Immediate)                                        \
  PRAGMETER_MPI(File_i##verb##_all, 5, Io, accessFile, Immediate)                                  \
  PRAGMETER_MPI(File_i##verb##_shared, 5, Io, accessFile, Immediate)                               \
  PRAGMETER_MPI(File_##verb##_at, 6, Io, accessFileAt, Blocking)                                   \
  PRAGMETER_MPI(File_##verb##_at_all, 6, Io, accessFileAt, Blocking)                               \
  PRAGMETER_MPI(File_##verb##_at_all_begin, 5, Io, accessFileAt, Blocking)                         \
  PRAGMETER_MPI(File_i##verb##_at, 6, Io, accessFileAt, Immediate)                                 \
  PRAGMETER_MPI(File_i##verb##_at_all, 6, Io, accessFileAt, Immediate)                             \
  TIMED(File_##verb##_all_end, 3, Io)                                                              \
  TIMED(File_##verb##_at_all_end, 3, Io)                                                           \
  TIMED(File_##verb##_ordered_end, 3, Io)

PRAGMETER_MPI(Init, 2, Startup, initialise, Blocking)
PRAGMETER_MPI(Init_thread, 4, Startup, initialise, Blocking)
PRAGMETER_MPI(Finalize, 0, Startup, finalise, Blocking)
PRAGMETER_MPI(Session_init, 3, Startup, beginSession, Blocking)
TIMED(Session_finalize, 1, Startup)
TIMED(Abort, 2, Other)

SEND(Send, Isend)
SEND(Bsend, Ibsend)
SEND(Rsend, Irsend)
SEND(Ssend, Issend)
PRAGMETER_MPI(Recv, 7, Receive, receive, Blocking)
PRAGMETER_MPI(Irecv, 7, Receive, receive, Immediate)
PRAGMETER_MPI(Recv_init, 7, Other, receive, Persistent)
PRAGMETER_MPI(Sendrecv, 12, Send, exchange, Blocking)
PRAGMETER_MPI(Isendrecv, 12, Send, exchange, Immediate)
PRAGMETER_MPI(Sendrecv_replace, 9, Send, exchangeInPlace, Blocking)
PRAGMETER_MPI(Isendrecv_replace, 9, Send, exchangeInPlace, Immediate)
PRAGMETER_MPI(Psend_init, 9, Other, sendInParts, Persistent)
PRAGMETER_MPI(Precv_init, 9, Other, receiveInParts, Persistent)
TIMED(Pready, 2, Send)
TIMED(Pready_list, 3, Send)
TIMED(Pready_range, 3, Send)
TIMED(Parrived, 3, Probe)
TIMED(Probe, 4, Probe)
TIMED(Iprobe, 5, Probe)
PRAGMETER_MPI(Mprobe, 5, Probe, match, Blocking)
PRAGMETER_MPI(Improbe, 6, Probe, match, Immediate)
PRAGMETER_MPI(Mrecv, 5, Receive, receiveMatched, Blocking)
PRAGMETER_MPI(Imrecv, 5, Receive, receiveMatched, Immediate)
TIMED(Buffer_detach, 2, Completion)

PRAGMETER_MPI(Start, 1, Send, startOne, Blocking)
PRAGMETER_MPI(Startall, 2, Send, startAll, Blocking)
PRAGMETER_MPI(Wait, 2, Completion, completeOne, Blocking)
PRAGMETER_MPI(Waitall, 3, Completion, completeAll, Blocking)
PRAGMETER_MPI(Waitany, 4, Completion, completeAny, Blocking)
PRAGMETER_MPI(Waitsome, 5, Completion, completeSome, Blocking)
PRAGMETER_MPI(Test, 3, Probe, completeOne, Immediate)
PRAGMETER_MPI(Testall, 4, Probe, completeAll, Immediate)
PRAGMETER_MPI(Testany, 5, Probe, completeAny, Immediate)
PRAGMETER_MPI(Testsome, 5, Probe, completeSome, Immediate)
TIMED(Request_get_status, 3, Probe)
PRAGMETER_MPI(Cancel, 1, Other, cancel, Blocking)
PRAGMETER_MPI(Request_free, 1, Other, freeRequest, Blocking)

COLLECTIVE(Barrier, Ibarrier, 1, Barrier, barrier)
COLLECTIVE(Bcast, Ibcast, 5, Collective, broadcast)
COLLECTIVE(Reduce, Ireduce, 7, Collective, reduce)
COLLECTIVE(Allreduce, Iallreduce, 6, Collective, reduceToAll)
COLLECTIVE(Scan, Iscan, 6, Collective, reduceToAll)
COLLECTIVE(Exscan, Iexscan, 6, Collective, scanExclusively)
COLLECTIVE(Reduce_scatter, Ireduce_scatter, 6, Collective, WITH(reduceAndScatter, Each))
COLLECTIVE(Reduce_scatter_block, Ireduce_scatter_block, 6, Collective, WITH(reduceAndScatter, One))
COLLECTIVE(Gather, Igather, 8, Collective, WITH(gather, One))
COLLECTIVE(Gatherv, Igatherv, 9, Collective, WITH(gather, Each))
COLLECTIVE(Scatter, Iscatter, 8, Collective, WITH(scatter, One))
COLLECTIVE(Scatterv, Iscatterv, 9, Collective, WITH(scatter, Each))
COLLECTIVE(Allgather, Iallgather, 7, Collective, WITH(gatherToAll, One))
COLLECTIVE(Allgatherv, Iallgatherv, 8, Collective, WITH(gatherToAll, Each))
COLLECTIVE(Alltoall, Ialltoall, 7, Collective, WITH(allToAll, One))
COLLECTIVE(Alltoallv, Ialltoallv, 9, Collective, WITH(allToAll, Each))
COLLECTIVE(Alltoallw, Ialltoallw, 9, Collective, WITH(allToAll, EachWithType))
COLLECTIVE(Neighbor_allgather, Ineighbor_allgather, 7, Collective, WITH(gatherNearby, One))
COLLECTIVE(Neighbor_allgatherv, Ineighbor_allgatherv, 8, Collective, WITH(gatherNearby, Each))
COLLECTIVE(Neighbor_alltoall, Ineighbor_alltoall, 7, Collective, WITH(swapNearby, One))
COLLECTIVE(Neighbor_alltoallv, Ineighbor_alltoallv, 9, Collective, WITH(swapNearby, Each))
COLLECTIVE(Neighbor_alltoallw, Ineighbor_alltoallw, 9, Collective, WITH(swapNearby, EachWithType))

ONE_SIDED(Put, Rput, 8, put)
ONE_SIDED(Get, Rget, 8, get)
ONE_SIDED(Accumulate, Raccumulate, 9, put)
ONE_SIDED(Get_accumulate, Rget_accumulate, 12, getAndAccumulate)
PRAGMETER_MPI(Fetch_and_op, 7, OneSided, fetchAndOperate, Blocking)
PRAGMETER_MPI(Compare_and_swap, 7, OneSided, compareAndSwap, Blocking)
TIMED(Win_fence, 2, Barrier)
TIMED(Win_post, 3, OneSided)
TIMED(Win_start, 3, OneSided)
TIMED(Win_complete, 1, OneSided)
TIMED(Win_wait, 1, OneSided)
TIMED(Win_test, 2, Probe)
TIMED(Win_lock, 4, OneSided)
TIMED(Win_lock_all, 2, OneSided)
TIMED(Win_unlock, 2, OneSided)
TIMED(Win_unlock_all, 1, OneSided)
TIMED(Win_flush, 2, OneSided)
TIMED(Win_flush_all, 1, OneSided)
TIMED(Win_flush_local, 2, OneSided)
TIMED(Win_flush_local_all, 1, OneSided)
TIMED(Win_sync, 1, OneSided)
TIMED(Win_create, 6, Other)
TIMED(Win_create_dynamic, 3, Other)
TIMED(Win_allocate, 6, Other)
TIMED(Win_allocate_shared, 6, Other)
TIMED(Win_set_info, 2, Other)
TIMED(Win_free, 1, Other)

FILE_ACCESS(read)
FILE_ACCESS(write)
TIMED(File_open, 5, Io)
TIMED(File_close, 1, Io)
TIMED(File_delete, 2, Io)
TIMED(File_sync, 1, Io)
TIMED(File_preallocate, 2, Io)
TIMED(File_get_size, 2, Io)
TIMED(File_set_size, 2, Io)
TIMED(File_set_view, 6, Io)
TIMED(File_set_info, 2, Io)
TIMED(File_set_atomicity, 2, Io)
TIMED(File_seek, 3, Io)
TIMED(File_seek_shared, 3, Io)
TIMED(File_get_position_shared, 2, Io)

TIMED(Comm_dup, 2, Other)
TIMED(Comm_dup_with_info, 3, Other)
TIMED(Comm_idup, 3, Other)
TIMED(Comm_idup_with_info, 4, Other)
TIMED(Comm_create, 3, Other)
TIMED(Comm_create_group, 4, Other)
TIMED(Comm_create_from_group, 5, Other)
TIMED(Comm_split, 4, Other)
TIMED(Comm_split_type, 5, Other)
TIMED(Comm_set_info, 2, Other)
TIMED(Intercomm_create, 6, Other)
TIMED(Intercomm_create_from_groups, 8, Other)
TIMED(Intercomm_merge, 3, Other)
TIMED(Cart_create, 6, Other)
TIMED(Cart_sub, 3, Other)
TIMED(Graph_create, 6, Other)
TIMED(Dist_graph_create, 9, Other)
TIMED(Dist_graph_create_adjacent, 10, Other)
TIMED(Comm_spawn, 8, Other)
TIMED(Comm_spawn_multiple, 9, Other)
TIMED(Comm_accept, 5, Other)
TIMED(Comm_connect, 5, Other)
TIMED(Comm_join, 2, Other)
PRAGMETER_MPI(Comm_free, 1, Other, timeOnly, FreesCommunicator)
PRAGMETER_MPI(Comm_disconnect, 1, Other, timeOnly, FreesCommunicator)
PRAGMETER_MPI(Type_free, 1, Other, timeOnly, FreesType)

#undef COLLECTIVE
#undef WITH
#undef SEND
#undef ONE_SIDED
#undef TIMED
#undef FILE_ACCESS
#undef PRAGMETER_MPI
