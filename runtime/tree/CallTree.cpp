#include "runtime/tree/CallTree.h"

#include "runtime/process/Incidents.h"
#include "runtime/process/Limits.h"
#include "runtime/tree/Sites.h"

#include <algorithm>
#include <utility>

namespace pragmeter {
namespace {

constinit std::atomic<uint32_t> nodesCreated = 0;

/// The upper half is unique and never 0; the lower spreads children over the table.
constexpr uint64_t saltFor(uint64_t number) {
  return (number + 1) << 32 | (number * 0x9e3779b97f4a7c15) >> 34;
}

size_t slotBytes(uint64_t count) { return count * sizeof(void *); }

} // namespace

constinit Node noNode;

CallTree::CallTree() {
  root.salt = saltFor(0);
  std::ranges::fill(firstSlots, &noNode);
}

bool CallTree::hasRoomBelow(const Node &parent) const {
  if (parent.depth < deepestNesting && last->number < mostPathsPerThread)
    return true;
  record(parent.depth < deepestNesting ? Incident::TooManyPaths : Incident::TooDeep);
  return false;
}

Node *CallTree::add(Node &parent, SiteRecord &site, size_t trailingBytes, Arena &arena) {
  const pragmeter_site &descriptor = site.descriptor;
  const bool ready = (!descriptor.skip || addTally(descriptor.index, arena)) && makeRoom();
  Node *node = ready ? arena.create<Node>(trailingBytes) : nullptr;
  if (!node) {
    record(Incident::OutOfMemory);
    return nullptr;
  }
  // The slow path clears the bit once it sees that the fast path can serve the node.
  node->key = ((parent.salt & ~slowBelowBit) + descriptor.index) | slowBit;
  node->number = last->number + 1;
  node->salt = saltFor(node->number);
  node->parent = &parent;
  node->depth = parent.depth + 1;
  node->site = &site;
  node->siteIndex = descriptor.index;
  node->order = nodesCreated++;
  insert(*node);
  last->next.store(node, std::memory_order_release);
  return last = node;
}

// A site's tally is a node outside the tree, whose key is the site's index alone.
bool CallTree::addTally(uint32_t siteIndex, Arena &arena) {
  if (probe(siteIndex) != &noNode)
    return true;
  Node *tally = makeRoom() ? arena.create<Node>() : nullptr;
  if (tally) {
    tally->key = siteIndex | slowBit;
    insert(*tally);
  }
  return tally;
}

uint64_t CallTree::countEntry(uint32_t siteIndex) {
  Node *tally = probe(siteIndex);
  return tally == &noNode ? UINT64_MAX : tally->calls.fetchAndBump();
}

void CallTree::insert(Node &node) {
  const uint64_t key = node.key & ~slowBit;
  uint64_t at = key;
  while (slots[at & mask] != &noNode)
    at += probeStep(key);
  slots[at & mask] = &node;
  ++slotsUsed;
}

bool CallTree::makeRoom() {
  const uint64_t count = mask + 1;
  if (slotsUsed < count / 2)
    return true;
  auto **grown = static_cast<Node **>(mapPages(slotBytes(2 * count)));
  if (!grown)
    return false;
  std::fill_n(grown, 2 * count, &noNode);
  Node **old = slots;
  slots = grown;
  mask = 2 * count - 1;
  slotsUsed = 0;
  for (uint64_t at = 0; at < count; ++at)
    if (old[at] != &noNode)
      insert(*old[at]);
  tables[std::countr_zero(count / firstSlotCount)] = grown;
  return true;
}

void CallTree::release() {
  for (size_t table = 0; table < std::size(tables); ++table)
    unmapPages(static_cast<void *>(std::exchange(tables[table], nullptr)),
               slotBytes(2 * firstSlotCount << table));
}

} // namespace pragmeter
