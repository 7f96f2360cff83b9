// One thread's nodes, and the hash table that finds a child from its parent and site.
#pragma once

#include "runtime/tree/Node.h"

namespace pragmeter {

/// Fills every empty slot, so that a probe needs no test for null.
extern Node noNode;

/// Odd, so that probing visits every slot.
constexpr uint64_t probeStep(uint64_t key) { return (key * 0x9e3779b97f4a7c15) >> 40 | 1; }

class CallTree {
public:
  CallTree();
  CallTree(const CallTree &) = delete;
  CallTree &operator=(const CallTree &) = delete;

  Node *find(const Node &parent, uint32_t siteIndex) const {
    Node *node = probe((parent.salt & ~slowBelowBit) + siteIndex);
    return node == &noNode ? nullptr : node;
  }
  /// False, with an incident recorded, at a limit.
  bool hasRoomBelow(const Node &parent) const;
  /// Null, with an incident recorded, when memory has run out.
  Node *add(Node &parent, SiteRecord &site, size_t trailingBytes, Arena &arena);
  /// Counts an entry to a site that has skip(), and returns how many came before on this thread.
  uint64_t countEntry(uint32_t siteIndex);
  /// Frees what is not in the arena. Nothing can be found or added afterwards.
  void release();
  uint32_t nodeCount() const { return last->number; }

  Node root;
  Node **slots = firstSlots;
  uint64_t mask = firstSlotCount - 1;

private:
  static constexpr size_t firstSlotCount = 64;

  Node *probe(uint64_t key) const {
    // A signal handler may replace the table with a larger one, and then this only misses.
    const uint64_t within = mask;
    inThisOrder();
    for (uint64_t at = key;; at += probeStep(key)) {
      Node *node = slots[at & within];
      if ((node->key & ~slowBit) == key || node == &noNode || within != mask)
        return (node->key & ~slowBit) == key ? node : &noNode;
    }
  }
  bool addTally(uint32_t siteIndex, Arena &arena);
  bool makeRoom();
  void insert(Node &node);

  Node *last = &root;
  uint32_t slotsUsed = 0;
  /// Outgrown ones stay, since a signal handler may have interrupted a probe of any of them.
  Node **tables[20] = {};
  Node *firstSlots[firstSlotCount];
};

} // namespace pragmeter
