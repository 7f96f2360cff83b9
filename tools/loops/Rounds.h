// Runs a loop's path a few times on unknowns. That shows how its addresses move, which results each
// instruction needs, and how addresses follow from the registers of a sample.
#pragma once

#include "profile/HotCode.h"
#include "tools/loops/Form.h"
#include "tools/loops/Function.h"

#include <array>
#include <llvm/ADT/BitVector.h>

namespace pragmeter::loops {

class Rounds {
public:
  /// The first rounds only settle the registers. Samples count as taken in the last but one.
  static constexpr unsigned count = 4, sampled = 2;

  Rounds(const Function &function, size_t loop, const Path &path);

  /// One run of an instruction. Steps are numbered in the order that they run.
  struct Step {
    Form address;
    Form compared; ///< What sets the flags, if that is a difference or a result that we follow.
    std::vector<size_t> inputs, addressInputs, factors;
    std::optional<size_t> store; ///< The one whose value it loads.
    llvm::BitVector ancestors;
  };
  const Step &step(unsigned round, size_t index) const {
    return steps[round * path.size() + index];
  }

  /// From one iteration to the next; empty if that is not always the same.
  std::optional<Form> strideOf(size_t index, Form Step::*value = &Step::address) const;
  /// Whether its result needs its own of the iteration before.
  bool recurs(size_t index) const;
  /// The moving loads that its address needs.
  std::vector<size_t> loadsBehind(size_t index) const;
  /// The instruction that last set a branch's flags.
  std::optional<size_t> conditionOf(size_t branch) const;

  /// Its value, given the registers just before an instruction of the sampled round.
  std::optional<int64_t> evaluate(const Form &form, size_t index, const Registers &registers) const;

  const Path &path;
  std::vector<Step> steps;

private:
  struct Value {
    Form form;
    bool isNarrow = false; ///< Only its low half was written.
  };
  using State = std::array<Value, sampledRegisters>;
  /// Each is 0, and has as its last unknown one that the earlier ones lack.
  using Equations = std::vector<Form>;

  Form fresh() { return Form::of(unknowns++); }
  Form unknownFor(std::vector<Form> origin);
  Form product(const Form &left, const Form &right);
  Form addressOf(const Address &address);
  Form read(const Instruction &instruction, size_t operand, const Step &step);
  std::optional<Form> resultOf(const Instruction &instruction, Step &step);
  void link(const Instruction &instruction, Step &step);
  void run(const Instruction &instruction, bool isInner);
  const Equations &equationsAt(size_t index) const;

  /// The lowest stand for the registers of a sample.
  Form::Unknown unknowns = 1 + sampledRegisters;
  std::map<std::vector<Form>, Form> byOrigin;
  State state;
  std::map<Register, size_t> writers;
  std::map<Form, std::pair<Form, size_t>> stored; ///< By address: the value, and its step.
  std::vector<State> sampledStates;
  mutable std::map<size_t, Equations> equations;
};

} // namespace pragmeter::loops
