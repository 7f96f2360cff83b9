// One process, as its keeper sees it.
#pragma once

#include "runtime/keeper/Waiter.h"
#include "runtime/memory/View.h"
#include "runtime/observe/Observer.h"
#include "runtime/snapshot/Output.h"
#include "runtime/system/FamilyFile.h"

#include <memory>

namespace pragmeter {

class KeptProcess {
public:
  /// Null if the process has not set up its board yet.
  static std::unique_ptr<KeptProcess> find(Family &family, uint64_t stripe);
  /// Frees the stripe. The process must have ended.
  ~KeptProcess();
  KeptProcess(const KeptProcess &) = delete;
  KeptProcess &operator=(const KeptProcess &) = delete;

  bool isFirst() const { return stripe == firstStripe; }

  /// Empty if the process is freeing trees just now. Throws DamagedFigures or bad_alloc. If finding
  /// the names of samples will take time, `beforeNaming` first gets the profile without them.
  std::optional<Profile> snapshot(bool wasAskedFor, bool withTimeline,
                                  const std::function<void(const Profile &)> &beforeNaming = {});
  /// Credits the untimed calls that have run for long with the time since the last look.
  void lookForLongCalls(uint64_t now);

  Board &board;
  ProfileFile file;
  Waiter life;
  std::optional<Observation> observation;
  bool isReported = false;
  uint64_t nextSave = 0, savePause = 0, nextLook = 0;

private:
  KeptProcess(Family &family, uint64_t stripe, std::unique_ptr<View> view, Board &board);

  Family &family;
  const uint64_t stripe;
  const std::unique_ptr<View> view;
  uint64_t lastLook = 0;
};

} // namespace pragmeter
