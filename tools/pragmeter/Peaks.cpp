#include "runtime/system/Environment.h"
#include "runtime/system/Files.h"
#include "runtime/system/Machine.h"
#include "support/InputError.h"
#include "support/Text.h"
#include "support/TextTable.h"
#include "support/Units.h"
#include "support/commands/Terminal.h"
#include "tools/peaks/Measure.h"
#include "tools/pragmeter/Commands.h"
#include "tools/pragmeter/PeaksFile.h"

#include <filesystem>

namespace pragmeter {
namespace {

std::string tableOf(const Peaks &peaks) {
  const std::string allCores = showCountOf(Sum(peaks.cores), "core", "cores");
  TextTable table{"Ceiling", {{"One core"}, {allCores}, {"Unit", true}}};
  const auto add = [&](std::string_view name, Peak peak, const char *unit) {
    if (peak.oneCore != 0)
      table.addRow({std::string(name)},
                   {showNumber(peak.oneCore), showNumber(peak.allCores), unit});
  };
  add("FP32", peaks.fp32, "GFLOP/s");
  add("FP64", peaks.fp64, "GFLOP/s");
  for (const Level level : valuesOf<Level>())
    add(levelNames[level], peaks.bandwidth[level], "GB/s");
  add("memory latency", peaks.latency, "ns");
  return wrap("Machine: ",
              printable(peaks.machine) + ", " + showCount(Sum(peaks.vectorBits)) + "-bit vectors") +
         table.render();
}

Peaks measureHere() {
  const peaks::Topology topology = peaks::findTopology();
  if (topology.cpus.size() < topology.coresInMachine)
    complain("only " + showCount(topology.cpus.size()) + " of the " +
             showCount(topology.coresInMachine) +
             " cores may be used here; for a whole node's ceilings, run this with all of them");
  ProgressLine progress;
  auto [measured, machineWasBusy] = peaks::measure(topology, std::ref(progress));
  if (machineWasBusy)
    complain("other programs were running, so these ceilings are too low; run 'pragmeter peaks "
             "--again' when the machine is idle");
  measured.machine = describeMachine();
  return measured;
}

} // namespace

std::string defaultPeaksPath() {
  const std::string_view chosen = environment("PRAGMETER_PEAKS");
  return meansNothing(chosen) ? "" : pathOf(chosen).value_or(cachedPeaksPath(userCacheDirectory()));
}

std::optional<Peaks> readPeaksFile(const std::string &path) {
  return readPeaks(readFile(path).value_or(""));
}

int peaksCommand(const PeaksOptions &options) {
  if (options.output == "-")
    throw InputError("ceilings are kept in a file, and always printed; give -o the file's name");
  const std::string path = options.output.empty() ? defaultPeaksPath() : options.output;
  std::optional<Peaks> peaks = options.again ? std::nullopt : readPeaksFile(path);
  const bool measures = !peaks || peaks->machine != describeMachine();
  if (const auto other = readFile(path);
      other && !other->empty() && !other->starts_with("pragmeter-peaks"))
    throw InputError(path + " holds something else than ceilings; name another file with -o");
  if (measures)
    peaks = measureHere();
  std::fputs(tableOf(*peaks).c_str(), stdout);
  if (path.empty())
    throw InputError("there is no home directory to keep these in, or PRAGMETER_PEAKS is off; name "
                     "a file with -o");
  const std::filesystem::path file = std::filesystem::absolute(path);
  if (const int error =
          measures ? replaceFile(file.parent_path(), file.filename(), writePeaks(*peaks)) : 0)
    throw InputError("cannot write " + path + ": " + describeError(error) +
                     "; name another file with -o");
  std::printf(measures ? "\nKept in %s\n" : "\nFrom %s; --again measures afresh\n",
              printable(path).c_str());
  return 0;
}

} // namespace pragmeter
