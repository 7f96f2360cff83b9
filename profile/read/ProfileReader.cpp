#include "profile/read/ProfileReader.h"

#include "profile/Fields.h"
#include "profile/Json.h"
#include "profile/ProfileWriter.h"
#include "profile/read/DeviceReader.h"
#include "profile/read/HotCodeReader.h"
#include "profile/read/MessagesReader.h"
#include "profile/read/SystemReader.h"
#include "profile/read/TraceReader.h"

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cstring>
#include <fcntl.h>
#include <set>
#include <sys/stat.h>
#include <unistd.h>

namespace pragmeter {
namespace {

class InputFile {
public:
  // O_NONBLOCK, so that a named pipe is refused rather than waited on.
  explicit InputFile(const std::string &path)
      : descriptor(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {
    if (descriptor < 0)
      throw InputError(fmt::format("cannot be opened: {}", std::strerror(errno)));
  }
  InputFile(const InputFile &) = delete;
  ~InputFile() { ::close(descriptor); }

  size_t size() const {
    struct stat status;
    if (::fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode))
      throw InputError("is not a regular file");
    if (status.st_size == 0)
      throw InputError("is empty; the disk may have been full when it was written");
    if (static_cast<uint64_t>(status.st_size) > limits::fileBytes)
      throw InputError("is larger than the 1 GiB that a profile may be");
    return status.st_size;
  }

