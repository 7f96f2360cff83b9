#include "tools/kernel/Cubins.h"

#include "support/Demangle.h"
#include "support/TextTable.h"
#include "support/Units.h"
#include "support/commands/Terminal.h"
#include "tools/kernel/Nvrtc.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <memory>

namespace pragmeter::kernel {
namespace {

/// What `ptxas -v` said about one kernel.
struct Usage {
  Usage(const std::string &log, const Signature &kernel) {
    constexpr std::string_view marker = "Compiling entry function '";
    for (size_t at = log.find(marker); at != std::string::npos;) {
      const size_t start = at + marker.size();
      at = log.find(marker, start);
      entry = log.substr(start, log.find('\'', start) - start);
      // Compilers mangle static functions and unnamed namespaces differently.
      if (demangled(entry) == demangled(*kernel.entry)) {
        text = log.substr(start, at - start);
        return;
      }
    }
    throw InputError(kernel.file + " gives no device code for " + kernel.name +
                     "; name the file that defines it");
  }

  /// The number before `label`.
  std::optional<Sum> figure(std::string_view label) const {
    const size_t end = text.find(label);
    if (end == std::string::npos)
      return std::nullopt;
    return std::strtoull(text.c_str() + text.find_last_not_of("0123456789", end - 1) + 1, nullptr,
                         10);
  }

  std::string entry, text;
};

void addRow(TextTable &table, const char *compiler, const std::optional<Usage> &usage) {
  constexpr std::string_view labels[] = {" registers", " bytes spill stores", " bytes spill loads",
                                         " bytes stack frame", " bytes smem"};
  table.labels.push_back({compiler});
  for (size_t i = 0; i < std::size(labels); ++i) {
    std::optional<Sum> figure = usage ? usage->figure(labels[i]) : std::nullopt;
    if (usage && !figure && labels[i] == " bytes smem") // It is mentioned only if there is some.
      figure = 0;
    table.columns[i].cells.push_back(showCount(figure) + (i && figure ? " B" : ""));
  }
}

std::string firstErrorIn(const std::string &log) {
  const std::vector<std::string> lines = split(log, '\n');
  const auto found = std::ranges::find_if(
      lines, [](const std::string &line) { return line.find("error") != std::string::npos; });
  return found == lines.end() ? lines.front() : *found;
}

Words withoutOptimisation(const Words &all) {
  Words flags;
  for (size_t i = 0; i < all.size(); ++i) {
    const std::string name = all[i].substr(0, all[i].find('='));
    if (name == "-Xptxas" || name == "--ptxas-options" || name.ends_with("-fmad") ||
        name.ends_with("-dopt"))
      i += name == all[i]; // Its value is the next word.
    else if (!name.ends_with("-use_fast_math"))
      flags.push_back(all[i]);
  }
  return flags;
}

Words nvccCommand(const Toolkit &toolkit, const std::string &architecture) {
  return {toolkit.nvcc, "-cubin", "-arch=" + architecture, "-Xptxas", "-v"};
}

} // namespace

std::vector<GpuBuild> buildKernelCubins(const Experiment &experiment,
                                        const BuildDirectory &directory, const Toolkit &toolkit,
                                        const std::string &architecture) {
  const Signature &kernel = experiment.kernel;
  const Words &flags = experiment.options.flags;
  const std::string source = kernelSource(experiment);
  const Words files = {directory.write("kernel.cu", source), "-o", directory.path("nvcc.cubin")};
  const Usage byNvcc(
      directory.build(nvccCommand(toolkit, architecture) + files + flags, kernel.file), kernel);
  std::vector<GpuBuild> builds = {{"by_nvcc", "nvcc", "nvcc.cubin", byNvcc.entry}};

  std::optional<Usage> byNvrtc;
  const NvrtcResult result = compileWithNvrtc(toolkit, source, kernel.name, architecture, flags);
  if (result.cubin.empty()) {
    complain("warning: NVRTC is left out, since it cannot build the file: " +
             firstErrorIn(result.log));
  } else {
    directory.write("nvrtc.cubin", result.cubin);
    builds.push_back(
        {"by_nvrtc", "NVRTC", "nvrtc.cubin", byNvrtc.emplace(result.log, kernel).entry});
    if (!result.ignoredFlags.empty())
      complain(fmt::format("warning: NVRTC does not take {}", fmt::join(result.ignoredFlags, " ")));
  }

  TextTable table{"For " + architecture,
                  {{"Registers"}, {"Spill stores"}, {"Spill loads"}, {"Stack"}, {"Shared"}}};
  addRow(table, "nvcc", byNvcc);
  addRow(table, "NVRTC", byNvrtc);
  std::fputs(table.render().c_str(), stdout);
  std::fflush(stdout);
  return builds;
}

GpuBuild buildReferenceCubin(const Experiment &experiment, const BuildDirectory &directory,
                             const Toolkit &toolkit, const std::string &architecture) {
  const Words flags = withoutOptimisation(experiment.options.flags);
  const Words files = {directory.write("reference.cu", referenceSource(experiment)), "-o",
                       directory.path("reference.cubin")};
  const Usage usage(directory.build(nvccCommand(toolkit, architecture) + files + flags +
                                        Words{"-G", "-fmad=false"},
                                    experiment.reference.file),
                    experiment.reference);
  return {"reference", "nvcc", "reference.cubin", usage.entry};
}

} // namespace pragmeter::kernel
