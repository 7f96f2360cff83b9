// What lib/pragmeter/loops has found in the machine code that the samples fell in. It holds no
// instruction, address or value of the program.
#pragma once

#include "support/JsonWriter.h"
#include "support/PerValue.h"

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace pragmeter {

/// The integer registers of x86-64, as the kernel orders them.
constexpr size_t sampledRegisters = 16;
using Registers = std::array<uint64_t, sampledRegisters>;

enum class Pattern : uint8_t {
  Steady,    ///< By the same stride in each iteration.
  Scattered, ///< By an index that is loaded or worked out.
  Chased,    ///< By what an earlier iteration's access has loaded.
  Count
};
constexpr PerValue<Pattern, std::string_view> patternNames{{"steady", "scattered", "chased"}};

/// A loop's accesses to one array. What is unknown is 0.
struct Stream {
  Pattern pattern = Pattern::Steady;
  std::string file;
  double line = 0;
  double loads = 0, stores = 0; ///< Instructions.
  // In bytes for each iteration.
  double stride = 0;
  double step = 0; ///< The stride, were the loop not unrolled.
  double used = 0;
  double fetched = 0; ///< In whole cache lines.
  /// The bytes of the lines that one thread touches, over the whole run.
  double footprint = 0;
  /// If scattered: the part of the footprint that it picks from at one time.
  double window = 0;
  /// If a pass takes many samples: the bytes of new lines between two.
  double advance = 0;
  double stalls = 0; ///< The samples that came right behind its accesses.

  static void forEachField(auto &stream, auto visit) {
    visit("pattern", stream.pattern);
    visit("file", stream.file);
    visit("line", stream.line);
    visit("loads", stream.loads);
    visit("stores", stream.stores);
    visit("stride", stream.stride);
    visit("step", stream.step);
    visit("used", stream.used);
    visit("fetched", stream.fetched);
    visit("footprint", stream.footprint);
    visit("window", stream.window);
    visit("advance", stream.advance);
    visit("stalls", stream.stalls);
  }
};

/// A loop without those inside it, or the part of a function that is in no loop. Counts and cycles
/// are for one iteration along its busiest path.
struct HotLoop {
  double site = 0;    ///< Index into the profile's or the report's sites.
  double samples = 0; ///< Of those whose registers were kept.
  double share = 0;   ///< Of the site's samples in its process.
  std::string module, function, file;
  double line = 0;  ///< The one with the most samples.
  double depth = 0; ///< 0 if it is no loop, 1 for an innermost one, and 2 if it holds others.
  double trips = 0; ///< 0 if unknown.

  double instructions = 0, calls = 0, divisions = 0, roots = 0;
  double scalarOperations = 0, vectorOperations = 0; ///< Of floating point.
  double vectorBits = 0;                             ///< The widest that it uses.
  double elementBits = 0;

  // What each part of the core would need on its own, and the simulation's result.
  double arithmeticCycles = 0, dividerCycles = 0, accessCycles = 0, otherCycles = 0;
  double chainCycles = 0; ///< Results that the next iteration needs.
  double cycles = 0;
  double chainIsSum = 0, chainInMemory = 0;

  // Samples that came right behind a division, or where a branch on data had led.
  double behindDivisions = 0, behindBranches = 0;
  double behindAtomics = 0;
  double sharesLines = 0; ///< Threads keep storing into one cache line.
  double landings = 0;    ///< The instructions that those branches lead to.
  /// It gathers from an array that it also writes, as a Gauss-Seidel sweep does.
  double readsOwnResults = 0;
  /// The data of the other loops that ran by turns with it.
  double rivalBytes = 0;
  std::vector<Stream> streams;

  static void forEachField(auto &loop, auto visit) {
    visit("site", loop.site);
    visit("samples", loop.samples);
    visit("share", loop.share);
    visit("module", loop.module);
    visit("function", loop.function);
    visit("file", loop.file);
    visit("line", loop.line);
    visit("depth", loop.depth);
    visit("trips", loop.trips);
    visit("instructions", loop.instructions);
    visit("calls", loop.calls);
    visit("divisions", loop.divisions);
    visit("roots", loop.roots);
    visit("scalar_operations", loop.scalarOperations);
    visit("vector_operations", loop.vectorOperations);
    visit("vector_bits", loop.vectorBits);
    visit("element_bits", loop.elementBits);
    visit("arithmetic_cycles", loop.arithmeticCycles);
    visit("divider_cycles", loop.dividerCycles);
    visit("access_cycles", loop.accessCycles);
    visit("other_cycles", loop.otherCycles);
    visit("chain_cycles", loop.chainCycles);
    visit("cycles", loop.cycles);
    visit("chain_is_sum", loop.chainIsSum);
    visit("chain_in_memory", loop.chainInMemory);
    visit("behind_divisions", loop.behindDivisions);
    visit("behind_branches", loop.behindBranches);
    visit("behind_atomics", loop.behindAtomics);
    visit("shares_lines", loop.sharesLines);
    visit("landings", loop.landings);
    visit("reads_own_results", loop.readsOwnResults);
    visit("rival_bytes", loop.rivalBytes);
    visit("streams", loop.streams);
  }
};

struct HotCode {
  std::string processor; ///< As -march names it.
  double vectorBits = 0; ///< The widest that it has.
  double gigahertz = 0;
  double l1Bytes = 0, l2Bytes = 0, l3Bytes = 0; ///< Of one cache.
  double l3Count = 0;                           ///< In the machine.
  double periodNanoseconds = 0;                 ///< Between two samples with registers.
  std::vector<HotLoop> loops;

  static void forEachField(auto &code, auto visit) {
    visit("processor", code.processor);
    visit("vector_bits", code.vectorBits);
    visit("gigahertz", code.gigahertz);
    visit("l1_bytes", code.l1Bytes);
    visit("l2_bytes", code.l2Bytes);
    visit("l3_bytes", code.l3Bytes);
    visit("l3_count", code.l3Count);
    visit("period_ns", code.periodNanoseconds);
    visit("loops", code.loops);
  }
};

void writeHotCode(JsonWriter &json, const HotCode &code);

/// For the keeper, which has no JSON parser: the fields in turn, each ending in a 0 byte.
std::string packHotCode(const HotCode &code);
/// Empty if the text is cut short.
std::optional<HotCode> unpackHotCode(std::string_view text);

} // namespace pragmeter
