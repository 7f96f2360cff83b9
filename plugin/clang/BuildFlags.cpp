#include "plugin/clang/BuildFlags.h"

#include "sites/directive/BuildRecord.h"

#include <clang/Basic/TargetInfo.h>
#include <clang/Basic/Version.h>
#include <clang/Frontend/CompilerInstance.h>
#include <llvm/ADT/StringExtras.h>

using namespace clang;

namespace pragmeter {
namespace {

struct Flags : std::vector<std::string> {
  void addIf(bool isOn, const char *flag) {
    if (isOn)
      emplace_back(flag);
  }
  void addValue(const char *option, const std::string &value) {
    if (!value.empty())
      push_back(option + value);
  }
};

void addTarget(Flags &flags, CompilerInstance &compiler) {
  const TargetOptions &options = compiler.getTargetOpts();
  const TargetInfo &target = compiler.getTarget();
  const bool isX86 = target.getTriple().isX86();
  flags.addValue(isX86 ? "-march=" : "-mcpu=", options.CPU);
  flags.addValue("-mtune=", options.TuneCPU == "generic" ? "" : options.TuneCPU);

  // -march=native lists every feature, and most only repeat what the processor's name says.
  llvm::StringMap<bool> implied;
  target.initFeatureMap(implied, compiler.getDiagnostics(), options.CPU, {});
  implied["64bit"] = implied["cmov"] = true; // x86-64 has them, and no flag names them.
  std::vector<std::string> changes;
  for (const std::string &feature : options.FeaturesAsWritten)
    if (!feature.empty() && implied.lookup(feature.substr(1)) != feature.starts_with('+'))
      changes.push_back(feature);
  // Their order is that of a hash table.
  llvm::sort(changes);
  if (isX86)
    for (const std::string &change : changes)
      flags.addValue(change.starts_with('+') ? "-m" : "-mno-", change.substr(1));
  else
    flags.addValue("-mattr=", llvm::join(changes, ","));
  flags.addValue("-mprefer-vector-width=", compiler.getCodeGenOpts().PreferVectorWidth);
}

void addArithmetic(Flags &flags, const LangOptions &language) {
  if (language.FastMath) {
    flags.emplace_back("-ffast-math");
  } else {
    const bool isUnsafe = language.UnsafeFPMath;
    flags.addIf(isUnsafe, "-funsafe-math-optimizations");
    flags.addIf(!isUnsafe && language.AllowFPReassoc, "-fassociative-math");
    flags.addIf(!isUnsafe && language.AllowRecip, "-freciprocal-math");
    flags.addIf(!isUnsafe && language.NoSignedZero, "-fno-signed-zeros");
    flags.addIf(!isUnsafe && language.ApproxFunc, "-fapprox-func");
    flags.addIf(language.NoHonorNaNs, "-fno-honor-nans");
    flags.addIf(language.NoHonorInfs, "-fno-honor-infinities");
    flags.addIf(!language.MathErrno, "-fno-math-errno");
  }
  flags.addIf(language.RoundingMath, "-frounding-math");
  flags.addIf(language.getDefaultExceptionMode() == LangOptions::FPE_Strict, "-ftrapping-math");
  const LangOptions::FPModeKind contraction = language.getDefaultFPContractMode();
  flags.addIf(contraction == LangOptions::FPM_Off, "-ffp-contract=off");
  flags.addIf(contraction == LangOptions::FPM_On && language.FastMath, "-ffp-contract=on");
  flags.addIf(contraction == LangOptions::FPM_Fast && !language.FastMath, "-ffp-contract=fast");
}

void addOptimisations(Flags &flags, const CodeGenOptions &code) {
  flags.addValue("-O", code.OptimizeSize == 0   ? std::to_string(code.OptimizationLevel)
                       : code.OptimizeSize == 1 ? "s"
                                                : "z");
  const bool isForSpeed = code.OptimizationLevel > 1 && code.OptimizeSize == 0;
  flags.addIf(isForSpeed && !code.VectorizeLoop, "-fno-vectorize");
  flags.addIf(isForSpeed && !code.VectorizeSLP, "-fno-slp-vectorize");
  flags.addIf(isForSpeed && !code.UnrollLoops, "-fno-unroll-loops");
  flags.addIf(isForSpeed && code.getInlining() == CodeGenOptions::OnlyAlwaysInlining,
              "-fno-inline");
  flags.addIf(isForSpeed && code.RelaxedAliasing, "-fno-strict-aliasing");
  // Only the argument names the library alike in every release.
  for (const std::string &argument : code.CommandLineArgs)
    flags.addIf(argument.starts_with("-fveclib="), argument.c_str());
  flags.addIf(code.PrepareForLTO, code.PrepareForThinLTO ? "-flto=thin" : "-flto");
  flags.addIf(code.hasProfileIRInstr(), "-fprofile-generate");
  flags.addIf(code.hasProfileClangInstr(), "-fprofile-instr-generate");
  flags.addIf(!code.ProfileInstrumentUsePath.empty(), "-fprofile-use");
  flags.addIf(!code.SampleProfileFile.empty(), "-fprofile-sample-use");
  flags.addIf(!code.CoverageDataFile.empty(), "-fprofile-arcs");
  flags.addIf(code.InstrumentFunctions, "-finstrument-functions");
  flags.addIf(code.InstrumentForProfiling, "-pg");
}

std::string sanitizers(SanitizerSet set) {
  // Whether the group has the last three depends on the language and the level.
  const SanitizerMask undefined =
      SanitizerKind::Undefined &
      ~(SanitizerKind::Function | SanitizerKind::Vptr | SanitizerKind::ObjectSize);
  SmallVector<StringRef> names;
  if ((set.Mask & undefined) == undefined) {
    set.clear(SanitizerKind::Undefined);
    names.push_back("undefined");
  }
  serializeSanitizerSet(set, names);
  llvm::sort(names);
  return llvm::join(names, ",");
}

} // namespace

std::string buildRecordOf(CompilerInstance &compiler) {
  const LangOptions &language = compiler.getLangOpts();
  const CodeGenOptions &code = compiler.getCodeGenOpts();
  Flags flags;
  addTarget(flags, compiler);
  addArithmetic(flags, language);
  addOptimisations(flags, code);
  flags.addIf(language.OpenMP != 0, language.OpenMPSimd ? "-fopenmp-simd" : "-fopenmp");
  for (const llvm::Triple &triple : language.OMPTargetTriples)
    flags.addValue("-fopenmp-targets=", triple.str());
  flags.addValue("-fsanitize=", sanitizers(language.Sanitize));
  flags.addIf(code.getDebugInfo() > llvm::codegenoptions::LocTrackingOnly,
              code.hasReducedDebugInfo() ? "-g" : "-gline-tables-only");
  return buildRecord(llvmCompilerName(getClangFullVersion()), flags);
}

} // namespace pragmeter
