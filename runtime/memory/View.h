// Follows the pointers in a process's shared memory, from that process or from its keeper.
#pragma once

#include "runtime/memory/Shared.h"

#include <stdexcept>
#include <string>
#include <vector>

namespace pragmeter {

/// The program has written over its figures.
struct DamagedFigures : std::runtime_error {
  DamagedFigures() : std::runtime_error("the program has overwritten its figures") {}
};

class View {
public:
  /// Of the calling process's own memory.
  View() = default;
  /// Of the part of a file that was given to shareThrough().
  View(int descriptor, uint64_t offset) : descriptor(descriptor), nextOffset(offset) {}
  ~View();
  View(const View &) = delete;
  View &operator=(const View &) = delete;

  /// Null stays null. Throws DamagedFigures unless the object and what trails it are all there.
  template <typename T> T *at(T *pointer, size_t trailingBytes = 0) const {
    if (!pointer || descriptor < 0)
      return pointer;
    return reinterpret_cast<T *>(locate(pointer, sizeof(T) + trailingBytes, alignof(T)));
  }
  std::string text(const char *pointer) const;
  /// What the process allocated first. Null if it has not yet.
  void *firstBlock() const;

  /// Calls `visit` with each element of a list.
  template <typename T, typename Link, typename Visit>
  void walk(T *first, Link link, Visit visit) const {
    uint64_t steps = 0;
    for (T *element = at(first); element; element = at(static_cast<T *>(element->*link))) {
      if (descriptor >= 0 && ++steps > mappedBytes / sizeof(T))
        throw DamagedFigures();
      visit(*element);
    }
  }

private:
  struct Mapping {
    uintptr_t address; ///< In the process.
    size_t bytes;
    char *here;
  };
  const Mapping &mappingOf(uintptr_t address) const;
  char *locate(const void *pointer, size_t bytes, size_t alignment) const;
  bool mapNextSegment() const;

  int descriptor = -1;
  // Segments are mapped as pointers lead into them.
  mutable uint64_t nextOffset = 0;
  mutable uint64_t mappedBytes = 0;
  mutable std::vector<Mapping> mappings;
};

} // namespace pragmeter
