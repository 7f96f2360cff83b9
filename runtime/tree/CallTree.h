// One thread's nodes, and the hash table that finds a child from its parent and site.
#pragma once

#include "runtime/tree/Node.h"

namespace pragmeter {

/// Fills every empty slot, so that a probe needs no test for null.
extern Node noNode;

/// Odd, so that probing visits every slot.
constexpr uint64_t probeStep(uint64_t key) { return (key * 0x9e3779b97f4a7c15) >> 40 | 1; }

inline Node *probe(Node *const *slots, uint64_t mask, uint64_t key) {
  for (uint64_t at = key;; at += probeStep(key)) {
    Node *node = slots[at & mask];
    if ((node->key & ~slowBit) == key || node == &noNode)
      return node;
  }
}

class CallTree {
public:
  CallTree();
  CallTree(const CallTree &) = delete;
  CallTree &operator=(const CallTree &) = delete;

  Node *find(const Node &parent, uint32_t siteIndex) const {
    Node *node = probe(slots, mask, (parent.salt & ~slowBelowBit) + siteIndex);
    return node == &noNode ? nullptr : node;
  }
  /// False, with an incident recorded, at a limit.
  bool hasRoomBelow(const Node &parent) const;
  /// Null, with an incident recorded, when memory has run out.
  Node *add(Node &parent, SiteRecord &site, size_t trailingBytes, Arena &arena);
  /// Counts an entry to a site that has skip(), and returns how many came before on this thread.
  uint64_t countEntry(uint32_t siteIndex);
  /// Frees what is not in the arena.
  void release();

  Node root;
  Node **slots = firstSlots;
  uint64_t mask = firstSlotCount - 1;

private:
  static constexpr size_t firstSlotCount = 64;

  bool addTally(uint32_t siteIndex, Arena &arena);
  bool makeRoom();
  void insert(Node &node);

  Node *last = &root;
  uint32_t slotsUsed = 0;
  Node **previousSlots = nullptr;
  Node *firstSlots[firstSlotCount];
};

} // namespace pragmeter
