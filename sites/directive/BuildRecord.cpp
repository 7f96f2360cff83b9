#include "sites/directive/BuildRecord.h"

#include "support/Matching.h"

#include <algorithm>

namespace pragmeter {
namespace {

using support::consume, support::isOneOf, support::startsWithAny;

constexpr std::string_view digits = "0123456789";

/// Whether it has only lower-case letters, digits and `others`.
bool isWord(std::string_view text, std::string_view others) {
  return !text.empty() && std::ranges::all_of(text, [&](char c) {
    return (c >= 'a' && c <= 'z') || digits.find(c) != digits.npos || others.find(c) != others.npos;
  });
}

/// The NAME of -fNAME and -fno-NAME.
bool isSwitch(std::string_view name) {
  // clang-format off
  return isOneOf(name, {
      "fast-math", "unsafe-math-optimizations", "associative-math", "reciprocal-math",
      "finite-math-only", "signed-zeros", "trapping-math", "rounding-math", "math-errno",
      "signaling-nans", "honor-nans", "honor-infinities", "approx-func", "cx-limited-range",
      "cx-fortran-rules", "float-store", "protect-parens", "single-precision-constant",
      "default-real-8", "default-double-8", "default-integer-8", "real-4-real-8", "real-8-real-4",
      "lto", "whole-program", "openmp", "openmp-simd", "openacc",
      "vectorize", "slp-vectorize", "tree-vectorize", "tree-loop-vectorize", "tree-slp-vectorize",
      "unroll-loops", "unroll-all-loops", "prefetch-loop-arrays", "inline", "inline-functions",
      "builtin", "strict-aliasing", "wrapv", "trapv", "omit-frame-pointer",
      "stack-arrays", "external-blas", "frontend-optimize", "bounds-check",
      "profile-arcs", "profile-generate", "profile-use", "profile-instr-generate",
      "profile-instr-use", "profile-sample-use", "auto-profile", "instrument-functions"});
  // clang-format on
}

/// Options whose value the compiler takes from a list of its own.
bool takesKeyword(std::string_view option) {
  // clang-format off
  return isOneOf(option, {
      "-march", "-mtune", "-mcpu", "-mattr", "-mfpu", "-mfpmath", "-mfloat-abi", "-mabi", "-mcmodel",
      "-mprefer-vector-width", "-msve-vector-bits", "-mrecip", "-mveclibabi", "-fveclib",
      "-ffp-contract", "-ffp-model", "-fexcess-precision", "-fdenormal-fp-math",
      "-fcomplex-arithmetic", "-fvect-cost-model", "-ftree-parallelize-loops", "-fopenmp",
      "-fopenmp-targets", "--offload-arch", "-fsanitize", "-fno-sanitize", "-fcheck"});
  // clang-format on
}

bool isLevel(std::string_view flag) {
  return consume(flag, "-O") &&
         (flag.find_first_not_of(digits) == flag.npos || isOneOf(flag, {"s", "z", "g", "fast"}));
}

bool isDebugLevel(std::string_view flag) {
  return isOneOf(flag.substr(0, flag.find_last_not_of(digits) + 1),
                 {"-g", "-ggdb", "-gdwarf", "-gdwarf-", "-gline-tables-only"});
}

/// Empty if nothing of it may be stored.
std::string allowedPart(const std::string &flag) {
  const std::string option = flag.substr(0, flag.find('='));
  if (option != flag && takesKeyword(option)) {
    const std::string_view value = std::string_view(flag).substr(option.size() + 1);
    return isWord(value, "_.,+-:ABCDEFGHIJKLMNOPQRSTUVWXYZ") ? flag : "";
  }
  if (isLevel(flag) || isDebugLevel(flag) || isOneOf(flag, {"-flto=thin", "-pg", "--coverage"}))
    return flag;
  // The value of a switch is a path, or a number of jobs.
  if (std::string_view name = option; consume(name, "-fno-") || consume(name, "-f"))
    return isSwitch(name) ? option : "";
  const bool isTarget = flag.starts_with("-m") && isWord(flag, ".-") &&
                        !startsWithAny(flag, {"-module", "-mllvm", "-mmlir"});
  return isTarget ? flag : "";
}

bool overrides(const std::string &later, const std::string &earlier) {
  return later == earlier ||
         std::ranges::any_of(std::initializer_list<std::string_view>{"-O", "-march=", "-mtune="},
                             [&](std::string_view start) {
                               return later.starts_with(start) && earlier.starts_with(start);
                             });
}

} // namespace

std::string releaseAtStart(std::string_view text) {
  return std::string(text.substr(0, text.find_first_not_of("0123456789.")));
}

std::string llvmCompilerName(std::string_view versionLine) {
  constexpr std::string_view word = " version ";
  const size_t at = versionLine.find(word);
  std::string name(versionLine.substr(0, at));
  return at == versionLine.npos ? name
                                : name + ' ' + releaseAtStart(versionLine.substr(at + word.size()));
}

std::string buildRecord(const std::string &compiler, const std::vector<std::string> &flags) {
  std::vector<std::string> kept;
  for (const std::string &flag : flags)
    if (const std::string part = allowedPart(flag); !part.empty()) {
      std::erase_if(kept, [&](const std::string &earlier) { return overrides(part, earlier); });
      // The level comes first, wherever a wrapper has put it.
      kept.insert(isLevel(part) ? kept.begin() : kept.end(), part);
    }
  std::string text = compiler + '\t';
  for (const std::string &flag : kept)
    text += (text.ends_with('\t') ? "" : " ") + flag;
  return text;
}

} // namespace pragmeter
