// Tells regions that longjmp abandoned from those that enclose a new one.
#pragma once

#include "runtime/tree/CallTree.h"

#include <algorithm>
#include <pragmeter/abi.h>
#include <pthread.h>
#include <utility>

namespace pragmeter {

/// Stands in for the frame of a caller that gives none.
extern const uintptr_t unknownFrame;

/// Where a start call came from.
struct Caller {
  uintptr_t frame; ///< Where the calling function's return address is stored.
  uintptr_t callAddress;
};

/// Reads another function's frame on purpose.
__attribute__((no_sanitize("address", "thread"))) inline uintptr_t
returnAddressAt(uintptr_t frame) {
  return *reinterpret_cast<const uintptr_t *>(frame);
}

/// The fast path's test. Stacks grow downwards, and inlined functions share their caller's frame.
inline bool plainlyEncloses(const Node &open, uintptr_t frame) {
  return frame < open.frame ||
         (frame == open.frame && returnAddressAt(frame) == open.returnAddress);
}

/// For a region that no call on this thread has opened.
constexpr Caller noCaller{outermostFrame, 0};

[[gnu::always_inline]] inline void rememberCaller(Node &node, Caller caller) {
  node.frame = caller.frame;
  node.returnAddress = caller.callAddress ? returnAddressAt(caller.frame) : 0;
  node.callAddress = caller.callAddress;
}

/// The thread's own stack. Frames elsewhere belong to fibers or signal handlers.
class Stack {
public:
  /// Learns the bounds if that is free. Otherwise it waits for a suspicion, since it allocates.
  void locateIfMainThread();
  /// The outermost of the open regions that cannot enclose a start from `caller`, or null.
  const Node *findAbandoned(const CallTree &tree, const Node &current, const pragmeter_site &site,
                            Caller caller);

  /// Whether the call that opened the region is known not to have been abandoned. `frame` is the
  /// present one.
  [[gnu::always_inline]] bool stillHolds(const Node &open, uintptr_t frame) const {
    if (const auto [from, to] = knownPart(); std::min(frame, open.frame) >= from && open.frame < to)
        [[likely]]
      return returnAddressAt(open.frame) == open.returnAddress;
    return open.frame == reinterpret_cast<uintptr_t>(&unknownFrame);
  }

  /// Between a frame in this range and its end, all can be read. Until the bounds are known, it is
  /// what lies shortly below the thread's descriptor, which glibc puts at the top of its stack.
  std::pair<uintptr_t, uintptr_t> knownPart() const {
    constexpr uintptr_t near = 256 << 10;
    return high ? std::pair(low, high) : std::pair(descriptor - near, descriptor);
  }

  /// Whether the region was opened on a fiber's stack.
  bool isOnFiber(const Node &open);

  static constexpr uintptr_t liveMark = 0x70726167'6d657465;
  /// Whether `outer`, a variable that holds liveMark, belongs to a caller of the function that has
  /// `inner`, or to one that a signal handler has interrupted.
  bool isAbove(const uintptr_t *outer, const uintptr_t *inner) const;

private:
  bool holds(uintptr_t frame) const { return frame >= low && frame < high; }
  bool frameIsGone(const Node &open, uintptr_t frame);
  void locate();

  bool located = false;
  uintptr_t low = 0, high = 0;
  uintptr_t descriptor = pthread_self();
};

} // namespace pragmeter
