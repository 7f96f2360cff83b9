// One trial for each operation of regions and teams. Later ones build on the earlier.
#include "runtime/entry/SlowPath.h"
#include "runtime/threads/Calibration.h"

namespace pragmeter {
namespace {

/// Stands for the stack frames of a program's functions.
class Frames {
public:
  void *at(size_t depth) { return &words[std::size(words) - 1 - depth]; }

private:
  uintptr_t words[8] = {};
};

void calibrateCalls(Calibration &calibration) {
  Frames frames;
  void *frame = frames.at(0);
  pragmeter_site *site = &calibration.addSite();
  pragmeter_token token = nullptr;
  const auto start = [&] { token = pragmeter_start(site, frame); };
  const auto stop = [&] { pragmeter_stop(token); };
  const auto nothing = [] {};
  calibration.measure(Operation::Start, nothing, start, stop);
  calibration.measure(Operation::Stop, start, stop, nothing);

  site = &calibration.addSite(PRAGMETER_SITE_AFTER_SETJMP);
  calibration.measure(Operation::Search, nothing, start, stop);

  site = &calibration.addSite(PRAGMETER_SITE_AUTOMATIC);
  Node &node = *calibration.thread().tree.find(*hot.current, site->index);
  calibration.measure(Operation::Sample, start, stop, nothing);
  const auto passOver = [&] { node.untimedLeft = 1; };
  calibration.measure(Operation::UnreadStart, passOver, start, stop);
  calibration.measure(Operation::UnreadStop, [&] { passOver(), start(); }, stop, nothing);

  constexpr uint32_t work = PRAGMETER_SITE_HAS_FLOPS | PRAGMETER_SITE_HAS_BYTES;
  site = &calibration.addSite(work);
  calibration.measure(
      Operation::WorkClauses, nothing,
      [&] { token = pragmeter_start_with_work(site, frame, pragmeter_work_begin(site), 1, 1); },
      stop);
  pragmeter_site add = *site;
  add.kind = PRAGMETER_SITE_ADD;
  add.index = 0;
  start();
  calibration.measure(Operation::AddWork,
                      [&] { pragmeter_add_work(&add, pragmeter_work_begin(&add), 1, 1); });
  calibration.measure(Operation::TeamIterations, [&] { pragmeter_team_iterations(site, 1); });
  stop();
}

void calibrateRecursion(Calibration &calibration) {
  // With no frame, nothing is searched for abandoned regions.
  for (const Operation operation : {Operation::Recursion, Operation::KnownRecursion}) {
    pragmeter_site *site =
        &calibration.addSite(operation == Operation::Recursion ? 0 : PRAGMETER_SITE_AUTOMATIC);
    const pragmeter_token outer = pragmeter_start(site, nullptr);
    calibration.measure(operation, [&] { pragmeter_stop(pragmeter_start(site, nullptr)); });
    pragmeter_stop(outer);
  }

  constexpr size_t levels = 4;
  Frames frames;
  pragmeter_token tokens[levels];
  pragmeter_site *site = nullptr;
  for (size_t level = 0; level < levels; ++level)
    tokens[level] = pragmeter_start(site = &calibration.addSite(), frames.at(level));
  calibration.measure(
      Operation::RecursionLevel, [&] { pragmeter_stop(pragmeter_start(site, frames.at(levels))); },
      levels + 1);
  for (size_t level = levels; level-- > 0;)
    pragmeter_stop(tokens[level]);
}

/// The thread serves in its own team, once it has left the region that the team is to mirror.
void calibrateTeams(Calibration &calibration) {
  const pragmeter_token token = pragmeter_start(&calibration.addSite(), nullptr);
  calibration.measure(Operation::Wait, [] { beginWait(), endWait(); });
  calibration.measure(Operation::LeadTeam, [] { endTeam(beginTeam(2)); });
  Team *team = beginTeam(2);
  pragmeter_stop(token);
  const auto begin = [&] { beginImplicitTask(team, 1); };
  const auto finish = [] { finishImplicitTask(); };
  calibration.measure(Operation::BeginImplicitTask, [] {}, begin, finish);
  calibration.measure(Operation::FinishImplicitTask, begin, finish, [] {});
  endTeam(team);
}

} // namespace

void calibrateRegions(Calibration &calibration) {
  calibration.measure(Operation::Pause, [] { const OverheadGuard guard; });
  calibrateCalls(calibration);
  calibrateRecursion(calibration);
  calibrateTeams(calibration);
}

} // namespace pragmeter
