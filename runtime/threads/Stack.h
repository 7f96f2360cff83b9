// Tells regions that longjmp abandoned from those that enclose a new one.
#pragma once

#include "runtime/tree/CallTree.h"

#include <pragmeter/abi.h>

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

  /// Whether the call that opened the region is known not to have been abandoned.
  bool stillHolds(const Node &open) const {
    return open.frame == reinterpret_cast<uintptr_t>(&unknownFrame) ||
           (holds(open.frame) && returnAddressAt(open.frame) == open.returnAddress);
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
};

} // namespace pragmeter
