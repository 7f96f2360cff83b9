#include "profile/Usage.h"

#include <charconv>

namespace pragmeter {

std::string listOf(const CpuSet &cpus) {
  std::string list;
  for (size_t cpu = 0, left = cpus.count(); left > 0; ++cpu) {
    if (!cpus[cpu])
      continue;
    const size_t first = cpu;
    while (--left > 0 && cpus[cpu + 1])
      ++cpu;
    list += (list.empty() ? "" : ",") + std::to_string(first);
    list += cpu > first ? '-' + std::to_string(cpu) : "";
  }
  return list;
}

CpuSet cpusIn(std::string_view list) {
  CpuSet cpus;
  const auto take = [&](size_t &number) {
    const auto [end, error] = std::from_chars(list.data(), list.data() + list.size(), number);
    list.remove_prefix(end - list.data());
    return error == std::errc();
  };
  const auto skip = [&](char mark) {
    return list.starts_with(mark) && (list.remove_prefix(1), true);
  };
  for (size_t first = 0; take(first);) {
    size_t last = first;
    if ((skip('-') && !take(last)) || last < first || last >= cpus.size())
      break;
    cpus |= ~CpuSet() >> (cpus.size() - 1 - (last - first)) << first;
    if (!skip(','))
      break;
  }
  return cpus;
}

void writeBuildMembers(JsonWriter &json, const Build &build) {
  json.member("compiler", build.compiler).member("flags", build.flags);
}

void writeUsage(JsonWriter &json, const Usage &usage) {
  json.open('{').member("processor", usage.processor);
  json.key("builds").objects(usage.builds, writeBuildMembers, false);
  json.member("peak_bytes", usage.peakBytes)
      .member("bytes_read", usage.bytesRead)
      .member("bytes_written", usage.bytesWritten)
      .member("run_ns", usage.runNanoseconds)
      .member("cpu_wait_ns", usage.cpuWaitNanoseconds)
      .member("allocated_cpus", usage.allocatedCpus)
      .member("cores", usage.cores)
      .member("launcher", usage.launcher)
      .member("batch", usage.isBatchJob);
  json.key("busy_threads").list(usage.busyThreads, [&](const ThreadUsage &thread) {
    json.open('[').value(thread.runNanoseconds).value(thread.cpuWaitNanoseconds);
    json.value(thread.allowedCpus).value(thread.usedCpus);
    json.value(thread.fromNanoseconds).value(thread.untilNanoseconds).close(']');
  });
  json.close('}');
}

} // namespace pragmeter
