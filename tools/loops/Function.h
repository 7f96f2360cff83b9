// The blocks and loops of one function's machine code.
#pragma once

#include "tools/loops/Instruction.h"

#include <map>

namespace pragmeter::loops {

class Function {
public:
  explicit Function(std::vector<Instruction> instructions);

  struct Block {
    size_t begin, end; ///< Indices into `instructions`.
    std::vector<size_t> successors = {}, predecessors = {};
    size_t loop = 0; ///< The innermost one.
  };
  /// The first stands for the whole function.
  struct Loop {
    size_t parent = 0, header = 0;
    bool holdsLoops = false;
  };

  /// Null if none begins there.
  const Instruction *at(uint64_t offset) const;
  size_t blockOf(const Instruction &instruction) const {
    return blockIndices[indexOf(instruction)];
  }
  size_t loopOf(const Instruction &instruction) const { return blocks[blockOf(instruction)].loop; }
  bool holds(size_t loop, size_t block) const;
  /// Those that may have run just before it.
  Path before(const Instruction &instruction) const;

  /// Once round a loop, or through the function, by the blocks with the most samples. It passes
  /// once through each inner loop on its way.
  Path busiestPath(size_t loop, const std::map<size_t, size_t> &samplesByBlock) const;

  const std::vector<Instruction> instructions;
  std::vector<Block> blocks;
  std::vector<Loop> loops = {{}};

private:
  size_t indexOf(const Instruction &instruction) const {
    return &instruction - instructions.data();
  }
  void findBlocks();
  void linkBlocks();
  void findLoops(size_t parent, const std::vector<size_t> &members);

  std::vector<size_t> blockIndices;
};

} // namespace pragmeter::loops
