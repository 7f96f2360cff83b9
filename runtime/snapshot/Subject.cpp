#include "runtime/snapshot/Subject.h"

#include "runtime/process/Process.h"
#include "runtime/threads/ThreadState.h"
#include "support/Rounding.h"

#include <map>

namespace pragmeter {

Subject::Subject(const View &view, const Board &board, bool wasAskedFor)
    : view(view), board(board), wasAskedFor(wasAskedFor),
      asker(wasAskedFor ? view.at(board.asker) : nullptr),
      moment(wasAskedFor ? board.askedAt : Instant{readClock(), nanosecondsSinceStart(board.life)}),
      counters(readPosting<CounterFacts>(board.counterFacts, view)),
      nanosecondsPerTick(pragmeter::nanosecondsPerTick()), clockPairTicks(ticksPerClockPair()) {}

const std::vector<const SharedSite *> &Subject::sites() {
  view.walk((known.empty() ? board.firstSite : known.back()->next).load(), &SharedSite::next,
            [this](const SharedSite &site) {
              numbers.emplace(site.descriptor.index, known.size());
              known.push_back(&site);
            });
  return known;
}

uint64_t Subject::sinceStart(uint64_t ticks) const {
  const double before = double(int64_t(moment.ticks - ticks)) * nanosecondsPerTick;
  return rounded(std::max(0.0, double(moment.nanoseconds) - before));
}

uint32_t Subject::numberOf(uint32_t siteIndex) {
  if (!numbers.contains(siteIndex))
    sites();
  const auto found = numbers.find(siteIndex);
  return found != numbers.end() ? found->second : throw DamagedFigures();
}

std::vector<int32_t> Subject::indicesIn(const Profile &profile, const std::vector<Path> &paths) {
  std::map<std::pair<int32_t, uint32_t>, int32_t> inProfile;
  for (size_t path = 0; path < profile.paths.size(); ++path)
    inProfile[{profile.paths[path].parent, profile.paths[path].site}] = int32_t(path);
  std::vector<int32_t> indices;
  for (const auto [parent, siteIndex] : paths) {
    const auto found =
        inProfile.find({parent == noParent ? noParent : indices.at(parent), numberOf(siteIndex)});
    indices.push_back(found == inProfile.end() ? unknownPath : found->second);
  }
  return indices;
}

} // namespace pragmeter
