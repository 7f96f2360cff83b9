#include "runtime/device/cuda/Graphs.h"

#include "runtime/system/Mutex.h"

#include <algorithm>
#include <unordered_set>
#include <vector>

namespace pragmeter::cupti {
namespace {

constinit Mutex graphsMutex;
constinit std::unordered_set<CUgraphExec> *plainGraphs = nullptr;

/// CUDA allows no conditional node in a child graph, so those need no look.
bool lacksConditionalNodes(CUgraph graph) {
  size_t count = 0;
  if (library.cuGraphGetNodes(graph, nullptr, &count) != CUDA_SUCCESS)
    return false;
  std::vector<CUgraphNode> nodes(count);
  if (count && library.cuGraphGetNodes(graph, nodes.data(), &count) != CUDA_SUCCESS)
    return false;
  return std::ranges::all_of(nodes, [](CUgraphNode node) {
    CUgraphNodeType type{};
    return library.cuGraphNodeGetType(node, &type) == CUDA_SUCCESS &&
           type != CU_GRAPH_NODE_TYPE_CONDITIONAL;
  });
}

} // namespace

void inspectGraph(CUgraphExec executable, CUgraph graph) {
  forgetGraph(executable); // A handle can come back after its context has gone.
  if (!lacksConditionalNodes(graph))
    return;
  const std::scoped_lock lock(graphsMutex);
  if (!plainGraphs)
    plainGraphs = new std::unordered_set<CUgraphExec>;
  plainGraphs->insert(executable);
}

void forgetGraph(CUgraphExec executable) {
  const std::scoped_lock lock(graphsMutex);
  if (plainGraphs)
    plainGraphs->erase(executable);
}

bool isTracedInFull(CUgraphExec executable) {
  const std::scoped_lock lock(graphsMutex);
  return plainGraphs && plainGraphs->contains(executable);
}

} // namespace pragmeter::cupti
