// The keeper's knowledge of a thread's call tree, which outlasts the tree.
#pragma once

#include "profile/Profile.h"
#include "runtime/memory/View.h"

#include <map>

namespace pragmeter {

struct Node;
struct ThreadState;

/// Numbers the call paths of all threads of a process. Their sites are given by SiteRecord's index.
class PathNumbers {
public:
  int32_t numberOf(Path path);
  std::vector<Path> paths;

private:
  std::map<std::pair<int32_t, uint32_t>, int32_t> numbers;
};

class TreeCopy {
public:
  struct Entry {
    const Node *node; ///< Valid for as long as the thread's state is on the board.
    uint32_t parent;
    int32_t path;
  };

  /// Adds the nodes that are new. Throws DamagedFigures.
  void update(const View &view, const ThreadState &thread, PathNumbers &numbers);
  /// By the node's number. The root's path is noParent.
  const std::vector<Entry> &entries() const { return known; }

  /// For each node so far, with nested ones and with its open call.
  std::vector<int64_t> readTicks() const;
  /// The innermost region whose open call began by then, or else noParent.
  int32_t pathOpenSince(uint64_t ticks) const;

private:
  std::vector<Entry> known;
};

} // namespace pragmeter
