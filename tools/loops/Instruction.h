// One x86-64 instruction, in the terms that the analysis needs.
#pragma once

#include <cstdint>
#include <llvm/MC/MCInst.h>
#include <optional>
#include <string>
#include <vector>

namespace pragmeter::loops {

/// Integer registers are numbered as samples hold them, and all others come after those.
using Register = unsigned;
constexpr Register accumulator = 0, stackPointer = 7;

struct Operand {
  enum class Kind { Integer, Constant, Memory, Other };
  Kind kind = Kind::Other;
  Register reg = 0;
  unsigned bits = 0; ///< Of a register.
  int64_t constant = 0;
};

struct Address {
  std::optional<Register> base = {}, index = {};
  int64_t scale = 1, displacement = 0;
  bool isFixed = false; ///< It is relative to the code, or to the thread.
};

struct Instruction {
  enum class Flow { Next, Branch, Jump, IndirectJump, Call, Return };
  enum class Unit { Other, Arithmetic, Divider };

  uint64_t offset = 0; ///< In its file.
  llvm::MCInst machine;
  std::string mnemonic;          ///< As Intel has it.
  std::vector<Operand> operands; ///< In Intel's order.
  std::vector<Register> reads;   ///< Without those of its address.
  std::vector<Register> writes;
  std::vector<Register> factors; ///< Those that a fused multiply-add multiplies.

  Flow flow = Flow::Next;
  uint64_t target = 0;

  std::optional<Address> address;
  bool loads = false, stores = false, isAtomic = false;
  unsigned accessBytes = 0;
  unsigned gatheredLanes = 0;

  Unit unit = Unit::Other;
  unsigned vectorBits = 0;  ///< 0 if it is scalar.
  unsigned elementBits = 0; ///< 0 unless it is of floating point.

  bool accesses() const { return address && (loads || stores); }
};

using Path = std::vector<const Instruction *>;

} // namespace pragmeter::loops
