// What a call or a request moves, and how that is counted. Hold the lock.
#pragma once

#include "runtime/mpi/layer/Communicators.h"

namespace pragmeter::mpi {

struct Operation {
  enum class Way : uint8_t {
    Bulk,         ///< It has no one partner, or moves nothing.
    Send,         ///< Counted when it starts.
    Receive,      ///< Counted when it ends, from its status.
    KnownReceive, ///< Its sender and size are known when it starts.
  };
  Way way = Way::Bulk;
  bool isBlind = false;
  int tag = 0;
  uint64_t size = 0;
  uint64_t sent = 0, received = 0; ///< Of Bulk.
  PartnerRecord *partner = nullptr;
  Communicator *communicator = nullptr; ///< Of Receive.
  uint32_t communicatorId = 0;
  // Of the call that started it.
  PathRecord *path = nullptr;
  uint64_t posted = 0;
};

void traceEnd(const Call &call, const Operation &operation, bool isSend, uint64_t bytes);

inline void countMessage(const Call &call, const Operation &operation, bool isSend,
                         uint64_t bytes) {
  if (PathRecord *path = operation.path) [[likely]]
    (isSend ? path->sent : path->received).add(bytes);
  if (PartnerRecord *partner = operation.partner) [[likely]] {
    (isSend ? partner->sent : partner->received).add(bytes);
    if (layer.host.mostTraced)
      traceEnd(call, operation, isSend, bytes);
  } else {
    call.figures->unplaced += 1;
  }
}

[[gnu::always_inline]] inline void countStart(Call &call, Operation &operation) {
  operation.path = call.path;
  operation.posted = call.start;
  call.size += operation.size;
  if (operation.isBlind) [[unlikely]] {
    call.isBlind = true;
  } else if (operation.way == Operation::Way::Bulk) {
    if (call.path && operation.sent)
      call.path->sent.add(operation.sent);
    if (call.path && operation.received)
      call.path->received.add(operation.received);
  } else if (operation.way != Operation::Way::Receive) {
    countMessage(call, operation, operation.way == Operation::Way::Send, operation.size);
  }
}

inline void countArrival(Call &call, Operation &receive, const Status &status) {
  if (status.source == abi.procNull)
    return;
  receive.partner = receive.communicator->partner(status.source, *call.figures);
  receive.communicatorId = receive.communicator->id;
  receive.tag = status.tag;
  call.size += status.bytes;
  countMessage(call, receive, /*isSend=*/false, status.bytes);
}

/// Keeps it under the request that the call has made.
void rememberRequest(const Call &call, const Operation &operation);
/// Before MPI_Finalize.
void forgetRequests();

/// Counts it, or keeps it for later, as the call's form demands.
[[gnu::always_inline]] inline void perform(Call &call, Operation &operation) {
  operation.isBlind = call.isBlind;
  call.isBlind = false;
  if (call.form() != Form::Persistent)
    countStart(call, operation);
  if (call.form() != Form::Blocking)
    rememberRequest(call, operation);
}

} // namespace pragmeter::mpi
