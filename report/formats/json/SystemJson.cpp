#include "report/formats/json/SystemJson.h"

#include "report/figures/Metrics.h"
#include "report/figures/Sampled.h"
#include "report/formats/json/MpiJson.h"

namespace pragmeter {
namespace {

std::optional<std::string_view> ifAny(const std::string &text) {
  return text.empty() ? std::nullopt : std::optional<std::string_view>(text);
}

void writeShareMembers(JsonWriter &json, const SampleShare &one) {
  const Place &place = *one.place;
  json.member("function", ifAny(place.function))
      .member("inlined", ifAny(place.inlined))
      .member("module", place.module)
      .member("file", ifAny(place.file))
      .member("line", place.line ? std::optional(place.line) : std::nullopt)
      .member("count", one.count)
      .member("share", one.share)
      .member("error", one.error);
}

void writeProcessMembers(JsonWriter &json, const ProcessUsage &process) {
  const Usage &usage = process.usage;
  json.member("rank", process.member.rank)
      .member("pid", process.member.pid)
      .member("peak_bytes", usage.peakBytes)
      .member("bytes_read", usage.bytesRead)
      .member("bytes_written", usage.bytesWritten);
  const auto writeThread = [](JsonWriter &json, const ThreadUsage &thread) {
    json.member("run_seconds", seconds(thread.runNanoseconds))
        .member("cpu_wait_seconds", seconds(thread.cpuWaitNanoseconds))
        .member("allowed_cpus", thread.allowedCpus)
        .member("used_cpus", thread.usedCpus);
  };
  json.key("busy_threads").objects(usage.busyThreads, writeThread, false);
}

} // namespace

void writeRunUsage(JsonWriter &json, const Report &report) {
  const RunUsage &usage = report.usage;
  if (report.sampling.isOn())
    json.newLine()
        .key("samples_outside_regions")
        .objects(sharesByLine(report, report.sampling.outside.counts), writeShareMembers);
  if (!usage.isKnown && !report.mpi)
    return;
  json.newLine().key("summary").open('{');
  json.member("peak_bytes", usage.peakBytes)
      .member("cpu_wait_share", cpuWaitShareOf(report))
      .member("bytes_read", usage.bytesRead)
      .member("bytes_written", usage.bytesWritten);
  writeEfficiency(json, efficiencyOf(report));
  writeMpiTime(json, mpiTimeOf(report));
  json.close('}');
  if (!usage.isKnown)
    return;
  json.key("processors").list(usage.processors, [&](const std::string &name) { json.value(name); });
  json.key("builds").objects(usage.builds, writeBuildMembers);
  if (hasMembers(report.breakdown))
    json.newLine().key("by_process").objects(usage.processes, writeProcessMembers);
}

void writeRegionSamples(JsonWriter &json, const Report &report, const Region &region) {
  if (region.sampled)
    json.key("samples").objects(sharesByLine(report, region.sampled->counts), writeShareMembers,
                                false);
}

} // namespace pragmeter
