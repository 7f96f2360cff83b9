// Finds the cycles of a directed graph, by Tarjan's method. It looks at each edge once, and only at
// the part of the graph that it is asked about.
#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <vector>

namespace pragmeter {

template <class Node> class Cycles {
public:
  using Successors = std::function<std::vector<Node>(const Node &)>;

  explicit Cycles(Successors successors) : successors(std::move(successors)) {}

  /// Whether the two are one node, or each leads to the other.
  bool join(const Node &one, const Node &other) { return componentOf(one) == componentOf(other); }

private:
  /// Nodes are numbered as they are met.
  struct Mark {
    size_t lowest = 0;     ///< Of the nodes that are known to share a cycle with this one.
    bool isClosed = false; ///< All of those are known.
  };
  struct Visit {
    Mark *mark;
    size_t number;
    std::vector<Node> pending;
  };

  /// Keeps its own stack, since a path may be as long as the graph is large.
  size_t componentOf(const Node &root) {
    std::vector<Visit> path;
    std::vector<Mark *> open;
    const auto enter = [&](const Node &node) {
      const size_t number = marks.size();
      open.push_back(&marks.emplace(node, Mark{number}).first->second);
      path.push_back({open.back(), number, successors(node)});
    };
    if (!marks.contains(root))
      enter(root);
    while (!path.empty()) {
      Visit &visit = path.back();
      if (visit.pending.empty()) {
        for (; visit.mark->lowest == visit.number && !visit.mark->isClosed; open.pop_back())
          *open.back() = {visit.number, true};
        path.pop_back();
      } else if (const auto next = marks.find(visit.pending.back()); next == marks.end()) {
        enter(visit.pending.back());
      } else {
        if (!next->second.isClosed)
          visit.mark->lowest = std::min(visit.mark->lowest, next->second.lowest);
        visit.pending.pop_back();
      }
    }
    return marks.at(root).lowest;
  }

  Successors successors;
  std::map<Node, Mark> marks;
};

} // namespace pragmeter
