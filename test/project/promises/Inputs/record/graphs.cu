// A graph with a while node, and no page faults counted.
#include <Control.h>

int main() {
  cudaGraph_t graph;
  cudaGraphExec_t executable;
  cudaGraphCreate(&graph, 0);
  doubleAddWhileNode(graph, "body", 10);
  cudaGraphInstantiate(&executable, graph, 0);
#pragma meter region("solve")
  {
    cudaGraphLaunch(executable, nullptr);
    cudaDeviceSynchronize();
  }
}
