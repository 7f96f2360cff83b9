// Follows each request from the call that makes it to the one that ends it.
#include "runtime/mpi/layer/Handlers.h"
#include "runtime/mpi/layer/Operation.h"

namespace pragmeter::mpi {
namespace {

using Way = Operation::Way;

struct Request {
  Operation operation;
  uint64_t step;
  bool isPersistent, isActive;
  bool isCancelled = false; ///< The program has asked for it.
};
/// Both MPIs give one handle to all the sends that have ended at once.
constinit Table<Request> requests;
using Link = Table<Request>::Link;

/// The request that the handle stood for when the call began.
Link locate(const Call &call, Handle handle) {
  return requests.locate(handle, [&](const Request &known) { return known.step <= call.step; });
}

void add(Handle handle, Request request) {
  layer.step += 1;
  request.step = layer.step;
  if (!requests.add(handle, request))
    giveUp();
  else if (request.operation.communicator)
    request.operation.communicator->hold();
}

void release(const Request &request) {
  if (request.operation.communicator)
    request.operation.communicator->release();
}

void drop(Link link) {
  release((*link)->value);
  requests.remove(link);
}

/// For one whose status we will never see.
void loseSight(const Request &request) {
  const Operation &operation = request.operation;
  if (request.isActive && operation.way == Way::Receive && operation.path)
    operation.path->unseen += 1;
}

void takeBack(const Call &call, const Operation &send) {
  if (send.path)
    send.path->sent.takeBack(send.size);
  if (send.partner)
    send.partner->sent.takeBack(send.size);
  else
    call.figures->unplaced -= 1;
}

void countEnd(Call &call, Request &request, const Status &status) {
  Operation &operation = request.operation;
  if (operation.isBlind)
    return;
  if (request.isCancelled && status.isCancelled) {
    if (operation.way == Way::Send)
      takeBack(call, operation);
  } else if (operation.way == Way::Receive) {
    countArrival(call, operation, status);
  } else {
    call.size += operation.size;
  }
}

/// On the stack, unless it is long.
template <typename T> class Scratch {
public:
  explicit Scratch(size_t count)
      : data(count <= std::size(few) ? few : static_cast<T *>(malloc(count * sizeof(T)))) {}
  ~Scratch() {
    if (data != few)
      free(data);
  }
  Scratch(const Scratch &) = delete;
  Scratch &operator=(const Scratch &) = delete;

  T *const data; ///< Null when memory has run out.

private:
  T few[32];
};

/// A call's requests, with the handles that they had before it.
class RequestList {
public:
  RequestList(Call &call, int given, size_t place)
      : call(call), now(call.pointer(place)), count(now ? std::max(given, 0) : 0), before(count) {
    if (!before.data)
      giveUp();
    for (size_t index = 0; before.data && index < count; ++index)
      before.data[index] = abi.handleAt(now, index);
  }

  /// The statuses are the call's last argument. False if no more is to be done.
  bool runWithStatuses(StatusRoom *room, bool isOneForEach) {
    if (!room)
      giveUp();
    else
      statuses = call.keepStatus(call.last(), room);
    if (call.run())
      return true;
    if (call.isCounted)
      settleFailure(isOneForEach && abi.hasClass(call.result, abi.errorInStatus));
    return false;
  }

  /// `index` may be MPI_UNDEFINED.
  void complete(size_t index, size_t statusIndex) {
    const Link link = index < count ? locate(call, before.data[index]) : nullptr;
    if (!link)
      return;
    Request &request = (*link)->value;
    if (request.isActive)
      countEnd(call, request, abi.statusAt(statuses, statusIndex));
    request.isActive = request.isCancelled = false;
    if (!request.isPersistent)
      drop(link);
  }

