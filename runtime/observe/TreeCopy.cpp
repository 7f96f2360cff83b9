#include "runtime/observe/TreeCopy.h"

#include "runtime/threads/ThreadState.h"

namespace pragmeter {

int32_t PathNumbers::numberOf(Path path) {
  const auto [entry, isNew] = numbers.try_emplace({path.parent, path.site}, paths.size());
  if (isNew)
    paths.push_back(path);
  return entry->second;
}

void TreeCopy::update(const View &view, const ThreadState &thread, PathNumbers &numbers) {
  if (known.empty())
    known.push_back({&thread.tree.root, 0, noParent});
  while (const Node *node = view.at(known.back().node->next.load())) {
    const uint32_t parent = node->parent ? view.at(node->parent)->number : UINT32_MAX;
    if (node->number != known.size() || parent >= known.size())
      throw DamagedFigures();
    known.push_back({node, parent, numbers.numberOf({known[parent].path, node->siteIndex})});
  }
}

std::vector<int64_t> TreeCopy::readTicks() const {
  std::vector<int64_t> all;
  const auto now = int64_t(readClock());
  for (const Entry &entry : known) {
    const auto ticks = int64_t(entry.node->ticks);
    all.push_back(ticks < 0 ? std::max<int64_t>(ticks + now, 0) : ticks);
  }
  return all;
}

int32_t TreeCopy::pathOpenSince(uint64_t ticks) const {
  // A node comes after its parent, so the last that is open is the innermost.
  for (size_t number = known.size(); number-- > 1;)
    if (const Node &node = *known[number].node;
        node.isTiming() ? node.startedAt <= ticks
                        : node.openAs == OpenAs::Untimed && ticks == UINT64_MAX)
      return known[number].path;
  return noParent;
}

} // namespace pragmeter
