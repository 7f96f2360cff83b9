#include "tools/kernel/Programs.h"

#include "support/commands/Prefix.h"

namespace pragmeter::kernel {
namespace {

namespace fs = std::filesystem;

constexpr const char *clang = PRAGMETER_LLVM_BIN_DIR "/clang";
constexpr const char *defaultArchitecture = "sm_80";

std::string clangFlag() { return "--config=" + (installPrefix() / "pragmeter.cfg").string(); }

bool countsWork(const std::string &compiler) {
  const std::string answer = ask({compiler, "--version"});
  return answer.find("clang version " PRAGMETER_CLANG_MAJOR ".") != std::string::npos ||
         answer.find("Free Software Foundation") != std::string::npos;
}

} // namespace

Programs::Programs(const Experiment &experiment, const BuildDirectory &directory)
    : experiment(experiment), directory(directory) {
  const Options &options = experiment.options;
  if (experiment.kernel.entry) {
    toolkit.emplace(options.compiler);
    const std::optional<std::string> ofGpu = architectureOfGpu();
    canRun = ofGpu.has_value();
    architecture = options.arch.empty() ? ofGpu.value_or(defaultArchitecture) : options.arch;
    gpuBuilds = buildKernelCubins(experiment, directory, *toolkit, architecture);
  } else {
    directory.write(std::string("kernel") + suffixOf(experiment.kernel.language),
                    kernelSource(experiment));
  }
  buildHarness();
}

/// Our own files never see the user's flags: -ffast-math, for one, would hide NaNs.
std::string Programs::compileOwn(const std::string &source, const Words &flags) const {
  const std::string object = fs::path(source).replace_extension(".o");
  directory.build(Words{clang, "-O1", "-g", "-c", source, "-o", object} + flags, source);
  return object;
}

void Programs::buildHarness() {
  fs::copy(installPrefix() / "share" / "pragmeter" / "harness", directory.path("harness"));
  for (const std::string name : {"calls.c", "compare.c", "data.c", "guards.c"})
    harness.push_back(compileOwn(directory.path("harness/" + name), {}));
  if (toolkit)
    harness = harness + Words{compileOwn(directory.path("harness/gpu.c"), {"-I", toolkit->headers}),
                              "-L", toolkit->libraries / "stubs", "-lcuda"};
  harness.emplace_back("-lm");
}

std::string Programs::compilerFor(Language language) const {
  const std::string &chosen = experiment.options.compiler;
  if (language == Language::Cuda)
    return toolkit ? toolkit->nvcc : Toolkit("").nvcc;
  if (language == experiment.kernel.language && !chosen.empty())
    return chosen;
  return language == Language::C ? clang : std::string(clang) + "++";
}

Words Programs::userCommand(const Signature &function, const std::string &source) const {
  Words command = {compilerFor(function.language), "-O3", "-g", "-isystem",
                   installPrefix() / "include",    source};
  // What the kernel does not call is dropped, and so needs none of its libraries.
  if (function.language == Language::Cuda)
    return command + Words{"-Xcompiler", "-ffunction-sections", "-Xlinker", "--gc-sections"};
  return command + Words{"-ffunction-sections", "-fdata-sections", "-Wl,--gc-sections"};
}

/// As libraries, two builds of one file can be in a program without sharing any function.
void Programs::buildLibrary(const Signature &function, const std::string &name,
                            const std::string &source, bool optimised) const {
  Words command = userCommand(function, source) +
                  Words{"-shared", "-Xlinker", "-Bsymbolic", "-o", directory.path(name + ".so")} +
                  flagsFor(function.language, experiment);
  if (function.language == Language::Cuda)
    command = command + Words{"-Xcompiler", "-fPIC,-fvisibility=hidden,-O0,-ffp-contract=off"};
  else
    command = command + Words{"-fPIC", "-fvisibility=hidden", "-lm"};
  if (!optimised && function.language != Language::Cuda)
    command = command + Words{"-O0", "-fno-fast-math", "-ffp-contract=off"};
  // A plain `inline` function of C99 has no definition unless it is inlined.
  if (!optimised && function.language == Language::C)
    command.emplace_back("-fgnu89-inline");
  directory.build(command, function.file);
}

std::string Programs::buildCheck() {
  const Signature &kernel = experiment.kernel, &reference = experiment.reference;
  Words libraries = {"-L", directory.path(""), "-Wl,-rpath,$ORIGIN"};
  if (!kernel.entry) {
    buildLibrary(kernel, "kernel", directory.path("kernel") + suffixOf(kernel.language), true);
    libraries.emplace_back("-l:kernel.so");
  }
  std::optional<GpuBuild> referenceOnGpu;
  if (reference.entry) {
    referenceOnGpu = buildReferenceCubin(experiment, directory, *toolkit, architecture);
  } else {
    const std::string file = std::string("reference") + suffixOf(reference.language);
    buildLibrary(reference, "reference", directory.write(file, referenceSource(experiment)), false);
    libraries.emplace_back("-l:reference.so");
  }
  for (const std::string &flag : experiment.options.flags)
    if (flag.starts_with("-fsanitize"))
      libraries.push_back(flag);
  const std::string main = compileOwn(
      directory.write("check.c", checkSource(experiment, gpuBuilds, referenceOnGpu)), {});
  const std::string linker = kernel.entry ? clang : compilerFor(kernel.language);
  directory.build(Words{linker, main, "-o", directory.path("check")} + harness + libraries,
                  kernel.file);
  return directory.path("check");
}

std::string Programs::buildTime() {
  const Signature &kernel = experiment.kernel;
  const std::string main = directory.write("time.c", timeSource(experiment, gpuBuilds));
  const Words output = {"-o", directory.path("time")};
  if (kernel.entry) {
    directory.build(Words{clang, clangFlag(), "-O1", "-g", main} + output + harness, main);
    return output.back();
  }
  Words launcher = {installPrefix() / "bin" / "pragmeter-cc"};
  if (countsWork(compilerFor(kernel.language)))
    launcher.emplace_back("--work");
  directory.build(launcher +
                      userCommand(kernel, directory.path("kernel") + suffixOf(kernel.language)) +
                      Words{compileOwn(main, {})} + output + experiment.options.flags + harness,
                  kernel.file);
  return output.back();
}

} // namespace pragmeter::kernel