  void start(size_t index) {
    const Link link = locate(call, before.data[index]);
    if (!link) {
      call.isBlind = true;
      return;
    }
    Request &request = (*link)->value;
    loseSight(request);
    request.isActive = true;
    countStart(call, request.operation);
    // Open MPI replaces one whose buffered send is still under way.
    if (const Handle handle = abi.handleAt(now, index); handle != before.data[index]) {
      const Request moved = request;
      requests.remove(link);
      add(handle, moved);
      release(moved);
    }
  }

  Link only() const { return count ? locate(call, before.data[0]) : nullptr; }
  size_t size() const { return count; }

private:
  [[gnu::noinline]] void settleFailure(bool statusesTell) {
    for (size_t index = 0; index < count; ++index)
      if (statusesTell && abi.statusAt(statuses, index).error == 0) {
        complete(index, index);
      } else if (const Link link = locate(call, before.data[index])) {
        // Open MPI keeps the handle of a request that has failed.
        const bool isGone = abi.handleAt(now, index) != before.data[index];
        if (isGone || count == 1)
          loseSight((*link)->value);
        if (isGone)
          drop(link);
      }
  }

  Call &call;
  const void *const now;
  const size_t count;
  const void *statuses = nullptr;
  Scratch<Handle> before;
};

/// A test's flag comes just before its status.
bool hasEnded(const Call &call) {
  return call.form() == Form::Blocking || *call.pointer<int>(call.last() - 1);
}

size_t statusesToKeep(const Call &call, const RequestList &list) {
  return call.arguments[call.last()] == abi.statusIgnore ? list.size() : 0;
}

void startList(Call &call, int count, size_t place) {
  RequestList list(call, count, place);
  if (call.run())
    for (size_t index = 0; index < list.size(); ++index)
      list.start(index);
}

} // namespace

void rememberRequest(const Call &call, const Operation &operation) {
  const bool isPersistent = call.form() == Form::Persistent;
  add(abi.handleAt(call.pointer(call.last())), {operation, 0, isPersistent, !isPersistent});
}

void forgetRequests() { requests.clear(release); }

void startOne(Call &call) { startList(call, 1, 0); }
void startAll(Call &call) { startList(call, call.integer(0), 1); }

[[gnu::flatten]] void completeOne(Call &call) {
  RequestList list(call, 1, 0);
  if (StatusRoom room; list.runWithStatuses(&room, false) && hasEnded(call))
    list.complete(0, 0);
}

void completeAny(Call &call) {
  RequestList list(call, call.integer(0), 1);
  if (StatusRoom room; list.runWithStatuses(&room, false) && list.size() && hasEnded(call))
    list.complete(*call.pointer<int>(2), 0);
}

[[gnu::flatten]] void completeAll(Call &call) {
  RequestList list(call, call.integer(0), 1);
  const Scratch<StatusRoom> room(statusesToKeep(call, list));
  if (list.runWithStatuses(room.data, true) && hasEnded(call))
    for (size_t index = 0; index < list.size(); ++index)
      list.complete(index, index);
}

void completeSome(Call &call) {
  RequestList list(call, call.integer(0), 1);
  const Scratch<StatusRoom> room(statusesToKeep(call, list));
  if (list.runWithStatuses(room.data, false) && list.size())
    for (int ended = 0; ended < *call.pointer<int>(2); ++ended)
      list.complete(call.pointer<int>(3)[ended], ended);
}

void cancel(Call &call) {
  // First, because another thread may be waiting for the request.
  const RequestList list(call, 1, 0);
  if (const Link link = call.lock.acquire() ? list.only() : nullptr)
    (*link)->value.isCancelled = true;
  call.lock.release();
  call.run();
}

void freeRequest(Call &call) {
  const RequestList list(call, 1, 0);
  if (const Link link = call.run() ? list.only() : nullptr) {
    // Cancelling and freeing is the usual end of a receive that nothing was sent to.
    if (!(*link)->value.isCancelled)
      loseSight((*link)->value);
    drop(link);
  }
}

} // namespace pragmeter::mpi
