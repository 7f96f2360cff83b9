// Memory straight from the kernel: a region may open inside the program's own allocator, or in a
// signal handler.
#pragma once

#include <cstddef>
#include <new>

namespace pragmeter {

constexpr size_t cacheLine = 64;

/// Zeroed and already faulted in, so that using it costs a region no page fault. Null if refused.
void *mapPages(size_t bytes);
void unmapPages(void *pages, size_t bytes);

class Arena {
public:
  /// Zeroed. Null when memory has run out.
  void *allocate(size_t bytes, size_t alignment = cacheLine);
  template <typename T> T *create(size_t trailingBytes = 0) {
    void *memory = allocate(sizeof(T) + trailingBytes, alignof(T));
    return memory ? new (memory) T : nullptr;
  }
  /// Null when memory has run out. A null `text` gives an empty one.
  const char *copy(const char *text);
  /// Frees everything. The arena itself may live in its own memory.
  void release();

private:
  struct Chunk {
    Chunk *previous;
    size_t bytes;
  };
  Chunk *chunk = nullptr;
  size_t used = 0;
};

} // namespace pragmeter
