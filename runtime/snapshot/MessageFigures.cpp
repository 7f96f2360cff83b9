#include "runtime/snapshot/MessageFigures.h"

#include "runtime/process/MpiFigures.h"
#include "support/Rounding.h"
#include "support/ShortList.h"

#include <algorithm>

namespace pragmeter::mpi {
namespace {

const char *describe(Obstacle obstacle) {
  switch (obstacle) {
  case Obstacle::UnknownAbi:
    return "MPI's messages are unknown: its library has neither Open MPI's ABI nor MPICH's; "
           "--auto=mpi times the calls of any MPI";
  case Obstacle::Static:
    return "MPI's messages are unknown: it is linked statically; link its shared library, or time "
           "the calls with --auto=mpi";
  case Obstacle::LoadedLate:
    return "MPI's messages are unknown: it was loaded after the program had started; use "
           "'pragmeter run --preload'";
  case Obstacle::LoadedAgain:
    return "MPI's messages are unknown: its library was unloaded and loaded again; name it in "
           "LD_PRELOAD to keep it loaded";
  case Obstacle::NoLayer:
    return "MPI's messages are unknown: lib/pragmeter/mpi.so could not be loaded; install it "
           "beside the runtime";
  case Obstacle::Protected:
    return "MPI's messages are unknown: the system forbids changing the symbols of its library; "
           "--auto=mpi times the calls";
  case Obstacle::InitialisedBefore:
    return "MPI's messages are unknown: MPI_Init came before the runtime had started; use "
           "'pragmeter run --preload'";
  case Obstacle::GaveUp:
    return "MPI's messages are unknown: counting stopped on the way, for want of memory or "
           "because a thread stalled";
  default:
    return nullptr;
  }
}

Traffic trafficOf(const Tally &tally) { return {tally.count, tally.sum}; }

class Collector {
public:
  Collector(const Profile &profile, Subject &subject, const Figures &figures, Messages &messages)
      : profile(profile), subject(subject), view(subject.view), figures(figures),
        messages(messages) {}

  void addSpan() {
    const uint64_t began = figures.began;
    if (!began)
      return;
    messages.rank = figures.rank;
    messages.size = figures.size;
    const uint64_t ended = figures.ended ? uint64_t(figures.ended) : subject.moment.ticks;
    messages.began = subject.sinceStart(began);
    messages.ended = std::max(subject.sinceStart(ended), messages.began);
    uint64_t ticks = figures.inMainThread;
    if (const uint64_t open = figures.mainCallStarted; open && open < ended)
      ticks += ended - open;
    messages.mpiNanoseconds = std::min(nanoseconds(ticks), messages.ended - messages.began);
    messages.otherThreadsMpiNanoseconds = nanoseconds(figures.inOtherThreads);
  }

  void addPaths() {
    std::vector<Path> steps;
    std::vector<std::pair<size_t, const PathRecord *>> ends;
    PathRecord *address = figures.latestPath;
    view.walk(address, &PathRecord::previous, [&](PathRecord &record) {
      const auto sites = view.at(address, record.depth * sizeof(uint32_t))->sites();
      address = record.previous;
      if (sites.empty() || record.kind >= MpiKind::Count)
        throw DamagedFigures();
      for (size_t level = sites.size(); level-- > 0;)
        steps.push_back(
            {level + 1 == sites.size() ? noParent : int32_t(steps.size() - 1), sites[level]});
      ends.emplace_back(steps.size() - 1, &record);
    });
    const std::vector<int32_t> indices = subject.indicesIn(profile, steps);
    std::vector<const PathRecord *> records(profile.paths.size());
    for (const auto &[step, record] : ends)
      if (indices[step] >= 0)
        records[indices[step]] = record;
    const std::vector<std::optional<uint32_t>> before = findPathsBefore();
    for (uint32_t path = 0; path < records.size(); ++path)
      if (const PathRecord *record = records[path])
        messages.paths.push_back({path, record->kind, trafficOf(record->sent),
                                  trafficOf(record->received), record->unseen,
                                  nanoseconds(record->gap), before[path], sizesOf(*record)});
  }

