#include "tools/loops/Rounds.h"

#include <cmath>
#include <llvm/ADT/Sequence.h>

namespace pragmeter::loops {
namespace {

using enum Operand::Kind;

enum Origin { Load = -1, Product = -2, Anchor = -3 };

Form::Unknown lastUnknownOf(const Form &form) {
  return form.terms.empty() ? Form::one : form.terms.rbegin()->first;
}

Form reduced(Form form, const std::vector<Form> &equations) {
  for (const Form &equation : equations) {
    const Form::Unknown unknown = lastUnknownOf(equation);
    if (const Form::Number factor = form.factorOf(unknown)) {
      form = form.plus(equation, -factor / equation.factorOf(unknown));
      form.terms.erase(unknown);
    }
  }
  return form;
}

} // namespace

Rounds::Rounds(const Function &function, size_t loop, const Path &path) : path(path) {
  for (unsigned round = 0; round < count; ++round) {
    if (round == 0 || loop == 0) { // A function's callers may pass it anything.
      for (Register reg = 0; reg < sampledRegisters; ++reg)
        state[reg] = {reg == stackPointer ? unknownFor({}) : fresh()};
      writers.clear();
      stored.clear();
    }
    for (const Instruction *instruction : path) {
      if (round == sampled)
        sampledStates.push_back(state);
      run(*instruction, function.loopOf(*instruction) != loop);
    }
  }
}

/// The same work on the same values gives the same unknown, so invariants show as such.
Form Rounds::unknownFor(std::vector<Form> origin) {
  const auto [entry, isNew] = byOrigin.try_emplace(std::move(origin));
  return isNew ? entry->second = fresh() : entry->second;
}

Form Rounds::product(const Form &left, const Form &right) {
  constexpr size_t mostTerms = 12;
  if (left.terms.size() * right.terms.size() > mostTerms)
    return unknownFor({Form::constant(Product), left, right});
  Form sum;
  for (const auto &[one, factor] : left.terms)
    for (const auto &[other, otherFactor] : right.terms) {
      const auto [low, high] = std::minmax(one, other);
      sum = sum.plus(low == Form::one
                         ? Form::of(high)
                         : unknownFor({Form::constant(Product), Form::of(low), Form::of(high)}),
                     factor * otherFactor);
    }
  return sum;
}

Form Rounds::addressOf(const Address &address) {
  Form form = Form::constant(address.displacement);
  if (address.isFixed)
    form = form.plus(unknownFor({Form::constant(Anchor)}));
  if (address.base)
    form = form.plus(state[*address.base].form);
  if (address.index)
    form = form.plus(*address.index < sampledRegisters ? state[*address.index].form : fresh(),
                     Form::Number(address.scale));
  return form;
}

Form Rounds::read(const Instruction &instruction, size_t index, const Step &step) {
  const Operand &operand = instruction.operands[index];
  if (operand.kind == Constant)
    return Form::constant(operand.constant);
  if (operand.kind == Integer)
    return operand.bits >= 32 ? state[operand.reg].form
                              : unknownFor({state[operand.reg].form, Form()});
  if (operand.kind != Memory || !instruction.address)
    return fresh();
  const auto known = stored.find(step.address);
  return known != stored.end() ? known->second.first
                               : unknownFor({Form::constant(Load), step.address});
}

/// What it leaves in its first operand, if that is a sum.
std::optional<Form> Rounds::resultOf(const Instruction &instruction, Step &step) {
  const std::string &name = instruction.mnemonic;
  const std::vector<Operand> &operands = instruction.operands;
  const auto operand = [&](size_t index) { return read(instruction, index, step); };
  if (operands.size() == 1 && (name == "inc" || name == "dec"))
    return step.compared = operand(0).plus(Form::constant(name == "inc" ? 1 : -1));
  if (operands.size() == 1 && name == "neg")
    return operand(0).times(-1);
  if (operands.size() < 2)
    return std::nullopt;
  if (name == "mov" || name == "movabs" || name == "movsxd" || name == "movsx" || name == "movzx")
    return operand(1);
  if (name == "lea" && instruction.address)
    return step.address;
  if (name == "add" || name == "sub")
    return step.compared = operand(0).plus(operand(1), name == "add" ? 1 : -1);
  if (name == "cmp")
    step.compared = operand(0).minus(operand(1));
  if (name == "test" && operand(0) == operand(1))
    step.compared = operand(0);
  if (name == "shl" && operands[1].kind == Constant)
    return operand(0).times(std::ldexp(1.0L, int(operands[1].constant & 63)));
  if (name == "imul")
    return product(operand(operands.size() - 2), operand(operands.size() - 1));
  if (name == "xor" && operand(0) == operand(1))
    return Form();
  return std::nullopt;
}

void Rounds::link(const Instruction &instruction, Step &step) {
  const auto add = [&](std::optional<Register> reg, std::vector<size_t> &inputs) {
    if (const auto writer = reg ? writers.find(*reg) : writers.end(); writer != writers.end())
      inputs.push_back(writer->second);
  };
  for (const Register reg : instruction.reads)
    add(reg, step.inputs);
  for (const Register reg : instruction.factors)
    add(reg, step.factors);
  if (instruction.address) {
    add(instruction.address->base, step.addressInputs);
    add(instruction.address->index, step.addressInputs);
  }
  if (const auto known = stored.find(step.address);
      instruction.address && instruction.loads && known != stored.end())
    step.store = known->second.second;
  step.ancestors.resize(count * path.size());
  const auto inherit = [&](size_t input) { (step.ancestors |= steps[input].ancestors).set(input); };
  std::ranges::for_each(step.inputs, inherit);
  std::ranges::for_each(step.addressInputs, inherit);
  if (step.store)
    inherit(*step.store);
}

/// An inner loop runs for who knows how long, so what it writes is unknown.
void Rounds::run(const Instruction &instruction, bool isInner) {
  Step step;
  if (instruction.address)
    step.address = addressOf(*instruction.address);
  link(instruction, step);
  const bool isFollowed = !isInner && instruction.flow != Instruction::Flow::Call;
  const std::optional<Form> result = isFollowed ? resultOf(instruction, step) : std::nullopt;
  std::vector<Form> origin = {Form::constant(int64_t(instruction.offset))};
  for (const Register reg : instruction.reads)
    origin.push_back(reg < sampledRegisters ? state[reg].form : fresh());
  if (instruction.loads)
    origin.push_back(step.store ? stored[step.address].first : step.address);
  if (instruction.address && instruction.stores)
    stored[step.address] = {result ? *result : fresh(), steps.size()};

  const Operand first = instruction.operands.empty() ? Operand() : instruction.operands[0];
  for (const Register reg : instruction.writes) {
    writers[reg] = steps.size();
    const bool isFirst = first.kind == Integer && first.reg == reg;
    if (reg >= sampledRegisters || (reg == stackPointer && !isFirst))
      continue;
    origin.push_back(Form::constant(reg));
    if (instruction.mnemonic == "cdqe")
      state[accumulator].isNarrow = false;
    else
      state[reg] = {isFirst && result && first.bits >= 32 ? *result
                    : isFollowed                          ? unknownFor(origin)
                                                          : fresh(),
                    isFirst && first.bits == 32};
  }
  steps.push_back(std::move(step));
}

std::optional<Form> Rounds::strideOf(size_t index, Form Step::*value) const {
  const auto moveInto = [&](unsigned round) {
    return (step(round, index).*value).minus(step(round - 1, index).*value);
  };
  const Form stride = moveInto(sampled);
  return stride == moveInto(sampled + 1) ? std::optional(stride) : std::nullopt;
}

bool Rounds::recurs(size_t index) const {
  return step(sampled, index).ancestors.test((sampled - 1) * path.size() + index);
}

std::vector<size_t> Rounds::loadsBehind(size_t index) const {
  llvm::BitVector needed(steps.size());
  for (const size_t input : step(sampled, index).addressInputs)
    (needed |= steps[input].ancestors).set(input);
  std::vector<size_t> loads;
  for (const size_t other : needed.set_bits())
    if (const size_t load = other % path.size();
        path[load]->accesses() && path[load]->loads && strideOf(load) != Form())
      loads.push_back(load);
  return loads;
}

std::optional<size_t> Rounds::conditionOf(size_t branch) const {
  const std::vector<size_t> &inputs = step(sampled, branch).inputs;
  return inputs.empty() ? std::nullopt : std::optional(inputs[0] % path.size());
}

const Rounds::Equations &Rounds::equationsAt(size_t index) const {
  const auto [entry, isNew] = equations.try_emplace(index);
  if (!isNew)
    return entry->second;
  // The simplest first: they are the likeliest to hold if the program came by another path.
  const State &known = sampledStates[index];
  auto order = llvm::to_vector(llvm::seq<Register>(sampledRegisters));
  std::ranges::sort(order, {}, [&](Register reg) {
    return std::tuple(known[reg].isNarrow, known[reg].form.terms.size(), reg);
  });
  for (const Register reg : order)
    if (Form equation = reduced(known[reg].form.minus(Form::of(1 + reg)), entry->second);
        lastUnknownOf(equation) > sampledRegisters)
      entry->second.push_back(std::move(equation));
  return entry->second;
}

std::optional<int64_t> Rounds::evaluate(const Form &form, size_t index,
                                        const Registers &registers) const {
  const Form solved = reduced(form, equationsAt(index));
  if (lastUnknownOf(solved) > sampledRegisters)
    return std::nullopt;
  Form::Number sum = 0;
  for (const auto &[unknown, factor] : solved.terms) {
    const uint64_t value = unknown == Form::one ? 1 : registers[unknown - 1];
    const bool isNarrow = unknown != Form::one && sampledStates[index][unknown - 1].isNarrow;
    sum += factor * Form::Number(isNarrow ? int32_t(value) : int64_t(value));
  }
  return std::fabs(sum) < 0x1p62L ? std::optional(std::llround(sum)) : std::nullopt;
}

} // namespace pragmeter::loops
