#include "report/formats/json/ChromeTrace.h"

#include "profile/Json.h"
#include "profile/read/ProfileReader.h"
#include "report/figures/Lifetime.h"
#include "report/formats/json/Arrows.h"
#include "report/runs/RunReport.h"
#include "support/Format.h"
#include "support/Units.h"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>

namespace pragmeter {
namespace {

constexpr PerValue<TransferKind, std::string_view> transferLabels{
    {"copy to device", "copy from device", "copy on device", "copy between devices", "memset",
     "migration to device", "migration from device"}};

double startOf(const Process &process, uint64_t firstUnixMicros) {
  return double(process.startedUnixMicros - std::min(process.startedUnixMicros, firstUnixMicros));
}

/// Writes the events of one process after another.
class Timeline {
public:
  Timeline(std::FILE *stream, uint64_t firstUnixMicros, const Arrows &arrows)
      : stream(stream), firstUnixMicros(firstUnixMicros), arrows(arrows) {
    json.open('{').member("displayTimeUnit", "ns").key("traceEvents").open('[');
  }

  void add(uint32_t file, const Profile &profile, const Trace &trace) {
    const Process &process = profile.process;
    ++processNumber;
    offset = startOf(process, firstUnixMicros) + arrows.shiftOf(file);
    lanes.clear();
    longest = longestIn(double(process.nanoseconds));
    lanesOfThreads.clear();
    name("process_name", 0,
         fmt::format("{}{} on {} (pid {})",
                     process.rank ? fmt::format("rank {}: ", *process.rank) : "", process.program,
                     process.host, process.pid));
    for (const TracedThread &thread : trace.threads) {
      addThread(profile, thread);
      placesOfThreads[{file, thread.number}] = {processNumber, lanesOfThreads[thread.id]};
    }
    if (profile.device)
      addDevices(*profile.device, trace.deviceEvents);
  }

  /// After the last process.
  void drawMessages() {
    for (const Arrow &arrow : arrows.all()) {
      const auto from = placesOfThreads.find({arrow.from.process, arrow.from.thread}),
                 to = placesOfThreads.find({arrow.to.process, arrow.to.thread});
      if (from == placesOfThreads.end() || to == placesOfThreads.end())
        continue;
      ++arrowCount;
      const auto put = [&](std::string_view phase, const MessageEnd &end, auto place) -> auto & {
        const auto [process, lane] = place->second;
        begin(phase, "message", lane, process).member("cat", "message").member("id", arrowCount);
        return json.member("ts", end.micros + arrows.shiftOf(end.process));
      };
      put("s", arrow.from, from).key("args").open('{').member("bytes", arrow.bytes);
      json.member("tag", arrow.tag).close('}').close('}');
      put("f", arrow.to, to).member("bp", "e").close('}');
    }
  }

  void finish(const std::vector<std::string> &notes) {
    json.close(']').key("metadata").open('{').member("notes", notes).close('}').close('}');
    text += '\n';
    flush();
  }

  uint32_t processNumber = 0;
  Sum withheld = 0;

private:
  bool isCredible(uint64_t duration, bool isUnknown = false) {
    const bool fits = !isUnknown && double(duration) <= longest;
    withheld += !fits;
    return fits;
  }

  void flush() {
    std::fwrite(text.data(), 1, text.size(), stream);
    text.clear();
  }

  JsonWriter &begin(std::string_view phase, std::string_view label, uint32_t lane) {
    return begin(phase, label, lane, processNumber);
  }

  JsonWriter &begin(std::string_view phase, std::string_view label, uint32_t lane,
                    uint32_t process) {
    if (constexpr size_t blockBytes = 1 << 16; text.size() > blockBytes)
      flush();
    return json.newLine()
        .open('{')
        .member("ph", phase)
        .member("name", label)
        .member("pid", process)
        .member("tid", lane);
  }

  JsonWriter &at(uint64_t nanoseconds) {
    return json.member("ts", offset + double(nanoseconds) / 1000);
  }

  JsonWriter &slice(std::string_view label, std::string_view category, uint32_t lane,
                    uint64_t start, uint64_t duration) {
    begin("X", label, lane).member("cat", category);
    return at(start).member("dur", double(duration) / 1000);
  }

  void name(std::string_view what, uint32_t lane, std::string_view label) {
    begin("M", what, lane).key("args").open('{').member("name", label).close('}').close('}');
  }

  /// Viewers take a thread's number for unique among all processes.
  uint32_t laneNamed(const std::string &label) {
    const auto [entry, isNew] = lanes.try_emplace(label, laneCount + 1);
    if (isNew)
      name("thread_name", ++laneCount, label);
    return entry->second;
  }

  uint32_t laneOfThread(uint32_t id) {
    const auto known = lanesOfThreads.find(id);
    return known != lanesOfThreads.end() ? known->second
                                         : laneNamed(fmt::format("thread with id {}", id));
  }

  void addThread(const Profile &profile, const TracedThread &thread) {
    const uint32_t lane = lanesOfThreads[thread.id] =
        laneNamed(fmt::format("thread {}", thread.number));
    std::set<uint32_t> unknown;
    for (const Thread &same : profile.threads)
      if (same.number == thread.number)
        for (const Row &row : same.rows)
          if (row.timeUnknown)
            unknown.insert(profile.paths[row.path].site);
    // Viewers nest slices that start together in the order given.
    std::vector<TracedCall> calls(thread.calls.rbegin(), thread.calls.rend());
    std::ranges::sort(calls, {},
                      [](const TracedCall &call) { return std::pair(call.start, ~call.duration); });
    for (const TracedCall &call : calls) {
      if (!isCredible(call.duration, unknown.contains(call.site)))
        continue;
      const Site &site = profile.sites[call.site];
      slice(site.name, site.callsMpi ? "mpi" : siteKindNames[size_t(site.kind)], lane, call.start,
            call.duration)
          .close('}');
    }
  }