  /// Returns up to `limit` bytes, which lie in `buffer` with the padding that simdjson needs.
  std::string_view read(std::string &buffer, size_t limit) const {
    buffer.resize(std::max(buffer.size(), limit + simdjson::SIMDJSON_PADDING));
    size_t length = 0;
    while (length < limit) {
      ssize_t got = ::read(descriptor, &buffer[length], limit - length);
      if (got == 0)
        break;
      if (got < 0 && errno != EINTR)
        throw InputError(fmt::format("cannot be read: {}", std::strerror(errno)));
      length += std::max<ssize_t>(got, 0);
    }
    return {buffer.data(), length};
  }

private:
  int descriptor;
};

void readHeader(element document, Process &process) {
  uint64_t format = 0;
  if (document["format"].get(format) || format == 0)
    throw InputError("is not a Pragmeter profile: it has no format number");
  if (format > newestProfileFormat)
    throw InputError(fmt::format("is in format {}, newer than the format {} that this Pragmeter "
                                 "reads; upgrade Pragmeter to read it",
                                 format, newestProfileFormat));
  auto root = as<object>(document, "the profile");
  if (root["process"].error() && !root["regions"].error())
    throw InputError("is a report, not a profile; name the profiles that it was made from");

  auto header = memberAs<object>(root, "process");
  auto optionalBelow = [&](uint64_t limit, std::string_view key) -> std::optional<uint32_t> {
    element value = member(header, key);
    return value.is_null() ? std::nullopt : std::optional<uint32_t>(asBelow(limit, value, key));
  };
  process.run = memberAs<std::string_view>(header, "run");
  process.program = memberAs<std::string_view>(header, "program");
  process.host = memberAs<std::string_view>(header, "host");
  process.pid = memberAs<uint64_t>(header, "pid");
  process.size = optionalBelow(limit32, "size");
  process.rank = optionalBelow(process.size ? *process.size : limit32, "rank");
  process.forked = memberAs<bool>(header, "forked");
  if (process.forked)
    process.rank.reset();
  process.complete = memberAs<bool>(header, "complete");
  process.startedUnixMicros =
      asBelow(limit62, member(header, "started_unix_us"), "started_unix_us");
  process.nanoseconds = memberAs<uint64_t>(header, "ns");
  process.regionCostNanoseconds = memberAs<double>(header, "region_cost_ns");
  if (process.regionCostNanoseconds < 0)
    damaged("region_cost_ns", "is negative");
}

uint64_t readHash(std::string_view digits, std::string_view what) {
  uint64_t hash = 0;
  const char *first = std::to_address(digits.begin()), *end = first + digits.size();
  if (digits.size() != 16 || std::from_chars(first, end, hash, 16).ptr != end)
    damaged(what, "is not 16 hexadecimal digits");
  return hash;
}

void readSite(element value, Site &site) {
  auto fields = as<object>(value, "a site");
  site.id = readHash(memberAs<std::string_view>(fields, "id"), "a site's id");
  site.name = memberAs<std::string_view>(fields, "name");
  site.kind =
      asNamed<SiteKind>(siteKindNames, member(fields, "kind"), "kind").value_or(SiteKind::Block);
  site.file = memberAs<std::string_view>(fields, "file");
  site.line = asBelow(limit32, member(fields, "line"), "line");
  site.function = memberAs<std::string_view>(fields, "function");
  // Looking up a key that is absent would slow down the merging of large jobs.
  site.digest = std::nullopt;
  if (fields.size() > 6 && !fields["digest"].error())
    site.digest = readHash(memberAs<std::string_view>(fields, "digest"), "a site's digest");
  const auto isSet = [&](std::string_view key) {
    return fields.size() > (site.digest ? 7 : 6) && !fields[key].error() &&
           memberAs<bool>(fields, key);
  };
  site.automatic = isSet("automatic");
  site.callsMpi = isSet("mpi");
}

Work readWork(element value, std::string_view key) {
  auto amount = asOptional<double>(value, key);
  if (amount && *amount < 0)
    damaged(key, "is negative");
  return {amount ? Work::State::Given : Work::State::Invalid, amount.value_or(0)};
}

void readFinding(element value, Finding &finding) {
  auto fields = as<object>(value, "a finding");
  finding.kind = asNamed<FindingKind>(findingKindNames, member(fields, "kind"), "kind")
                     .value_or(FindingKind::NotVectorised);
  finding.file = memberAs<std::string_view>(fields, "file");
  finding.line = asBelow(limit32, member(fields, "line"), "line");
  finding.text = memberAs<std::string_view>(fields, "text");
  finding.fix = memberAs<std::string_view>(fields, "fix");
}

void readWorkContext(object root, Profile &profile) {
  profile.machine.clear();
  profile.findings.clear();
  profile.countedBeforeLto = false;
  profile.peaks.reset();
  if (root["machine"].error())
    return;
  profile.machine = memberAs<std::string_view>(root, "machine");
  profile.countedBeforeLto = memberAs<bool>(root, "before_lto");
  readList(root, "findings", profile.findings, readFinding);
  if (!root["peaks"].error() &&
      !(profile.peaks = readPeaks(memberAs<std::string_view>(root, "peaks"))))
    damaged("peaks", "lacks a ceiling");
}

FindingWeight readWeight(element value, const Profile &profile) {
  Fields fields(value, "a row's finding");
  const uint32_t finding = asBelow(profile.findings.size(), fields.next(), "a row's finding");
  return {finding, readWork(fields.next(), "a finding's weight").amount};
}

template <typename T> void readField(element value, std::string_view what, T &field) {
  field = as<T>(value, what);
}
template <typename T>
void readField(element value, std::string_view what, std::optional<T> &field) {
  field = asOptional<T>(value, what);
}
void readField(element value, std::string_view what, Work &field) { field = readWork(value, what); }

void readExtras(object extras, const Profile &profile, Row &row) {
  for (auto [key, value] : extras) {
    if (key == "counters") {
      for (element count : as<array>(value, key))
        row.counters.push_back(asOptional<int64_t>(count, "a counter"));
      if (row.counters.size() != profile.events.size())
        damaged("a row", "does not have one counter for each event");
    } else if (key == "counted") {
      Fields fields(value, key);
      for (uint64_t &amount : row.counted.emplace())
        amount = as<uint64_t>(fields.next(), key);
    } else if (key == "findings") {
      for (element weight : as<array>(value, key))
        row.findings.push_back(readWeight(weight, profile));
    }
#define PRAGMETER_ROW_FIELD(type, member, first, place, name, way)                                 \
  if (field::Place::place == field::Place::Keyed && key == (name))                                 \
    readField(value, key, row.member);
#include "profile/RowFields.inc"
  }
  if (row.untimedCalls > row.calls)
    damaged("untimed", "exceeds the row's calls");
}

void readRow(element value, const Profile &profile, Row &row) {
  Fields fields(value, "a row");
  row.path = asBelow(profile.paths.size(), fields.next(), "a row's path");
#define PRAGMETER_ROW_FIELD(type, member, first, place, key, way)                                  \
  if (field::Place::place == field::Place::Listed)                                                 \
    readField(fields.next(), "a row's " key, row.member);                                          \
  else                                                                                             \
    row.member = first;
#include "profile/RowFields.inc"
  row.counters.clear();
  row.counted.reset();
  row.findings.clear();
  if (!fields.empty())
    readExtras(as<object>(fields.next(), "a row's last field"), profile, row);
}

template <typename Enum>
Enum memberNamed(object fields, std::string_view key, std::span<const std::string_view> names) {
  if (const std::optional<Enum> value = asNamed<Enum>(names, member(fields, key), key))
    return *value;
  damaged(key, "has an unknown value");
}

void readEvents(object root, std::vector<Event> &events) {
  readList(root, "events", events, [](element name, Event &event) {
    event = Event(as<std::string_view>(name, "an event"));
  });
  if (events.size() > limits::events)
    throw InputError(fmt::format("has more than the {} events allowed", limits::events));
  std::set<std::string_view> names;
  for (const Event &event : events)
    if (!names.insert(event.name).second)
      damaged("an event", "is listed twice");
  if (events.empty() || root["event_kinds"].error())
    return;
  Fields kinds(member(root, "event_kinds"), "event_kinds");
  for (Event &event : events) {
    const auto fields = as<object>(kinds.next(), "an event's kind");
    event.unit = memberAs<std::string_view>(fields, "unit");
    event.scope = memberNamed<EventScope>(fields, "scope", scopeNames);
    event.combining = memberNamed<Combining>(fields, "combine", combiningNames);
  }
}

void readPaths(object root, Profile &profile) {
  std::vector<uint32_t> depths;
  depths.reserve(profile.paths.size());
  readList(root, "paths", profile.paths, [&](element value, Path &path) {
    Fields fields(value, "a path");
    auto parent = as<int64_t>(fields.next(), "a path's parent");
    // This also rules out cycles.
    if (parent < noParent || parent >= std::ssize(depths))
      damaged("a path's parent", "does not come before it");
    path.parent = static_cast<int32_t>(parent);
    path.site = asBelow(profile.sites.size(), fields.next(), "a path's site");
    depths.push_back(parent == noParent ? 1 : depths[parent] + 1);
    if (depths.back() > limits::treeDepth)
      throw InputError(fmt::format("nests regions deeper than the {} allowed", limits::treeDepth));
    if (depths.size() > limits::paths)
      throw InputError(fmt::format("has more than the {} call paths allowed", limits::paths));
  });
}

void readThreads(object root, Profile &profile) {
  std::vector<uint32_t> lastThreadOnPath(profile.paths.size());
  uint32_t ordinal = 0;
  readList(root, "threads", profile.threads, [&](element value, Thread &thread) {
    auto fields = as<object>(value, "a thread");
    thread.number = asBelow(limit32, member(fields, "number"), "a thread's number");
    thread.pooled = asBelow(limit62, member(fields, "pooled"), "pooled");
    thread.startedNanoseconds = 0;
    thread.endedNanoseconds.reset();
    if (element started; !fields["started_ns"].get(started)) {
      thread.startedNanoseconds = as<uint64_t>(started, "started_ns");
      thread.endedNanoseconds = asOptional<uint64_t>(member(fields, "ended_ns"), "ended_ns");
    }
    ++ordinal;
    readList(fields, "rows", thread.rows, [&](element rowValue, Row &row) {
      readRow(rowValue, profile, row);
      if (std::exchange(lastThreadOnPath[row.path], ordinal) == ordinal)
        damaged("a thread", "has two rows for one path");
    });
  });
}

template <typename Read> void naming(const std::string &path, Read read) {
  try {
    read();
  } catch (const InputError &error) {
    throw InputError(fmt::format("{} {}", path, error.what()));
  }
}

} // namespace

struct ProfileReader::State {
  simdjson::dom::parser parser;
  std::string buffer;
  Profile profile;

