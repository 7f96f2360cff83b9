#include "runtime/keeper/Outcome.h"

#include "profile/ProfileWriter.h"
#include "report/explain/ExitReport.h"
#include "runtime/keeper/KeptProcess.h"
#include "runtime/keeper/Streams.h"
#include "runtime/process/Process.h"
#include "support/Units.h"

#include <unistd.h>

namespace pragmeter {
namespace {

constexpr uint64_t mostWaitingBytes = 64 << 20;
/// A child that lives on for longer after a normal end is a daemon, and a run of its own.
constexpr uint64_t lingering = second;

} // namespace

const std::string &Outcome::directoryForProgress() const {
  return outputDirectory().empty() && expectsKill ? defaultDirectory() : outputDirectory();
}

bool Outcome::saveProgress(const Profile &profile, ProfileFile &file) {
  if (!outputDirectory().empty())
    return file.save(outputDirectory(), writeProfile(profile));
  // Nobody has asked for these, so a failure needs no message.
  for (const Waiting &other : waiting)
    if (provisional.insert(other.file.name).second)
      replaceFile(defaultDirectory(), other.file.name, other.text);
  provisional.insert(file.name);
  return replaceFile(defaultDirectory(), file.name, writeProfile(profile)) == 0;
}

void Outcome::keep(const Profile &profile, ProfileFile file, bool mustStay) {
  if (defaultDirectory().empty())
    return;
  const bool wasProvisional = provisional.erase(file.name);
  if (mustStay || endedNormally == false) {
    hasSaved |= file.save(defaultDirectory(), writeProfile(profile));
    return;
  }
  if (wasProvisional) {
    unlink((defaultDirectory() + "/" + file.name).c_str());
    rmdir(defaultDirectory().c_str());
  }
  if (endedNormally)
    return;
  if (waitingBytes > mostWaitingBytes)
    return void(++leftOut);
  waitingBytes += waiting.emplace_back(Waiting{std::move(file), writeProfile(profile)}).text.size();
}

void Outcome::addExited(const Profile &profile, const ProfileFile &file) {
  if (outputDirectory().empty())
    keep(profile, file, /*mustStay=*/false);
}

void Outcome::addCutShort(const Profile &profile, ProfileFile &file) {
  if (!outputDirectory().empty())
    hasSaved |= file.save(outputDirectory(), writeProfile(profile));
  else
    keep(profile, file, endedNormally && monotonicNanoseconds() - decidedAt > lingering);
  if (!printsReports())
    return;
  if (!profile.process.forked) {
    first = profile;
    return;
  }
  if (childCount++ == 0) {
    children.emplace();
    firstChild = profile.process;
  }
  children->add(profile);
}

void Outcome::decide(bool normally) {
  endedNormally = normally;
  decidedAt = monotonicNanoseconds();
  for (Waiting &other : std::exchange(waiting, {}))
    if (!normally)
      hasSaved |= other.file.save(defaultDirectory(), other.text);
  if (!normally) {
    if (leftOut)
      warn("the profiles of " + showCountOf(leftOut, "forked child", "forked children") +
           " were too many to hold; set PRAGMETER_OUTPUT to keep all");
    return;
  }
  for (const std::string &name : provisional)
    unlink((defaultDirectory() + "/" + name).c_str());
  if (!std::exchange(provisional, {}).empty())
    rmdir(defaultDirectory().c_str());
  expectsKill = false;
}

void Outcome::printReports() {
  if (endedNormally == false)
    leaveReusedFiles();
  const std::string &directory = outputDirectory().empty() ? defaultDirectory() : outputDirectory();
  const bool saysWhere = std::exchange(hasSaved, false) && (first || outputDirectory().empty());
  if (first)
    print(exitReport(*first, {settings().summarises, saysWhere}), first->process);
  if (childCount) {
    Report report = std::move(*children).finish();
    report.scope = childCount == 1 ? "forked child " + std::to_string(firstChild.pid)
                                   : std::to_string(childCount) + " forked children";
    print("\n" + briefReport(report, {settings().summarises, saysWhere}), firstChild);
  }
  if (saysWhere && job().rank.value_or(0) == 0 && (printsReports() || outputDirectory().empty()))
    warn("the run did not reach its exit; its profile is kept: pragmeter report " +
         quotedForShell(directory));
  first.reset();
  childCount = 0;
}

} // namespace pragmeter
