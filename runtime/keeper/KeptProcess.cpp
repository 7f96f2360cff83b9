#include "runtime/keeper/KeptProcess.h"

#include "report/figures/Sampled.h"
#include "report/text/Tree.h"
#include "runtime/observe/Loops.h"
#include "runtime/process/Process.h"
#include "runtime/snapshot/Output.h"
#include "runtime/snapshot/Snapshot.h"
#include "runtime/threads/ThreadState.h"

namespace pragmeter {
namespace {

/// An untimed call is long if two looks that are this far apart both find it open.
constexpr uint64_t longCallNanoseconds = 50'000;
/// A look errs by up to its interval, so that grows with the run.
constexpr uint64_t looksInRun = 200, shortestInterval = 5 * millisecond,
                   longestInterval = 100 * millisecond;

struct OpenCall {
  const Node *node;
  Sampler *sampler;
  uint64_t number;
};

std::vector<OpenCall> untimedCalls(const View &view, const Board &board) {
  constexpr size_t mostNodes = 1'000'000;
  std::vector<OpenCall> open;
  view.walk(board.latestThread.load(), &ThreadState::previous, [&](const ThreadState &thread) {
    const size_t trailing = thread.bytesAfterNode();
    const Node *next = thread.endedNanoseconds ? nullptr : thread.latestSampled.load();
    for (size_t steps = 0; next && steps < mostNodes; ++steps) {
      const Node &node = *view.at(next, trailing + sizeof(Sampler));
      Sampler &sampler = samplerOf(node, trailing);
      if (const uint64_t number = node.calls; node.openAs == OpenAs::Untimed)
        open.push_back({&node, &sampler, number});
      next = sampler.previous;
    }
  });
  return open;
}

/// For a process that has reached its exit. A few directives end in their table, and no profile.
bool mayBeExplained(const Profile &profile) {
  return !outputDirectory().empty() ||
         (printsReports() &&
          settings().summarises.value_or(!isSmall(profile.sites, profile.paths.size())));
}

} // namespace

std::unique_ptr<KeptProcess> KeptProcess::find(Family &family, uint64_t stripe) {
  auto view = std::make_unique<View>(family.descriptor, family.offsetOf(stripe));
  auto *board = static_cast<Board *>(view->firstBlock());
  if (!board || !board->isReady)
    return nullptr;
  return std::unique_ptr<KeptProcess>(new KeptProcess(family, stripe, std::move(view), *board));
}

KeptProcess::KeptProcess(Family &family, uint64_t stripe, std::unique_ptr<View> view, Board &board)
    : board(board), file(board.life), life(family, stripe), family(family), stripe(stripe),
      view(std::move(view)) {
  observation.emplace(*this->view, board,
                      [&family, stripe] { return isHeld(family.descriptor, stripe); });
  board.longCallTicks = uint64_t(double(longCallNanoseconds) / nanosecondsPerTick());
}

KeptProcess::~KeptProcess() {
  observation.reset();
  fallocate(family.descriptor, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE,
            off_t(family.offsetOf(stripe)), off_t(family.bytesOf(stripe)));
}

std::optional<Profile>
KeptProcess::snapshot(bool wasAskedFor, bool withTimeline,
                      const std::function<void(const Profile &)> &beforeNaming) {
  const bool hasGone = life.haveGone();
  Profile profile;
  std::optional<RawSamples> samples;
  if (const TreesLock lock(board, hasGone); lock) {
    Subject subject(*view, board, wasAskedFor);
    subject.hasDied = !board.hasExited && hasGone;
    profile = takeSnapshot(subject, withTimeline);
    samples = observation->addTo(profile, subject);
  } else {
    return std::nullopt;
  }
  if (!samples)
    return profile;
  if (beforeNaming && hasNewAddresses(*samples)) {
    profile.samples = nameSamples(*samples, 0);
    beforeNaming(profile);
  }
  // The process waits for its report, and a save on the way must not hold that up. A very short
  // program has too few samples to show.
  const uint64_t age = profile.process.nanoseconds;
  const bool isLast = board.hasExited || hasGone;
  const uint64_t patience = !board.life.forked && age < 20 * millisecond ? 0
                            : isLast || wasAskedFor ? std::max(second, isLast ? age / 100 : 0)
                            : age > second / 2      ? 200 * millisecond
                                                    : 0;
  profile.samples = nameSamples(*samples, patience);
  if (isLast && !board.life.forked && (!board.hasExited || mayBeExplained(profile))) {
    if (beforeNaming && samples->glimpses.size() >=
                            fewestSamples) // Whoever killed the program may not wait for us.
      beforeNaming(profile);
    profile.hotCode = analyseLoops(*samples, profile, 2 * patience);
  }
  return profile;
}

void KeptProcess::lookForLongCalls(uint64_t now) {
  const uint64_t interval = std::clamp((now - board.life.startedNanoseconds) / looksInRun,
                                       shortestInterval, longestInterval);
  const uint64_t ticks = readClock();
  const uint64_t since = ticks - std::exchange(lastLook, ticks);
  const bool isFirstLook = !std::exchange(nextLook, now + interval);
  const TreesLock lock(board, /*hasEnded=*/false);
  if (!lock || isFirstLook)
    return;
  const std::vector<OpenCall> calls = untimedCalls(*view, board);
  if (calls.empty())
    return;
  const timespec gap{0, longCallNanoseconds};
  nanosleep(&gap, nullptr);
  for (const auto [node, sampler, number] : calls) {
    if (node->openAs != OpenAs::Untimed || node->calls != number)
      continue;
    sampler->seenTicks += since;
    if (sampler->seenCall != number)
      sampler->seenVariance += double(since) * double(since);
    sampler->seenCall = number;
  }
}

} // namespace pragmeter
