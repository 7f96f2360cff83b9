// The double of libcuda: looking into graphs, and their while nodes.
#include "test/doubles/cuda/Control.h"
#include "test/doubles/cuda/Driver.h"

using namespace cudadouble;

CUresult cuGraphGetNodes(CUgraph graph, CUgraphNode *nodes, size_t *count) {
  DRIVER_CALL(cuGraphGetNodes);
  return attempt(call, nodes && !*count ? CUDA_ERROR_INVALID_VALUE : state(), [&] {
    for (size_t index = 0; nodes && index < *count; ++index)
      nodes[index] = reinterpret_cast<CUgraphNode>(&graph->nodes.at(index));
    *count = graph->nodes.size();
  });
}

CUresult cuGraphNodeGetType(CUgraphNode node, CUgraphNodeType *type) {
  DRIVER_CALL(cuGraphNodeGetType);
  const Work &work = *reinterpret_cast<const Work *>(node);
  return attempt(call, state(), [&] {
    *type = work.inWhileNode            ? CU_GRAPH_NODE_TYPE_CONDITIONAL
            : work.kind == Work::Kernel ? CU_GRAPH_NODE_TYPE_KERNEL
            : work.kind == Work::Memset ? CU_GRAPH_NODE_TYPE_MEMSET
                                        : CU_GRAPH_NODE_TYPE_MEMCPY;
  });
}

CUresult cuGraphExecDestroy(CUgraphExec graph) {
  const cuGraphExecDestroy_params parameters{graph};
  DRIVER_CALL(cuGraphExecDestroy, &parameters);
  return attempt(call, state(), [&] { delete graph; });
}

void doubleAddWhileNode(CUgraph graph, const char *kernelName, int iterations) {
  Work body = kernel(new CUfunc_st{kernelName}, {}, {}, 0);
  body.inWhileNode = true;
  for (int iteration = 0; iteration < iterations; ++iteration) {
    body.hidden = iteration > 0;
    graph->nodes.push_back(body);
  }
}
