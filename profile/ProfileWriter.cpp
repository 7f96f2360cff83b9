#include "profile/ProfileWriter.h"

#include "profile/DeviceWriter.h"
#include "profile/Fields.h"
#include "profile/HotCode.h"
#include "profile/Messages.h"
#include "profile/TraceWriter.h"
#include "support/Format.h"

#include <algorithm>

namespace pragmeter {
namespace {

void writeProcess(JsonWriter &json, const Process &process) {
  json.open('{')
      .member("run", process.run)
      .member("program", process.program)
      .member("host", process.host)
      .member("pid", process.pid)
      .member("rank", process.rank)
      .member("size", process.size)
      .member("forked", process.forked)
      .member("complete", process.complete)
      .member("started_unix_us", process.startedUnixMicros)
      .member("ns", process.nanoseconds)
      .member("region_cost_ns", process.regionCostNanoseconds)
      .close('}');
}

void writeEvents(JsonWriter &json, const std::vector<Event> &events) {
  json.newLine().key("events").list(events, [&](const Event &event) { json.value(event.name); });
  if (std::ranges::any_of(events, [](const Event &event) { return event != Event(event.name); }))
    json.newLine().key("event_kinds").objects(events, writeEventMembers, false);
}

void writeCounted(JsonWriter &json, const PerValue<Op, uint64_t> &ops,
                  const std::vector<FindingWeight> &findings) {
  json.key("counted").list(ops, [&](uint64_t amount) { json.value(amount); });
  if (findings.empty())
    return;
  json.key("findings").open('[');
  for (const auto [finding, weight] : findings)
    json.open('[').value(finding).value(weight).close(']');
  json.close(']');
}

void writeWorkContext(JsonWriter &json, const Profile &profile) {
  json.newLine().member("machine", profile.machine).member("before_lto", profile.countedBeforeLto);
  if (profile.peaks)
    json.member("peaks", writePeaks(*profile.peaks));
  json.key("findings").objects(profile.findings, writeFindingMembers);
}

auto stored(const auto &value) { return value; }
auto stored(const Work &work) { return amountOf(work); }

/// `isShared` says that other threads call the region too.
void writeRow(JsonWriter &json, const Row &row, bool isShared) {
  Row blank;
  if (!isShared) // It would only slow down the reading of large jobs.
    blank.lastStartNanoseconds = row.lastStartNanoseconds;
  bool hasKeys = row.counted || !row.counters.empty();
  json.open('[').value(row.path);
#define PRAGMETER_ROW_FIELD(type, member, first, place, key, way)                                  \
  if (field::Place::place == field::Place::Listed)                                                 \
    json.value(stored(row.member));                                                                \
  else                                                                                             \
    hasKeys |= row.member != blank.member;
#include "profile/RowFields.inc"
  if (hasKeys) {
    json.open('{');
    if (!row.counters.empty())
      json.member("counters", row.counters);
#define PRAGMETER_ROW_FIELD(type, name, first, place, key, way)                                    \
  if (field::Place::place == field::Place::Keyed && row.name != blank.name)                        \
    json.member(key, stored(row.name));
#include "profile/RowFields.inc"
    if (row.counted)
      writeCounted(json, *row.counted, row.findings);
    json.close('}');
  }
  json.close(']');
}

/// Whether a reader of that format would get every figure right.
bool fitsFormat1(const Profile &profile) {
  return std::ranges::all_of(profile.events, &Event::addsUp) &&
         std::ranges::none_of(profile.threads, [](const Thread &thread) {
           return std::ranges::any_of(thread.rows, &Row::timeUnknown);
         });
}

} // namespace

std::string writeProfile(const Profile &profile) {
  std::string out;
  JsonWriter json(out);
  json.open('{').member("format", fitsFormat1(profile) ? 1 : newestProfileFormat).key("process");
  writeProcess(json, profile.process);
  json.newLine().member("notes", profile.notes);
  writeEvents(json, profile.events);

  json.newLine().key("sites").objects(profile.sites, [](JsonWriter &json, const Site &site) {
    writeSiteMembers(json, site);
    if (site.digest)
      json.member("digest", fmt::format("{:016x}", *site.digest));
  });
  json.newLine().key("paths").open('[');
  for (const Path &path : profile.paths)
    json.open('[').value(path.parent).value(path.site).close(']');
  std::vector<uint32_t> callers(profile.paths.size());
  for (const Thread &thread : profile.threads)
    for (const Row &row : thread.rows)
      callers[row.path] += row.calls != 0;
  json.close(']').newLine().key("threads").open('[');
  for (const Thread &thread : profile.threads) {
    json.newLine().open('{').member("number", thread.number).member("pooled", thread.pooled);
    if (thread.startedNanoseconds)
      json.member("started_ns", thread.startedNanoseconds)
          .member("ended_ns", thread.endedNanoseconds);
    json.key("rows").list(
        thread.rows, [&](const Row &row) { writeRow(json.newLine(), row, callers[row.path] > 1); });
    json.close('}');
  }
  json.close(']');
  if (!profile.machine.empty())
    writeWorkContext(json, profile);
  if (profile.device)
    writeDeviceProfile(json.newLine().key("device"), *profile.device);
  if (profile.samples)
    writeSamples(json.newLine().key("samples"), *profile.samples);
  if (profile.hotCode)
    writeHotCode(json.newLine().key("hot_code"), *profile.hotCode);
  if (profile.usage)
    writeUsage(json.newLine().key("usage"), *profile.usage);
  if (profile.messages)
    writeMessages(json.newLine().key("messages"), *profile.messages);
  if (profile.trace)
    writeTrace(json.newLine().key("trace"), *profile.trace);
  json.close('}');
  out += '\n';
  return out;
}

} // namespace pragmeter
