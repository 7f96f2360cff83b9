// Where the instructions of <pragmeter/inline.h> find the nodes of a thread's sampled regions.
#pragma once

#include "runtime/tree/Node.h"

namespace pragmeter {

struct ThreadState;

/// Direct-mapped. All zeros is an empty cache, since each slot then leads to `noKey`.
/// The kernel makes it so in a forked child.
struct InlineCache {
  uint64_t noKey;
  bool isLive;
  uintptr_t lowestFrame, highestFrame; ///< Of those that may be read.
  uintptr_t distances[4096];           ///< From the cache to a node.
};

/// Stands in for a thread's own whenever its regions need more than counting.
extern InlineCache emptyCache;

/// These are for a thread on the fast path, and end the effect of hideInlineCache(). Any `slot` is
/// safe.
void cacheInline(const Node &node, uint64_t slot) noexcept;
void allowInlineRecursion() noexcept;

void releaseInlineCache(ThreadState &thread);

} // namespace pragmeter
