#include "runtime/threads/Stack.h"

#include "runtime/system/OwnStack.h"
#include "runtime/system/SystemCalls.h"
#include "runtime/threads/ThreadState.h"
#include "runtime/tree/Sites.h"

#include <algorithm>
#include <sys/resource.h>
#include <unistd.h>

extern "C" void *__libc_stack_end;

namespace pragmeter {

const uintptr_t unknownFrame = 0;

namespace {

bool hasFrame(const Node &open) {
  return open.frame != outermostFrame && open.frame != reinterpret_cast<uintptr_t>(&unknownFrame);
}

} // namespace

void Stack::locateIfMainThread() {
  rlimit limit{};
  if (kernelThreadId() != getpid() || getrlimit(RLIMIT_STACK, &limit) != 0)
    return;
  constexpr uintptr_t largest = uintptr_t{64} << 30;
  high = reinterpret_cast<uintptr_t>(__libc_stack_end);
  low = high - std::min<uintptr_t>({limit.rlim_cur, largest, high});
  // The only thread of a forked child may run on what was another thread's stack.
  located = holds(reinterpret_cast<uintptr_t>(__builtin_frame_address(0)));
  if (!located)
    low = high = 0;
}

void Stack::locate() {
  // Asking allocates.
  if (located || hot.blocksSignals || isInSignalHandler())
    return;
  const OverheadGuard guard;
  located = true;
  onOwnStack([this] {
    pthread_attr_t attributes;
    if (pthread_getattr_np(pthread_self(), &attributes) != 0)
      return;
    void *start = nullptr;
    size_t size = 0;
    pthread_attr_getstack(&attributes, &start, &size);
    pthread_attr_destroy(&attributes);
    low = reinterpret_cast<uintptr_t>(start);
    high = low + size;
  });
}

bool Stack::isOnFiber(const Node &open) {
  if (!hasFrame(open) || holds(open.frame))
    return false;
  locate();
  return high && !holds(open.frame) && !SignalStack().holds(open.frame);
}

bool Stack::isAbove(const uintptr_t *outer, const uintptr_t *inner) const {
  const auto address = reinterpret_cast<uintptr_t>(outer);
  if (holds(address) && returnAddressAt(address) != liveMark)
    return false;
  const SignalStack alternate;
  return alternate.holds(address) == alternate.isInUse() ? address > uintptr_t(inner)
                                                         : alternate.isInUse();
}

bool Stack::frameIsGone(const Node &open, uintptr_t frame) {
  // A fiber's stack may be an array in a frame of its host.
  if (!hasFrame(open) || open.depth < hot.hostLevels)
    return false;
  if (frame <= open.frame) {
    // A fiber's stack may have been freed, so read only what is known to be there.
    constexpr uintptr_t nearby = 4096;
    const bool readable = holds(open.frame) || (!located && open.frame - frame < nearby);
    if (!readable || returnAddressAt(open.frame) == open.returnAddress)
      return false;
  }
  locate();
  // A signal stack may be an array on the thread's own. A region that is open on another stack has
  // been left by a jump or a switch.
  return holds(frame) && (frame <= open.frame || !SignalStack().isInUse());
}

const Node *Stack::findAbandoned(const CallTree &tree, const Node &current,
                                 const pragmeter_site &site, Caller caller) {
  if (caller.frame == reinterpret_cast<uintptr_t>(&unknownFrame))
    return nullptr;
  uint32_t inThisFrame = 0;
  if (site.flags & PRAGMETER_SITE_AFTER_SETJMP)
    for (const Node *open = &current; open->parent; open = open->parent)
      inThisFrame += open->frame == caller.frame;

  const Node *outermost = nullptr;
  for (const Node *open = &current; open->parent; open = open->parent) {
    if (frameIsGone(*open, caller.frame)) {
      outermost = open;
    } else if (open->frame == caller.frame) {
      // The same instruction in the same frame always has the same regions around it. If it once
      // opened this region or a sibling of it, then this region is not one of them.
      const Node *earlier = tree.find(*open->parent, indexOf(site));
      const bool cameFromHere =
          earlier && earlier->frame == caller.frame && earlier->callAddress == caller.callAddress;
      if (cameFromHere || inThisFrame > site.depth)
        outermost = open;
      inThisFrame -= inThisFrame > 0;
    }
  }
  return outermost;
}

} // namespace pragmeter
