// LLVM's description of one processor, and its disassembler.
#pragma once

#include "tools/loops/Instruction.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/MC/MCAsmInfo.h>
#include <llvm/MC/MCContext.h>
#include <llvm/MC/MCDisassembler/MCDisassembler.h>
#include <llvm/MC/MCInstPrinter.h>
#include <llvm/MC/MCInstrAnalysis.h>
#include <llvm/MC/MCInstrInfo.h>
#include <llvm/MC/MCRegisterInfo.h>
#include <llvm/MC/MCSubtargetInfo.h>
#include <span>

namespace pragmeter::loops {

class Processor {
public:
  /// `name` is as -march has it. Throws if LLVM cannot read x86-64 code.
  explicit Processor(const std::string &name);

  /// Up to the first bytes that are no instruction.
  std::vector<Instruction> decode(std::span<const uint8_t> bytes, uint64_t offset) const;

  std::unique_ptr<llvm::MCRegisterInfo> registers;
  std::unique_ptr<llvm::MCInstrInfo> opcodes;
  std::unique_ptr<llvm::MCSubtargetInfo> model;
  std::unique_ptr<llvm::MCInstrAnalysis> analysis;

private:
  Register widest(llvm::MCRegister reg) const;
  Operand operandOf(llvm::StringRef text) const;
  void readText(Instruction &instruction) const;
  void readRegisters(Instruction &instruction) const;
  void readFlow(Instruction &instruction, uint64_t size) const;

  std::unique_ptr<llvm::MCAsmInfo> syntax;
  std::unique_ptr<llvm::MCContext> context;
  std::unique_ptr<llvm::MCDisassembler> disassembler;
  std::unique_ptr<llvm::MCInstPrinter> printer;
  llvm::StringMap<llvm::MCRegister> byName;
  std::vector<llvm::MCRegister> sampled;
};

} // namespace pragmeter::loops