  void addDevices(const DeviceProfile &figures, const std::vector<TracedDeviceEvent> &events) {
    std::unordered_map<uint32_t, const TracedDeviceEvent *> calls;
    for (const TracedDeviceEvent &event : events)
      if (event.kind == TracedKind::Call && isCredible(event.duration)) {
        const auto activity = HostActivity(event.what);
        slice(activity == HostActivity::Api ? "call" : hostActivityNames[activity], "device call",
              laneOfThread(event.thread), event.start, event.duration)
            .close('}');
        if (event.correlation)
          calls[event.correlation] = &event;
      }
    for (const TracedDeviceEvent &event : events)
      if (event.kind != TracedKind::Call && isCredible(event.duration)) {
        const auto call = calls.find(event.correlation);
        addWork(figures, event, call != calls.end() ? *call->second : event);
      }
  }

  void addWork(const DeviceProfile &figures, const TracedDeviceEvent &work,
               const TracedDeviceEvent &origin) {
    const Device &device = figures.devices[work.device];
    const uint32_t lane =
        laneNamed(device.api == DeviceApi::Cuda
                      ? fmt::format("GPU {}, stream {}", device.number, work.stream)
                      : fmt::format("device {}, for thread id {}", device.number, work.thread));
    if (work.kind == TracedKind::Kernel) {
      const std::string &kernel = figures.kernels[work.what];
      slice(kernel.empty() ? "kernel" : kernel, "kernel", lane, work.start, work.duration)
          .close('}');
    } else {
      slice(transferLabels[TransferKind(work.what)], "transfer", lane, work.start, work.duration);
      json.key("args").open('{').member("bytes", work.bytes).close('}').close('}');
    }
    if (!origin.thread)
      return;
    ++arrowCount;
    begin("s", "launch", laneOfThread(origin.thread))
        .member("cat", "launch")
        .member("id", arrowCount);
    at(std::min(origin.start, work.start)).close('}');
    begin("f", "launch", lane).member("cat", "launch").member("id", arrowCount).member("bp", "e");
    at(work.start).close('}');
  }

  std::FILE *stream;
  const uint64_t firstUnixMicros;
  const Arrows &arrows;
  std::string text;
  JsonWriter json{text};
  double offset = 0;  ///< Of the current process, in microseconds.
  double longest = 0; ///< That anything in it can have taken, in nanoseconds.
  std::map<std::string, uint32_t> lanes;
  std::unordered_map<uint32_t, uint32_t> lanesOfThreads;
  uint32_t laneCount = 1 << 20; ///< Above the numbers of processes.
  uint64_t arrowCount = 0;
  /// By file and thread number, the process and the lane.
  std::map<std::pair<uint32_t, uint32_t>, std::pair<uint32_t, uint32_t>> placesOfThreads;
};

} // namespace

std::vector<std::string> writeChromeTrace(const RunIndex &index, const Run &run,
                                          std::FILE *stream) {
  ProfileReader reader;
  uint64_t firstUnixMicros = UINT64_MAX;
  for (const uint32_t file : run.files)
    firstUnixMicros =
        std::min(firstUnixMicros, reader.readProcess(index.files[file]).startedUnixMicros);

  // Messages come first, since they tell how to align the processes.
  Arrows arrows;
  std::vector<uint32_t> readable;
  std::vector<std::string> notes = index.unreadable;
  for (const uint32_t file : run.files)
    try {
      if (run.files.size() > 1)
        if (const Profile &profile = reader.read(index.files[file]); profile.messages)
          arrows.add(file, startOf(profile.process, firstUnixMicros), *profile.messages);
      readable.push_back(file);
    } catch (const InputError &error) {
      notes.emplace_back(error.what());
    }
  const std::vector<std::string> onArrows = arrows.settle();

  Timeline timeline(stream, firstUnixMicros, arrows);
  Sum dropped = 0, untraced = 0, unfinished = 0, conditionalGraphs = 0;
  for (const uint32_t file : readable)
    try {
      const Profile &profile = reader.read(index.files[file]);
      untraced += !profile.trace;
      if (!profile.trace)
        continue;
      timeline.add(file, profile, *profile.trace);
      dropped += profile.trace->dropped;
      unfinished += !profile.process.complete;
      if (profile.device)
        for (const DeviceRow &row : profile.device->rows)
          conditionalGraphs += row.work.conditionalGraphs;
    } catch (const InputError &error) {
      notes.emplace_back(error.what());
    }
  notes = summarise(std::move(notes));
  if (timeline.processNumber == 0) {
    notes.push_back("run '" + run.name +
                    "' has no timeline; run the program with PRAGMETER_TRACE=1");
    throw InputError(notes);
  }
  if (untraced)
    notes.push_back(showCountOf(untraced, "process has", "processes have") + " no timeline");
  if (unfinished)
    notes.push_back(showCountOf(unfinished, "process", "processes") +
                    " had not finished, so calls that were still open are missing");
  if (timeline.withheld)
    notes.push_back("the timeline leaves out " + showCountOf(timeline.withheld, "event", "events") +
                    " whose time is unknown, or longer than the process ran");
  if (dropped)
    notes.push_back(describeDropped(dropped));
  if (conditionalGraphs)
    notes.emplace_back("graphs with conditional nodes were launched, so the GPU did at least what "
                       "is shown: CUPTI may trace only one pass of such a node's body");
  notes.insert(notes.end(), onArrows.begin(), onArrows.end());
  timeline.drawMessages();
  timeline.finish(notes);
  return notes;
}

} // namespace pragmeter
