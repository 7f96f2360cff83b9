#include "tools/loops/Processor.h"

#include "profile/HotCode.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/MC/MCTargetOptions.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/Regex.h>
#include <llvm/Support/TargetSelect.h>

namespace pragmeter::loops {
namespace {

using llvm::StringRef;

unsigned bytesOfPointer(StringRef operand) {
  return llvm::StringSwitch<unsigned>(operand.split(' ').first)
      .Case("byte", 1)
      .Case("word", 2)
      .Case("dword", 4)
      .Case("xmmword", 16)
      .Case("ymmword", 32)
      .Case("zmmword", 64)
      .Default(8);
}

void classify(Instruction &instruction, StringRef operands) {
  static const llvm::Regex floating("^v?(add|sub|addsub|mul|min|max|div|sqrt|rcp|rsqrt|hadd|fn?m("
                                    "add|sub)[a-z]*)[0-9]*([ps])([sd])$");
  static const llvm::Regex integerVector("^v?p(add|sub|mul|madd|min|max|sad|dp)");
  const unsigned bits = operands.contains("zmm")   ? 512
                        : operands.contains("ymm") ? 256
                        : operands.contains("xmm") ? 128
                                                   : 0;
  const StringRef name = instruction.mnemonic;
  if (llvm::SmallVector<StringRef> parts; floating.match(name, &parts)) {
    instruction.unit = parts[1] == "div" || parts[1] == "sqrt" ? Instruction::Unit::Divider
                                                               : Instruction::Unit::Arithmetic;
    instruction.vectorBits = parts[3] == "p" ? bits : 0;
    instruction.elementBits = parts[4] == "s" ? 32 : 64;
  } else if (integerVector.match(name)) {
    instruction.unit = Instruction::Unit::Arithmetic;
    instruction.vectorBits = bits;
  } else if (name == "div" || name == "idiv") {
    instruction.unit = Instruction::Unit::Divider;
  } else if (name.contains("gather") || name.contains("scatter")) {
    instruction.gatheredLanes = bits / (8 * instruction.accessBytes);
  }
}

} // namespace

Processor::Processor(const std::string &name) {
  LLVMInitializeX86TargetInfo();
  LLVMInitializeX86TargetMC();
  LLVMInitializeX86Disassembler();
  const llvm::Triple triple("x86_64-unknown-linux-gnu");
  std::string error;
  const llvm::Target *target = llvm::TargetRegistry::lookupTarget(triple, error);
  if (!target)
    throw std::runtime_error(error);
  registers.reset(target->createMCRegInfo(triple));
  opcodes.reset(target->createMCInstrInfo());
  model.reset(target->createMCSubtargetInfo(triple, name, ""));
  analysis.reset(target->createMCInstrAnalysis(opcodes.get()));
  static const llvm::MCTargetOptions options;
  syntax.reset(target->createMCAsmInfo(*registers, triple, options));
  context = std::make_unique<llvm::MCContext>(triple, syntax.get(), registers.get(), model.get());
  disassembler.reset(target->createMCDisassembler(*model, *context));
  constexpr unsigned intelSyntax = 1;
  printer.reset(target->createMCInstPrinter(triple, intelSyntax, *syntax, *opcodes, *registers));
  for (unsigned reg = 1; reg < registers->getNumRegs(); ++reg)
    byName[StringRef(registers->getName(reg)).lower()] = reg;
  for (const char *reg : {"rax", "rbx", "rcx", "rdx", "rsi", "rdi", "rbp", "rsp", "r8", "r9", "r10",
                          "r11", "r12", "r13", "r14", "r15"})
    sampled.push_back(byName[reg]);
}

Register Processor::widest(llvm::MCRegister reg) const {
  llvm::MCRegister whole = reg;
  for (const llvm::MCRegister outer : registers->superregs(reg))
    if (registers->isSuperRegister(whole, outer))
      whole = outer;
  const auto found = std::ranges::find(sampled, whole);
  return found != sampled.end() ? found - sampled.begin() : sampledRegisters + whole.id();
}

Operand Processor::operandOf(StringRef text) const {
  Operand operand;
  if (text.contains('[')) {
    operand.kind = Operand::Kind::Memory;
  } else if (!text.getAsInteger(10, operand.constant)) {
    operand.kind = Operand::Kind::Constant;
  } else if (const llvm::MCRegister reg = byName.lookup(text);
             reg && (operand.reg = widest(reg)) < sampledRegisters) {
    operand.kind = Operand::Kind::Integer;
    operand.bits = reg == sampled[operand.reg]                    ? 64
                   : text.starts_with('e') || text.ends_with('d') ? 32
                                                                  : 16;
  }
  return operand;
}

/// The text names the operands of all encodings alike, and only it tells the size of an access.
void Processor::readText(Instruction &instruction) const {
  std::string text;
  llvm::raw_string_ostream stream(text);
  printer->printInst(&instruction.machine, 0, "", *model, stream);
  const StringRef whole = StringRef(text).trim();
  const auto [mnemonic, operands] = whole.rsplit('\t');
  instruction.mnemonic = mnemonic.substr(mnemonic.rfind('\t') + 1).str();
  for (const StringRef operand : llvm::split(operands, ", ")) {
    instruction.operands.push_back(operandOf(operand));
    if (operand.contains('['))
      instruction.accessBytes = bytesOfPointer(operand);
  }
  classify(instruction, operands);
  const StringRef name = instruction.mnemonic;
  instruction.isAtomic = whole.starts_with("lock") || (name == "xchg" && operands.contains('['));
  // Its digits number the operands that it multiplies, and then the one that it adds.
  const auto texts = llvm::to_vector(llvm::split(operands, ", "));
  if (name.starts_with("vf") && instruction.elementBits && texts.size() >= 3)
    for (const char digit : name.drop_back(3).take_back(2))
      if (const llvm::MCRegister reg = digit >= '1' && digit <= '3'
                                           ? byName.lookup(texts[digit - '1'].split(' ').first)
                                           : llvm::MCRegister())
        instruction.factors.push_back(widest(reg));
}

void Processor::readRegisters(Instruction &instruction) const {
  const llvm::MCInst &machine = instruction.machine;
  const llvm::MCInstrDesc &description = opcodes->get(machine.getOpcode());
  const unsigned count = std::min(machine.getNumOperands(), description.getNumOperands());
  constexpr unsigned addressOperands = 5;
  const auto registerAt = [&](unsigned index) -> std::optional<Register> {
    const llvm::MCOperand &operand = machine.getOperand(index);
    return operand.isReg() && operand.getReg() ? std::optional(widest(operand.getReg()))
                                               : std::nullopt;
  };
  for (unsigned index = 0; index < count; ++index) {
    const bool isAddress =
        instruction.mnemonic == "lea"
            ? index == 1
            : description.operands()[index].OperandType == llvm::MCOI::OPERAND_MEMORY;
    if (isAddress && index + addressOperands <= count && machine.getOperand(index + 1).isImm() &&
        machine.getOperand(index + 3).isImm()) {
      Address &address = instruction.address.emplace(
          Address{registerAt(index), registerAt(index + 2), machine.getOperand(index + 1).getImm(),
                  machine.getOperand(index + 3).getImm()});
      if (address.base >= sampledRegisters) {
        address = {.displacement = int64_t(instruction.offset) + address.displacement};
        address.isFixed = true;
      }
      address.isFixed |= registerAt(index + 4).has_value();
      index += addressOperands - 1;
    } else if (const std::optional<Register> reg = registerAt(index)) {
      (index < description.getNumDefs() ? instruction.writes : instruction.reads).push_back(*reg);
    }
  }
  for (const llvm::MCRegister reg : description.implicit_uses())
    instruction.reads.push_back(widest(reg));
  for (const llvm::MCRegister reg : description.implicit_defs())
    instruction.writes.push_back(widest(reg));
  if (llvm::APInt unused(1, 0);
      analysis->isDependencyBreaking(machine, unused, model->getSchedModel().getProcessorID()))
    instruction.reads.clear();
  if (!StringRef(instruction.mnemonic).starts_with("prefetch")) {
    instruction.loads = description.mayLoad();
    instruction.stores = description.mayStore();
  }
}

void Processor::readFlow(Instruction &instruction, uint64_t size) const {
  using enum Instruction::Flow;
  const llvm::MCInstrDesc &description = opcodes->get(instruction.machine.getOpcode());
  if (description.isCall()) {
    instruction.flow = Call;
    // All but rbx, rbp, rsp and r12 to r15.
    instruction.writes = {0, 2, 3, 4, 5, 8, 9, 10, 11};
    for (unsigned vector = 0; vector < 32; ++vector)
      instruction.writes.push_back(widest(byName.lookup("xmm" + std::to_string(vector))));
    instruction.reads.clear();
  } else if (description.isReturn() || instruction.mnemonic == "ud2") {
    instruction.flow = Return;
  } else if (description.isIndirectBranch()) {
    instruction.flow = IndirectJump;
  } else if (description.isBranch() &&
             analysis->evaluateBranch(instruction.machine, instruction.offset, size,
                                      instruction.target)) {
    instruction.flow = description.isConditionalBranch() ? Branch : Jump;
  }
  if (instruction.address && instruction.address->isFixed && !instruction.address->base &&
      !instruction.address->index)
    instruction.address->displacement += int64_t(size);
}

std::vector<Instruction> Processor::decode(std::span<const uint8_t> bytes, uint64_t offset) const {
  std::vector<Instruction> all;
  for (uint64_t at = 0, size = 0; at < bytes.size(); at += size) {
    Instruction instruction;
    instruction.offset = offset + at;
    if (disassembler->getInstruction(instruction.machine, size,
                                     {bytes.data() + at, bytes.size() - at}, instruction.offset,
                                     llvm::nulls()) != llvm::MCDisassembler::Success)
      break;
    readText(instruction);
    readRegisters(instruction);
    readFlow(instruction, size);
    instruction.isAtomic |= !all.empty() && all.back().mnemonic == "lock";
    all.push_back(std::move(instruction));
  }
  return all;
}

} // namespace pragmeter::loops