  void addPartners() {
    view.walk(figures.latestPartner.load(), &PartnerRecord::previous,
              [&](const PartnerRecord &record) {
                if (record.rank < messages.size && (record.sent.count || record.received.count))
                  messages.partners.push_back(
                      {record.rank, trafficOf(record.sent), trafficOf(record.received)});
              });
    std::ranges::sort(messages.partners, {}, &Partner::rank);
    messages.unplaced = figures.unplaced;
  }

  void addTraced() {
    view.walk(figures.firstTraced.load(), &TracedBlock::next, [&](const TracedBlock &block) {
      for (TracedMessage end : std::span(block.ends, std::min(block.count.load(), block.room))) {
        end.posted = subject.sinceStart(end.posted);
        end.time = subject.sinceStart(end.time);
        if (end.partner < messages.size)
          messages.traced.push_back(end);
      }
    });
    messages.untraced = figures.untraced;
  }

private:
  uint64_t nanoseconds(uint64_t ticks) const {
    return rounded(double(ticks) * subject.nanosecondsPerTick);
  }

  /// The process may be in the middle of adding a call.
  std::vector<SizedCalls> sizesOf(const PathRecord &path) const {
    std::vector<SizedCalls> sizes;
    for (uint32_t sizeClass = 0; sizeClass < sizeClassCount; ++sizeClass) {
      const SizeRecord *record = view.at(path.sizes[sizeClass].load());
      const uint64_t count = record ? uint64_t(record->time.count) : 0;
      if (!count)
        continue;
      const uint64_t ticks = record->time.sum;
      const auto &[fastest, next] = record->prompt;
      sizes.push_back({sizeClass, count, record->bytes, nanoseconds(ticks),
                       nanoseconds(std::min<uint64_t>(record->fastest, ticks)),
                       std::min(fastest.count + next.count, count),
                       nanoseconds(std::min(fastest.sum + next.sum, ticks))});
    }
    return sizes;
  }

  std::vector<std::optional<uint32_t>> findPathsBefore() const {
    std::vector<std::optional<uint32_t>> before(profile.paths.size());
    for (const Thread &thread : profile.threads) {
      std::vector<std::pair<uint64_t, uint32_t>> starts;
      for (const Row &row : thread.rows)
        if (row.lastStartNanoseconds)
          starts.emplace_back(row.lastStartNanoseconds, row.path);
      std::ranges::sort(starts);
      std::unordered_map<uint32_t, uint32_t> latestBelow;
      for (const auto &[start, path] : starts) {
        const auto [parent, site] = profile.paths[path];
        if (!profile.sites[site].callsMpi)
          latestBelow[parent] = path;
        else if (!before[path] && latestBelow.contains(parent))
          before[path] = latestBelow[parent];
      }
    }
    return before;
  }

  const Profile &profile;
  Subject &subject;
  const View &view;
  const Figures &figures;
  Messages &messages;
};

void noteUnseen(Profile &profile, const Messages &messages) {
  ShortList names;
  std::set<uint32_t> sites;
  for (const PathMessages &path : messages.paths)
    if (const uint32_t site = profile.paths[path.path].site;
        path.unseen && sites.insert(site).second)
      names.add(profile.sites[site].name);
  if (names.size())
    profile.notes.push_back(names.text() +
                            ": the bytes are unknown, because a receive failed or was freed "
                            "before its end, or MPI did not tell its size");
  if (messages.unplaced)
    profile.notes.emplace_back(
        "some messages have no partner, because it has no rank in MPI_COMM_WORLD");
}

} // namespace

void addMessages(Profile &profile, Subject &subject, bool withTimeline) {
  const char *obstacle = describe(subject.board.mpiObstacle);
  if (obstacle)
    profile.notes.emplace_back(obstacle);
  const Figures *figures = subject.view.at(subject.board.mpiFigures.load());
  if (!figures)
    return;
  const auto messages = std::make_shared<Messages>();
  messages->isPartial = obstacle != nullptr;
  Collector collector(profile, subject, *figures, *messages);
  collector.addSpan();
  collector.addPaths();
  collector.addPartners();
  if (withTimeline)
    collector.addTraced();
  noteUnseen(profile, *messages);
  profile.messages = messages;
}

} // namespace pragmeter::mpi
