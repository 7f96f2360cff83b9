#include "runtime/mpi/layer/Handlers.h"
#include "runtime/mpi/layer/Operation.h"

namespace pragmeter::mpi {
namespace {

/// Runs the call. True if it has reached another's window.
bool reachesTarget(Call &call, size_t targetAt) {
  return call.run() && call.integer(targetAt) != abi.procNull;
}

void moved(Call &call, uint64_t sent, uint64_t received) {
  Operation operation{.size = sent + received, .sent = sent, .received = received};
  perform(call, operation);
}

/// What goes to or from a file is no message, and only gives the call its size.
void access(Call &call, size_t countAt) {
  if (!call.run())
    return;
  Operation operation{.size = call.bytesAt(countAt)};
  perform(call, operation);
}

} // namespace

void put(Call &call) {
  if (reachesTarget(call, 3))
    moved(call, call.bytesAt(1), 0);
}

void get(Call &call) {
  if (reachesTarget(call, 3))
    moved(call, 0, call.bytesAt(1));
}

void getAndAccumulate(Call &call) {
  if (reachesTarget(call, 6))
    moved(call, call.handle(10) == abi.noOperation ? 0 : call.bytesAt(1), call.bytesAt(4));
}

void fetchAndOperate(Call &call) {
  if (!reachesTarget(call, 3))
    return;
  const uint64_t bytes = call.bytesOf(1, call.handle(2));
  moved(call, call.handle(5) == abi.noOperation ? 0 : bytes, bytes);
}

void compareAndSwap(Call &call) {
  if (!reachesTarget(call, 4))
    return;
  const uint64_t bytes = call.bytesOf(1, call.handle(3));
  moved(call, 2 * bytes, bytes);
}

void accessFile(Call &call) { access(call, 2); }
void accessFileAt(Call &call) { access(call, 3); }

} // namespace pragmeter::mpi
