#include "report/explain/Flags.h"

#include "profile/HotCode.h"
#include "support/Format.h"
#include "support/Matching.h"

namespace pragmeter {
namespace {

/// A vendor's name may come first.
bool isByAny(const Build &build, support::Choices compilers) {
  return support::containsAny(build.compiler, compilers);
}

bool isByLlvm(const Build &build) { return isByAny(build, {"clang", "flang"}); }
bool isByGnu(const Build &build) {
  return isByAny(build, {"gcc ", "g++ ", "gfortran "}) && !isByLlvm(build);
}
bool isOfFortran(const Build &build) {
  return isByAny(build, {"fortran", "flang", "ifx", "ifort", "ftn"});
}

bool isFortranFile(std::string_view file) {
  const std::string_view ending = file.substr(file.rfind('.') + 1);
  return ending.starts_with('f') || ending.starts_with('F');
}

/// What follows the last flag that begins so.
std::optional<std::string> valueOf(const Build &build, const std::string &start) {
  const std::string flags = ' ' + build.flags + ' ';
  const size_t at = flags.rfind(' ' + start), from = at + 1 + start.size();
  return at == std::string::npos ? std::nullopt
                                 : std::optional(flags.substr(from, flags.find(' ', from) - from));
}

} // namespace

bool hasFlag(const Build &build, const std::string &start) {
  return valueOf(build, start).has_value();
}

bool isUnoptimised(const Build &build) {
  const std::optional<std::string> level = valueOf(build, "-O");
  return level ? level == "0" : isByGnu(build) || isByLlvm(build);
}

Flags::Flags(const Report &report, const Site &site)
    : isFortran(isFortranFile(site.file)), report(report) {
  for (const Build &build : report.usage.builds)
    if (isOfFortran(build) == isFortran)
      builds.push_back(&build);
  const auto all = [&](auto test) {
    return !builds.empty() &&
           std::ranges::all_of(builds, [&](const Build *build) { return test(*build); });
  };
  isGnu = all(isByGnu);
  isLlvm = all(isByLlvm);
}

bool Flags::has(std::string_view start) const {
  return std::ranges::any_of(
      builds, [&](const Build *build) { return hasFlag(*build, std::string(start)); });
}

bool Flags::isUnoptimised() const {
  return !builds.empty() && std::ranges::all_of(builds, [](const Build *build) {
    return pragmeter::isUnoptimised(*build);
  });
}

std::string Flags::toVectorise() const {
  for (const char *flag : {"-fno-tree-vectorize", "-fno-tree-loop-vectorize", "-fno-vectorize"})
    if (has(flag))
      return std::string("leave out ") + flag;
  const bool vectorises = std::ranges::any_of(builds, [&](const Build *build) {
    const std::string level = valueOf(*build, "-O").value_or("0");
    return level == "fast" ||
           (level.size() == 1 && level[0] >= (isGnu ? '3' : '2') && level[0] <= '9');
  });
  return (isGnu || isLlvm) && !vectorises && !has("-ftree-vectorize") ? "build with -O3" : "";
}

std::string Flags::toWiden(double usedBits) const {
  const bool hasTarget = std::ranges::any_of(builds, [](const Build *build) {
    return valueOf(*build, "-march=").value_or("x86-64") != "x86-64" || valueOf(*build, "-mavx");
  });
  if (!(isGnu || isLlvm) || !report.hotCode || usedBits >= report.hotCode->vectorBits)
    return "";
  if (!hasTarget)
    return report.hotCode->vectorBits > 128 ? "build with -march=native" : "";
  return usedBits == 256 && !has("-mprefer-vector-width") && !has("-mavx2") &&
                 (has("-march=native") || has("-march=" + report.hotCode->processor))
             ? "build with -mprefer-vector-width=512"
             : "";
}

std::string Flags::toReorderSums() const {
  return (isGnu || isLlvm) && !hasFastMath() ? "-ffast-math" : "";
}

std::string Flags::toVectoriseMath() const {
  std::string flags = toReorderSums();
  if (isLlvm && !has("-fveclib"))
    flags += flags.empty() ? "-fveclib=libmvec" : " -fveclib=libmvec";
  return withVectors(flags);
}

std::string Flags::toVectoriseRoots() const {
  return withVectors((isGnu || isLlvm) && !isFortran && !hasFastMath() && !has("-fno-math-errno")
                         ? "-fno-math-errno"
                         : "");
}

std::string Flags::withVectors(const std::string &flags) const {
  if (flags.empty())
    return flags;
  return (toVectorise() == "build with -O3" ? "-O3 " : "") + flags +
         (toWiden(0).empty() ? "" : " -march=native");
}

std::string Flags::toInlineAcrossFiles() const {
  return (isGnu || isLlvm) && !has("-flto") ? "-flto" : "";
}

std::string Flags::simdDirective(std::string_view clause) const {
  return fmt::format("`{} simd{}`{}", isFortran ? "!$omp" : "#pragma omp", clause,
                     (isGnu || isLlvm) && !has("-fopenmp") ? " (with -fopenmp-simd)" : "");
}

} // namespace pragmeter
