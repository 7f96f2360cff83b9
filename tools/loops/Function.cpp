#include "tools/loops/Function.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/ADT/SCCIterator.h>
#include <numeric>
#include <set>

namespace pragmeter::loops {
namespace {

struct Node {
  size_t block = 0;
  std::vector<Node *> successors;
};

/// Some of a function's blocks, without the edges into one of them.
std::map<size_t, Node> graphOf(const Function &function, const std::vector<size_t> &members,
                               std::optional<size_t> header) {
  std::map<size_t, Node> nodes;
  for (const size_t block : members)
    nodes[block].block = block;
  for (auto &[block, node] : nodes)
    for (const size_t next : function.blocks[block].successors)
      if (next != header && nodes.contains(next))
        node.successors.push_back(&nodes[next]);
  return nodes;
}

} // namespace
} // namespace pragmeter::loops

template <> struct llvm::GraphTraits<pragmeter::loops::Node *> {
  using NodeRef = pragmeter::loops::Node *;
  using ChildIteratorType = std::vector<NodeRef>::iterator;
  static NodeRef getEntryNode(NodeRef node) { return node; }
  static ChildIteratorType child_begin(NodeRef node) { return node->successors.begin(); }
  static ChildIteratorType child_end(NodeRef node) { return node->successors.end(); }
};

namespace pragmeter::loops {

using enum Instruction::Flow;

Function::Function(std::vector<Instruction> all) : instructions(std::move(all)) {
  if (instructions.empty())
    return;
  findBlocks();
  linkBlocks();
  std::vector<size_t> members(blocks.size());
  std::iota(members.begin(), members.end(), 0);
  findLoops(0, members);
}

const Instruction *Function::at(uint64_t offset) const {
  const auto found = std::ranges::lower_bound(instructions, offset, {}, &Instruction::offset);
  return found != instructions.end() && found->offset == offset ? &*found : nullptr;
}

void Function::findBlocks() {
  std::set<size_t> leaders = {0, instructions.size()};
  for (const Instruction &instruction : instructions) {
    if (instruction.flow != Next && instruction.flow != Call)
      leaders.insert(indexOf(instruction) + 1);
    if (const Instruction *target = at(instruction.target))
      leaders.insert(indexOf(*target));
  }
  for (auto leader = leaders.begin(); *leader != instructions.size();) {
    const size_t begin = *leader++;
    blockIndices.resize(*leader, blocks.size());
    blocks.push_back({begin, *leader});
  }
}

void Function::linkBlocks() {
  const auto link = [&](size_t from, size_t to) {
    blocks[from].successors.push_back(to);
    blocks[to].predecessors.push_back(from);
  };
  std::vector<size_t> switches;
  for (size_t block = 0; block < blocks.size(); ++block) {
    const Instruction &last = instructions[blocks[block].end - 1];
    // Padding that nothing reaches would look like a way into a loop.
    const bool isPadding = block && blocks[block].predecessors.empty() &&
                           (last.mnemonic == "nop" || last.mnemonic == "int3") &&
                           instructions[blocks[block].begin].mnemonic == last.mnemonic;
    if (const Instruction *target = at(last.target))
      link(block, blockOf(*target));
    if (last.flow == IndirectJump)
      switches.push_back(block);
    else if (last.flow != Jump && last.flow != Return && block + 1 < blocks.size() && !isPadding)
      link(block, block + 1);
  }
  // A table's targets are the blocks that nothing else leads to.
  for (size_t block = 1; block < blocks.size(); ++block)
    if (blocks[block].predecessors.empty() && !blocks[block].successors.empty())
      for (const size_t from : switches)
        link(from, block);
}

/// A loop is a strongly connected part; those inside it remain when its back edges are cut.
void Function::findLoops(size_t parent, const std::vector<size_t> &members) {
  std::map<size_t, Node> nodes =
      graphOf(*this, members, parent ? std::optional(loops[parent].header) : std::nullopt);
  for (auto part = llvm::scc_begin(&nodes[loops[parent].header]); !part.isAtEnd(); ++part) {
    if (!part.hasCycle())
      continue;
    std::vector<size_t> inner;
    for (const Node *node : *part)
      blocks[inner.emplace_back(node->block)].loop = loops.size();
    loops[parent].holdsLoops = true;
    loops.push_back({parent, inner.back()}); // The search came in by that one.
    findLoops(loops.size() - 1, inner);
  }
}

bool Function::holds(size_t loop, size_t block) const {
  size_t inner = blocks[block].loop;
  while (inner > loop)
    inner = loops[inner].parent;
  return inner == loop;
}

Path Function::before(const Instruction &instruction) const {
  const Block &block = blocks[blockOf(instruction)];
  if (indexOf(instruction) != block.begin)
    return {&instruction - 1};
  Path last;
  for (const size_t from : block.predecessors)
    last.push_back(&instructions[blocks[from].end - 1]);
  return last;
}

Path Function::busiestPath(size_t loop, const std::map<size_t, size_t> &samplesByBlock) const {
  std::vector<size_t> members;
  for (size_t block = 0; block < blocks.size(); ++block)
    if (holds(loop, block))
      members.push_back(block);
  const size_t header = loops[loop].header;
  std::map<size_t, Node> nodes = graphOf(*this, members, header);
  struct Rest {
    double weight;
    std::optional<size_t> next;
  };
  // The best way on from each block. One that comes later in this order lies behind a back edge.
  std::map<size_t, Rest> rests;
  for (const Node *node : llvm::post_order(&nodes[header])) {
    const Block &block = blocks[node->block];
    std::optional<Rest> best;
    if (!loop || llvm::is_contained(block.successors, header))
      best = {0, std::nullopt};
    for (const Node *next : node->successors)
      if (const auto rest = rests.find(next->block);
          rest != rests.end() && (!best || rest->second.weight > best->weight))
        best = {rest->second.weight, next->block};
    // An inner loop may be left from a block that its back edge comes after.
    for (size_t inner = block.loop; !best && inner > loop; inner = loops[inner].parent)
      for (const auto &[other, rest] : rests)
        if (!holds(inner, other) && llvm::any_of(blocks[other].predecessors,
                                                 [&](size_t from) { return holds(inner, from); }))
          best = {rest.weight, other};
    if (!best)
      continue;
    const auto samples = samplesByBlock.find(node->block);
    constexpr double unsampledInstruction = -0.001;
    best->weight += samples != samplesByBlock.end()
                        ? double(samples->second)
                        : unsampledInstruction * double(block.end - block.begin);
    rests[node->block] = *best;
  }
  Path path;
  for (std::optional<size_t> block = header; block && rests.contains(*block);
       block = rests[*block].next)
    for (size_t index = blocks[*block].begin; index < blocks[*block].end; ++index)
      path.push_back(&instructions[index]);
  return path;
}

} // namespace pragmeter::loops
