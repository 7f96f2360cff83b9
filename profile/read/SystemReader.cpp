#include "profile/read/SystemReader.h"

namespace pragmeter {
namespace {

void readPlace(element value, Place &place) {
  Fields fields(value, "a place");
  for (std::string *text : {&place.module, &place.function, &place.inlined, &place.file})
    *text = as<std::string_view>(fields.next(), "a place's name");
  place.line = asBelow(limit32, fields.next(), "a place's line");
}

void readPathSamples(element value, size_t pathCount, size_t placeCount, PathSamples &samples) {
  Fields fields(value, "a path's samples");
  const auto path = as<int64_t>(fields.next(), "a sampled path");
  if (path < noParent || path >= int64_t(pathCount))
    damaged("a sampled path", "is out of range");
  samples.path = int32_t(path);
  SystemCosts &costs = samples.costs;
  for (uint64_t *amount : {&samples.unseenNanoseconds, &costs.blockedNanoseconds,
                           &costs.cpuWaitNanoseconds, &costs.kernelNanoseconds, &costs.grownBytes})
    *amount = as<uint64_t>(fields.next(), "a sampled path's figure");
  for (Fields counts(fields.next(), "a list of samples"); !counts.empty();) {
    const uint32_t place = asBelow(placeCount, counts.next(), "a sample's place");
    samples.counts.push_back({place, as<uint64_t>(counts.next(), "a count of samples")});
  }
}

void readThreadUsage(element value, ThreadUsage &thread) {
  Fields fields(value, "a busy thread");
  for (uint64_t *time : {&thread.runNanoseconds, &thread.cpuWaitNanoseconds})
    *time = as<uint64_t>(fields.next(), "a busy thread's time");
  for (std::string *cpus : {&thread.allowedCpus, &thread.usedCpus})
    *cpus = as<std::string_view>(fields.next(), "a busy thread's CPUs");
  for (uint64_t *time : {&thread.fromNanoseconds, &thread.untilNanoseconds})
    *time = as<uint64_t>(fields.next(), "a busy thread's time");
}

} // namespace

std::optional<Samples> readSamples(object root, size_t pathCount) {
  if (root["samples"].error())
    return std::nullopt;
  const auto fields = memberAs<object>(root, "samples");
  Samples samples;
  samples.periodNanoseconds = memberAs<uint64_t>(fields, "period_ns");
  samples.programModule = memberAs<std::string_view>(fields, "program");
  readList(fields, "places", samples.places, readPlace);
  readList(fields, "paths", samples.paths, [&](element value, PathSamples &path) {
    readPathSamples(value, pathCount, samples.places.size(), path);
  });
  return samples;
}

std::optional<Usage> readUsage(object root) {
  if (root["usage"].error())
    return std::nullopt;
  const auto fields = memberAs<object>(root, "usage");
  const auto amount = [&](std::string_view key) {
    return asOptional<uint64_t>(member(fields, key), key);
  };
  Usage usage;
  usage.processor = memberAs<std::string_view>(fields, "processor");
  readList(fields, "builds", usage.builds, [](element value, Build &build) {
    build.compiler = memberAs<std::string_view>(as<object>(value, "a build"), "compiler");
    build.flags = memberAs<std::string_view>(as<object>(value, "a build"), "flags");
  });
  usage.peakBytes = amount("peak_bytes");
  usage.bytesRead = amount("bytes_read");
  usage.bytesWritten = amount("bytes_written");
  usage.runNanoseconds = memberAs<uint64_t>(fields, "run_ns");
  usage.cpuWaitNanoseconds = memberAs<uint64_t>(fields, "cpu_wait_ns");
  usage.allocatedCpus = memberAs<std::string_view>(fields, "allocated_cpus");
  readList(fields, "cores", usage.cores,
           [](element value, uint32_t &core) { core = asBelow(CpuSet().size(), value, "a core"); });
  usage.launcher = memberAs<std::string_view>(fields, "launcher");
  usage.isBatchJob = memberAs<bool>(fields, "batch");
  readList(fields, "busy_threads", usage.busyThreads, readThreadUsage);
  return usage;
}

} // namespace pragmeter
