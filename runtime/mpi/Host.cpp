#include "runtime/mpi/Host.h"

#include "runtime/entry/FastPath.h"
#include "runtime/entry/SlowPath.h"
#include "runtime/process/Process.h"

#include <cstring>

namespace pragmeter::mpi {
namespace {

struct ThreadsCall {
  /// Of the call that is under way, or 0. An error handler may have jumped out of it.
  uintptr_t frame;
  uintptr_t returnAddress;
  uint64_t previousEnd;
};
constinit thread_local ThreadsCall current __attribute__((tls_model("initial-exec"))) = {};

constexpr size_t bucketCount = 256;
// sitesMutex guards these.
constinit PathRecord *buckets[bucketCount] = {};
constinit Arena arena;
constinit std::atomic<Figures *> figures = nullptr;
/// The layer's tables then describe the parent.
constinit bool isChildOfCaller = false;

void report(Obstacle obstacle) {
  if (ownsFigures() && !isChildOfCaller)
    board().mpiObstacle = obstacle;
}

void *allocate(size_t bytes) {
  const OverheadGuard guard;
  const std::scoped_lock lock(sitesMutex);
  return arena.allocate(bytes);
}

[[gnu::noinline]] bool prepare() {
  if (!mayMeasure() || isChildOfCaller)
    return false;
  if (attachThread() && !figures) {
    const OverheadGuard guard;
    const std::scoped_lock lock(sitesMutex);
    if (!figures)
      board().mpiFigures = figures = arena.create<Figures>();
  }
  if (hot.thread && figures)
    return true;
  report(Obstacle::GaveUp);
  return false;
}

NodeLink &linkOf(Node &node) {
  return *reinterpret_cast<NodeLink *>(reinterpret_cast<char *>(&node + 1) +
                                       hot.thread->bytesAfterNode());
}

/// Whether `node`, a call of MPI, is the region that --auto=mpi has put around this very call.
/// Another tool may make calls of its own inside that.
bool isCallSite(Node &node, const pragmeter_site &function) {
  if (node.siteIndex == indexOf(function))
    return false;
  if (const void *known = linkOf(node).function)
    return known == &function;
  const char *name = node.site->descriptor.name;
  const size_t length = strlen(function.name);
  return strncasecmp(name, function.name, length) == 0 &&
         (name[length] == ' ' || strncmp(name + length, "_c ", 3) == 0);
}

[[gnu::noinline]] PathRecord *findOrAddPath(const Node &innermost, MpiKind kind) {
  const OverheadGuard guard;
  const std::scoped_lock lock(sitesMutex);
  size_t hash = 0;
  uint32_t depth = 0;
  for (const Node *node = &innermost; node->parent; node = node->parent, ++depth)
    hash = hash * 31 + node->siteIndex;
  PathRecord *&bucket = buckets[hash % bucketCount];
  for (PathRecord *known = bucket; known; known = known->nextInBucket) {
    const Node *node = &innermost;
    if (known->depth == depth && std::ranges::all_of(known->sites(), [&](uint32_t site) {
          return std::exchange(node, node->parent)->siteIndex == site;
        }))
      return known;
  }
  auto *added = arena.create<PathRecord>(depth * sizeof(uint32_t));
  if (!added) {
    report(Obstacle::GaveUp);
    return nullptr;
  }
  added->depth = depth;
  added->kind = kind;
  const Node *node = &innermost;
  for (uint32_t &site : added->sites())
    site = std::exchange(node, node->parent)->siteIndex;
  added->nextInBucket = std::exchange(bucket, added);
  added->previous = figures.load()->latestPath;
  figures.load()->latestPath = added;
  return added;
}

bool enter(Timing &timing, pragmeter_site &function, void *frame) {
  const Caller caller = callerOf(frame, __builtin_return_address(0));
  if (caller.frame < current.frame && returnAddressAt(current.frame) == current.returnAddress)
    return false;
  if (!(figures && hot.thread && mayMeasure()) && !prepare()) [[unlikely]]
    return false;
  current.frame = caller.frame;
  current.returnAddress = returnAddressAt(caller.frame);
  timing.figures = figures;
  timing.thread = hot.thread->number;

  Node *node = findAtOnce(function, caller);
  if (node) [[likely]] {
    timing.token = startFast(*node, caller);
  } else if (node = hot.current; node->site &&
                                 (node->site->descriptor.flags & PRAGMETER_SITE_MPI) &&
                                 isCallSite(*node, function)) {
    timing.token = nullptr;
  } else {
    timing.token = function.off ? nullptr : pragmeter_start(&function, frame);
    node = timing.token && hot.current->siteIndex == indexOf(function) ? hot.current : nullptr;
  }
  timing.node = node && node->isTiming() ? node : nullptr;
  timing.start = timing.token && timing.node ? uint64_t(node->startedAt) : readClock();
  timing.gap = current.previousEnd ? timing.start - std::min(timing.start, current.previousEnd) : 0;
  return true;
}

void leave(Timing &timing, const pragmeter_site &function, MpiKind kind) {
  Node *node = timing.node;
  // A stop adds the clock to the node's ticks, so that we need not read it again.
  if (node && timing.token && node == hot.current && ownsFigures()) [[likely]] {
    const uint64_t before = node->ticks;
    if (timing.token == node && !hasNewSamples()) [[likely]]
      stopFast(*node);
    else
      pragmeter_stop(timing.token);
    timing.end = node->ticks - before;
  } else {
    timing.end = readClock();
    if (timing.token)
      pragmeter_stop(timing.token);
  }
  current.previousEnd = timing.end = std::max(timing.end, timing.start);
  current.frame = 0;
  timing.path = nullptr;
  if (!node || !hot.thread || !mayMeasure()) [[unlikely]]
    return;
  NodeLink &link = linkOf(*node);
  if (!link.path) [[unlikely]]
    link = {findOrAddPath(*node, kind), &function};
  timing.path = link.path;
}

} // namespace

void forgetCalls() { isChildOfCaller |= figures.exchange(nullptr) != nullptr; }

} // namespace pragmeter::mpi

[[gnu::nothrow]] void pragmeter_mpi_host(pragmeter::mpi::Host *host) {
  using namespace pragmeter;
  *host = {mpi::enter, mpi::leave, mpi::allocate, mpi::report,
           settings().traces ? settings().traceEvents : 0};
}
