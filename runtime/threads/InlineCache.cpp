#include "runtime/threads/InlineCache.h"

#include "runtime/threads/ThreadState.h"

#include <sys/mman.h>

namespace pragmeter {
namespace {

// What <pragmeter/inline.h> takes for granted.
static_assert(offsetof(HotState, current) == 0 && offsetof(HotState, inlineCache) == 8 &&
              offsetof(HotState, ringHead) == 16 && offsetof(HotState, markedHead) == 24);
static_assert(offsetof(InlineCache, noKey) == 0 && offsetof(InlineCache, isLive) == 8 &&
              offsetof(InlineCache, lowestFrame) == 16 &&
              offsetof(InlineCache, highestFrame) == 24 && offsetof(InlineCache, distances) == 32 &&
              sizeof(InlineCache) == 32 + 4096 * 8);
static_assert(offsetof(Node, key) == 0 && offsetof(Node, salt) == 8 &&
              offsetof(Node, parent) == 16 && offsetof(Node, frame) == 24 &&
              offsetof(Node, returnAddress) == 32 && offsetof(Node, calls) == 40 &&
              offsetof(Node, iterations) == 48 && offsetof(Node, untimedLeft) == 56 &&
              offsetof(Node, openAs) == 62 && offsetof(Node, siteIndex) == 144 &&
              offsetof(Node, recursiveCalls) == 160);
static_assert(int(OpenAs::Call) == 0 && int(OpenAs::Untimed) == 1 && mostInShortCall == 16384);

[[gnu::noinline]] void create(ThreadState &thread) {
  const OverheadGuard guard;
  if (thread.inlineCache) // A signal handler has come first.
    return;
  thread.inlineCache = &emptyCache;
  auto *cache = static_cast<InlineCache *>(mapPages(sizeof(InlineCache)));
  if (!cache || madvise(cache, sizeof *cache, MADV_WIPEONFORK) != 0)
    return unmapPages(cache, sizeof *cache);
  cache->isLive = true;
  thread.inlineCache = cache;
}

/// Null if the thread can have none.
InlineCache *show() {
  ThreadState *thread = hot.thread;
  if (!thread) // After a fork from a signal handler.
    return nullptr;
  if (!thread->inlineCache) [[unlikely]]
    create(*thread);
  hot.inlineCache = thread->inlineCache;
  return thread->inlineCache->isLive ? thread->inlineCache : nullptr;
}

} // namespace

constinit InlineCache emptyCache = {};

void cacheInline(const Node &node, uint64_t slot) noexcept {
  if (InlineCache *cache = show())
    cache->distances[slot % std::size(cache->distances)] =
        reinterpret_cast<uintptr_t>(&node) - reinterpret_cast<uintptr_t>(cache);
}

void allowInlineRecursion() noexcept {
  if (InlineCache *cache = show()) {
    const auto [low, high] = hot.thread->stack.knownPart();
    cache->lowestFrame = low;
    inThisOrder();
    cache->highestFrame = high - 1;
  }
}

void releaseInlineCache(ThreadState &thread) {
  if (InlineCache *cache = std::exchange(thread.inlineCache, nullptr); cache != &emptyCache)
    unmapPages(cache, sizeof *cache);
}

} // namespace pragmeter
