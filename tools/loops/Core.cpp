#include "tools/loops/Core.h"

#include <llvm/MCA/Context.h>
#include <llvm/MCA/CustomBehaviour.h>
#include <llvm/MCA/HWEventListener.h>
#include <llvm/MCA/InstrBuilder.h>
#include <llvm/MCA/Pipeline.h>
#include <llvm/MCA/SourceMgr.h>

namespace pragmeter::loops {
namespace {

namespace mca = llvm::mca;
using enum Instruction::Unit;
using Sequence = std::vector<std::unique_ptr<mca::Instruction>>;

/// When each iteration's last instruction retired.
class Laps : public mca::HWEventListener {
public:
  explicit Laps(size_t length) : length(length) {}
  void onCycleEnd() override { ++cycle; }
  void onEvent(const mca::HWInstructionEvent &event) override {
    if (event.Type == mca::HWInstructionEvent::Retired &&
        (event.IR.getSourceIndex() + 1) % length == 0)
      ends.push_back(cycle);
  }
  using HWEventListener::onEvent;

  std::vector<unsigned> ends;

private:
  const size_t length;
  unsigned cycle = 0;
};

/// Cycles for an iteration, once the pipeline is full. 0 if the model cannot tell.
double simulate(const Processor &processor, const Sequence &sequence) {
  constexpr size_t enoughInstructions = 2000, fewestIterations = 4;
  if (sequence.empty())
    return 0;
  const size_t iterations = std::max(enoughInstructions / sequence.size(), fewestIterations);
  mca::CircularSourceMgr source(sequence, iterations);
  mca::CustomBehaviour behaviour(*processor.model, source, *processor.opcodes);
  mca::Context context(*processor.registers, *processor.model);
  const auto pipeline =
      context.createDefaultPipeline({0, 0, 0, 0, 0, 0, /*NoAlias=*/true}, source, behaviour);
  Laps laps(sequence.size());
  pipeline->addEventListener(&laps);
  if (!llvm::expectedToOptional(pipeline->run()) || laps.ends.size() != iterations)
    return 0;
  const size_t first = iterations / 4, last = iterations - 1 - iterations / 4;
  return double(laps.ends[last] - laps.ends[first]) / double(last - first);
}

/// Each resource's cycles go to the part of the core whose instructions use it most.
void measureResources(const Processor &processor, const Path &instructions,
                      const Sequence &sequence, HotLoop &loop) {
  const llvm::MCSchedModel &model = processor.model->getSchedModel();
  struct Use {
    double all = 0, accesses = 0, arithmetic = 0, divisions = 0;
  };
  std::vector<Use> uses(model.getNumProcResourceKinds());
  double microOperations = 0;
  for (const auto &[instruction, simulated] : llvm::zip(instructions, sequence)) {
    const mca::InstrDesc &description = simulated->getDesc();
    // A compare and its branch are one.
    microOperations += instruction->flow == Instruction::Flow::Branch ? 0 : description.NumMicroOps;
    const llvm::MCSchedClassDesc *kind = model.getSchedClassDesc(description.SchedClassID);
    for (const llvm::MCWriteProcResEntry &entry :
         llvm::make_range(processor.model->getWriteProcResBegin(kind),
                          processor.model->getWriteProcResEnd(kind))) {
      const double cycles =
          double(entry.ReleaseAtCycle) / model.getProcResource(entry.ProcResourceIdx)->NumUnits;
      Use &use = uses[entry.ProcResourceIdx];
      use.all += cycles;
      use.accesses += instruction->loads || instruction->stores ? cycles : 0;
      use.arithmetic += instruction->unit == Arithmetic ? cycles : 0;
      use.divisions += instruction->unit == Divider ? cycles : 0;
    }
  }
  for (size_t index = 1; index < uses.size(); ++index) {
    const Use &use = uses[index];
    // Where all arithmetic has an operand in memory, only the name tells its unit from the loads'.
    const llvm::StringRef name = model.getProcResource(index)->Name;
    const bool isForAccesses = use.accesses == use.all &&
                               (use.arithmetic + use.divisions < use.all ||
                                llvm::any_of(
                                    std::array{"Load", "Ld", "LSU", "AGU", "Port23", "Port02_03"},
                                    [&](const char *part) { return name.contains(part); }));
    double &part = use.divisions > use.all / 2 && use.divisions >= 2 * (loop.divisions + loop.roots)
                       ? loop.dividerCycles
                   : isForAccesses                                 ? loop.accessCycles
                   : use.arithmetic + use.divisions >= use.all / 2 ? loop.arithmeticCycles
                                                                   : loop.otherCycles;
    part = std::max(part, use.all);
  }
  loop.otherCycles = std::max(loop.otherCycles, microOperations / model.IssueWidth);
}

struct Latency {
  double whole = 0;
  double onRegisters = 0; ///< Those are needed only once an operand from memory has come.
};

Latency latencyOf(const Processor &processor, const Instruction &instruction,
                  const mca::Instruction &simulated) {
  if (!instruction.loads && (simulated.isOptimizableMove() || instruction.stores))
    return {};
  const mca::InstrDesc &description = simulated.getDesc();
  const double whole = description.MaxLatency;
  double onRegisters = instruction.loads ? instruction.stores : whole;
  for (const llvm::MCReadAdvanceEntry &entry : processor.model->getReadAdvanceEntries(
           *processor.model->getSchedModel().getSchedClassDesc(description.SchedClassID)))
    if (instruction.loads && !instruction.stores)
      onRegisters = std::max(whole - entry.Cycles, 1.0);
  return {whole, onRegisters};
}

/// LLVM's simulation knows nothing of a result that comes back through memory.
void measureChain(const Rounds &rounds, const std::vector<Latency> &latencies, HotLoop &loop) {
  constexpr double forwarding = 5;
  const size_t length = rounds.path.size();
  std::vector<double> ready;
  for (const Rounds::Step &step : rounds.steps) {
    const size_t index = ready.size() % length;
    const auto [whole, onRegisters] = latencies[index];
    double time = 0;
    for (const size_t input : step.inputs)
      time = std::max(time, ready[input] + onRegisters);
    for (const size_t input : step.addressInputs)
      time = std::max(time, ready[input] + whole);
    if (step.store)
      time = std::max(time, ready[*step.store] + forwarding + onRegisters);
    // Only what recurs counts, or a long way into the chain would hide its growth.
    ready.push_back(rounds.recurs(index) ? time : 0);
  }
  std::optional<size_t> slowest;
  for (size_t index = 0; index < length; ++index)
    if (const double lap = ready[(Rounds::count - 1) * length + index] -
                           ready[(Rounds::count - 2) * length + index];
        lap > loop.chainCycles) {
      loop.chainCycles = lap;
      slowest = index;
    }
  if (!slowest)
    return;
  bool adds = false, doesMore = false;
  const size_t link = Rounds::sampled * length + *slowest;
  for (size_t index = 0; index < length; ++index) {
    const Instruction &instruction = *rounds.path[index];
    const Rounds::Step &later = rounds.step(Rounds::count - 1, index);
    if (!later.ancestors.test(link))
      continue;
    const llvm::StringRef name = instruction.mnemonic;
    if (rounds.steps[link].ancestors.test((Rounds::sampled - 1) * length + index)) {
      const bool isSum = instruction.elementBits && (name.contains("add") || name.contains("sub") ||
                                                     name.contains("max") || name.contains("min"));
      adds |= isSum;
      doesMore |= llvm::any_of(later.factors, [&](size_t input) {
        return input == link || rounds.steps[input].ancestors.test(link);
      });
      doesMore |= !isSum && !name.contains("mov");
      loop.chainInMemory = loop.chainInMemory || later.store;
    } else { // Partial results are in use.
      doesMore |=
          instruction.unit != Other || (instruction.stores && rounds.strideOf(index) != Form());
    }
    doesMore |= instruction.stores && rounds.strideOf(index) != Form();
  }
  loop.chainIsSum = adds && !doesMore;
}

void countInstruction(const Instruction &instruction, HotLoop &loop) {
  ++loop.instructions;
  loop.calls += instruction.flow == Instruction::Flow::Call;
  if (instruction.unit == Divider)
    ++(llvm::StringRef(instruction.mnemonic).contains("sqrt") ? loop.roots : loop.divisions);
  if (instruction.elementBits)
    ++(instruction.vectorBits ? loop.vectorOperations : loop.scalarOperations);
  loop.elementBits = std::max<double>(loop.elementBits, instruction.elementBits);
  loop.vectorBits = std::max<double>(
      loop.vectorBits, instruction.unit != Other ? instruction.vectorBits
                       : instruction.stores && instruction.accessBytes >= 16 &&
                               instruction.address && instruction.address->base != stackPointer
                           ? 8 * instruction.accessBytes
                           : 0);
}

} // namespace

void measureCore(const Processor &processor, const Rounds &rounds, const std::vector<size_t> &own,
                 HotLoop &loop) {
  for (const size_t index : own)
    countInstruction(*rounds.path[index], loop);
  if (!processor.model->getSchedModel().isOutOfOrder() ||
      !processor.model->getSchedModel().hasInstrSchedModel())
    return;
  const mca::InstrumentManager instruments(*processor.model, *processor.opcodes);
  mca::InstrBuilder builder(*processor.model, *processor.opcodes, *processor.registers,
                            processor.analysis.get(), instruments, /*CallLatency=*/1);
  Path modelled;
  Sequence sequence;
  std::vector<Latency> latencies(rounds.path.size());
  for (const size_t index : own) {
    const Instruction &instruction = *rounds.path[index];
    if (instruction.flow == Instruction::Flow::Call ||
        instruction.flow == Instruction::Flow::Return)
      continue;
    auto simulated = llvm::expectedToOptional(builder.createInstruction(instruction.machine, {}));
    if (!simulated)
      continue;
    latencies[index] = latencyOf(processor, instruction, **simulated);
    modelled.push_back(&instruction);
    sequence.push_back(std::move(*simulated));
  }
  constexpr double mostUnknown = 0.1;
  if (double(own.size() - sequence.size()) - loop.calls - 1 > mostUnknown * double(own.size()))
    return;
  measureResources(processor, modelled, sequence, loop);
  if (loop.depth == 1) {
    measureChain(rounds, latencies, loop);
    // Registers would seem to carry results past a call.
    loop.cycles = loop.calls ? 0 : simulate(processor, sequence);
  }
  loop.cycles = std::max({loop.cycles, loop.chainCycles, loop.arithmeticCycles, loop.dividerCycles,
                          loop.accessCycles, loop.otherCycles});
}

} // namespace pragmeter::loops
