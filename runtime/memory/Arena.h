// Small objects that live and die together.
#pragma once

#include "runtime/memory/Shared.h"

namespace pragmeter {

/// Private to the process, zeroed and already faulted in. Null if refused.
void *mapPages(size_t bytes);
void unmapPages(void *pages, size_t bytes);

class Arena {
public:
  /// Private memory is for what a forked child goes on using.
  enum class Kind : bool { Shared, Private };
  constexpr explicit Arena(Kind kind = Kind::Shared) : kind(kind) {}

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
  Kind kind;
};

} // namespace pragmeter
