#include "runtime/mpi/layer/Handlers.h"
#include "runtime/mpi/layer/Operation.h"

namespace pragmeter::mpi {
namespace {

using Way = Operation::Way;

/// A message that MPI_Mprobe has set aside.
struct Match {
  Communicator *communicator; ///< Null for one from MPI_PROC_NULL.
  uint64_t step, posted;
};
constinit Table<Match> matches;

/// The tag follows the peer.
[[gnu::always_inline]] inline Operation addressed(Call &call, Way way, size_t peerAt,
                                                  size_t communicatorAt, uint64_t bytes) {
  Communicator *communicator = Communicator::withPartners(call, communicatorAt);
  if (!communicator)
    return {};
  return {.way = way,
          .tag = call.integer(peerAt + 1),
          .size = bytes,
          .partner = communicator->partner(call.integer(peerAt), *call.figures),
          .communicatorId = communicator->id};
}

[[gnu::always_inline]] inline void performSend(Call &call, size_t communicatorAt) {
  Operation operation = call.integer(3) == abi.procNull
                            ? Operation()
                            : addressed(call, Way::Send, 3, communicatorAt, call.bytesAt(1));
  perform(call, operation);
}

/// For a call that returns before its receive has ended.
void postReceive(Call &call, Communicator *communicator) {
  Operation operation;
  if (communicator)
    operation = {.way = Way::Receive, .size = call.bytesAt(1), .communicator = communicator};
  perform(call, operation);
}

[[gnu::always_inline]] inline void countBlocking(Call &call, Communicator *communicator,
                                                 const void *status, uint64_t posted) {
  if (!communicator)
    return;
  Operation operation{.communicator = communicator, .path = call.path, .posted = posted};
  countArrival(call, operation, abi.statusAt(status));
}

/// A message that did not fit is gone all the same. After other errors, none has moved.
void noteFailure(Call &call) {
  call.isBlind = call.isCounted && abi.hasClass(call.result, abi.truncationError);
}

void exchangeWith(Call &call, size_t sourceAt) {
  StatusRoom room;
  const bool blocks = call.form() == Form::Blocking;
  const void *status = blocks ? call.keepStatus(call.last(), &room) : nullptr;
  if (!call.run())
    return noteFailure(call);
  performSend(call, sourceAt + 2);
  if (call.integer(sourceAt) == abi.procNull)
    return;
  if (blocks)
    countBlocking(call, Communicator::withPartners(call, sourceAt + 2), status, call.start);
  else
    call.isBlind = true; // MPICH leaves the status of such a request empty.
}

void transferInParts(Call &call, Way way) {
  if (!call.run())
    return;
  Operation operation;
  if (call.integer(4) != abi.procNull)
    operation =
        addressed(call, way, 4, 6,
                  call.bytesOf(call.integer(1) * int64_t(call.arguments[2]), call.handle(3)));
  perform(call, operation);
}

} // namespace

[[gnu::flatten]] void send(Call &call) {
  if (call.run())
    performSend(call, 5);
}

[[gnu::flatten]] void receive(Call &call) {
  StatusRoom room;
  const bool blocks = call.form() == Form::Blocking;
  const void *status = blocks ? call.keepStatus(6, &room) : nullptr;
  if (!call.run())
    return noteFailure(call);
  Communicator *communicator =
      call.integer(3) == abi.procNull ? nullptr : Communicator::withPartners(call, 5);
  if (blocks)
    countBlocking(call, communicator, status, call.start);
  else
    postReceive(call, communicator);
}

[[gnu::flatten]] void exchange(Call &call) { exchangeWith(call, 8); }
void exchangeInPlace(Call &call) { exchangeWith(call, 5); }
void sendInParts(Call &call) { transferInParts(call, Way::Send); }
void receiveInParts(Call &call) { transferInParts(call, Way::KnownReceive); }

void match(Call &call) {
  if (!call.run() || (call.form() == Form::Immediate && !*call.pointer<int>(3)))
    return;
  Communicator *communicator =
      call.integer(0) == abi.procNull ? nullptr : Communicator::withPartners(call, 2);
  layer.step += 1;
  if (!matches.add(abi.handleAt(call.pointer(call.last() - 1)),
                   {communicator, layer.step, call.start}))
    giveUp();
  else if (communicator)
    communicator->hold();
}

void receiveMatched(Call &call) {
  StatusRoom room;
  const bool blocks = call.form() == Form::Blocking;
  const void *status = blocks ? call.keepStatus(4, &room) : nullptr;
  const Handle message = call.pointer(3) ? abi.handleAt(call.pointer(3)) : 0;
  if (!call.run())
    return noteFailure(call);
  const auto link =
      matches.locate(message, [&](const Match &known) { return known.step <= call.step; });
  if (!link) {
    call.isBlind = true;
    return;
  }
  const Match found = (*link)->value;
  matches.remove(link);
  if (blocks)
    countBlocking(call, found.communicator, status, found.posted);
  else
    postReceive(call, found.communicator);
  if (found.communicator)
    found.communicator->release();
}

void forgetMatches() {
  matches.clear([](const Match &known) {
    if (known.communicator)
      known.communicator->release();
  });
}

} // namespace pragmeter::mpi