  simdjson::simdjson_result<element> parse(std::string_view text) {
    if (text.size() > parser.capacity())
      if (auto error = parser.allocate(text.size() + text.size() / 8, limits::jsonNesting))
        return error;
    return parser.parse(text.data(), text.size(), false);
  }

  element parseWhole(const std::string &path) {
    InputFile file(path);
    element document;
    if (auto error = parse(file.read(buffer, file.size())).get(document))
      throw InputError(error == simdjson::MEMALLOC ? "does not fit in memory"
                       : error == simdjson::DEPTH_ERROR
                           ? "is damaged: its JSON nests too deeply"
                           : "is damaged: it is cut short, or not JSON");
    return document;
  }

  /// The first line is a document of its own once its last comma is made a brace.
  std::optional<element> parseFirstLine(const std::string &path) {
    constexpr size_t longestLine = 2048;
    InputFile file(path);
    size_t end = file.read(buffer, std::min(file.size(), longestLine)).find(",\n");
    if (end == std::string_view::npos)
      return std::nullopt;
    buffer[end] = '}';
    element line;
    if (parse({buffer.data(), end + 1}).get(line) || line["format"].error() ||
        line["process"].error())
      return std::nullopt;
    return line;
  }
};

ProfileReader::ProfileReader() : state(std::make_unique<State>()) {}
ProfileReader::~ProfileReader() = default;

const Profile &ProfileReader::read(const std::string &path) {
  Profile &profile = state->profile;
  naming(path, [&] {
    element document = state->parseWhole(path);
    readHeader(document, profile.process);
    auto root = as<object>(document, "the profile");
    readTexts(root, "notes", profile.notes, "a note");
    readEvents(root, profile.events);
    readList(root, "sites", profile.sites, readSite);
    readPaths(root, profile);
    readWorkContext(root, profile);
    readThreads(root, profile);
    profile.device = readDeviceProfile(root, profile.paths.size());
    profile.samples = readSamples(root, profile.paths.size());
    profile.usage = readUsage(root);
    profile.hotCode = readHotCode(root, profile.sites.size());
    profile.messages = readMessages(root, profile.paths.size());
    profile.trace = readTrace(root, profile);
  });
  return profile;
}

const Process &ProfileReader::readProcess(const std::string &path) {
  naming(path, [&] {
    std::optional<element> line = state->parseFirstLine(path);
    readHeader(line ? *line : state->parseWhole(path), state->profile.process);
  });
  return state->profile.process;
}

} // namespace pragmeter
