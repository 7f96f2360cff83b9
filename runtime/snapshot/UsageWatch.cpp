#include "runtime/snapshot/UsageWatch.h"

#include "runtime/process/Process.h"
#include "runtime/system/Files.h"
#include "runtime/system/Machine.h"

#include <algorithm>
#include <dirent.h>
#include <sched.h>
#include <set>
#include <utility>

namespace pragmeter {
namespace {

constexpr uint64_t activeNanoseconds = 5'000'000, shortestBusyNanoseconds = 50'000'000;

/// It wanted a CPU for a quarter of the run.
bool isBusy(uint64_t runnable, uint64_t nanoseconds) {
  return runnable >= std::max(shortestBusyNanoseconds, nanoseconds / 4);
}

CpuSet affinityOf(pid_t thread) {
  CpuSet cpus;
  unsigned long words[CpuSet().size() / 64] = {};
  if (sched_getaffinity(thread, sizeof words, reinterpret_cast<cpu_set_t *>(words)) == 0)
    for (size_t word = 0; word < std::size(words); ++word)
      for (unsigned long left = words[word]; left; left &= left - 1)
        cpus.set(64 * word + std::countr_zero(left));
  return cpus;
}

/// Asking for every CPU gives those of the control group.
CpuSet allocatedCpus() {
  unsigned long before[CpuSet().size() / 64] = {}, all[std::size(before)];
  std::ranges::fill(all, ~0UL);
  if (sched_getaffinity(0, sizeof before, reinterpret_cast<cpu_set_t *>(before)) != 0)
    return {};
  sched_setaffinity(0, sizeof all, reinterpret_cast<cpu_set_t *>(all));
  const CpuSet cpus = affinityOf(0);
  sched_setaffinity(0, sizeof before, reinterpret_cast<cpu_set_t *>(before));
  return cpus;
}

std::vector<uint32_t> coresOf(const CpuSet &cpus) {
  std::vector<uint32_t> cores;
  bool hasSiblings = false;
  for (size_t cpu = 0; cpu < cpus.size(); ++cpu) {
    if (!cpus[cpu])
      continue;
    const std::string number = std::to_string(cpu);
    const std::string siblings =
        readFile("/sys/devices/system/cpu/cpu" + number + "/topology/thread_siblings_list")
            .value_or(number);
    hasSiblings |= cores.emplace_back(strtoul(siblings.c_str(), nullptr, 10)) != cpu;
  }
  return hasSiblings ? cores : std::vector<uint32_t>();
}

bool exceedsGrant(const CpuSet &cpus) {
  const std::vector<uint32_t> cores = coresOf(cpus);
  // Slurm's CPUs are cores at some centres, and hardware threads at others.
  const size_t count = cores.empty() ? cpus.count() : std::set(cores.begin(), cores.end()).size();
  return job().cpusOnHost && count > job().cpusOnHost;
}

/// Where Slurm holds a job to its CPUs by binding alone, the control group has other jobs' too. The
/// job's are then those of the keeper and the program's ancestors, up to Slurm's own daemon.
CpuSet grantedCpus(pid_t process) {
  const CpuSet group = allocatedCpus();
  CpuSet bound = affinityOf(0);
  if (!exceedsGrant(group) || exceedsGrant(bound))
    return group;
  constexpr unsigned parentField = 4;
  while (process > 1 && !exceedsGrant(affinityOf(process))) {
    bound |= affinityOf(process);
    process =
        pid_t(strtol(processStatField(std::to_string(process), parentField).c_str(), nullptr, 10));
  }
  return bound;
}

std::vector<Build> buildsOf(Subject &subject) {
  std::set<const char *> texts;
  for (const SharedSite *site : subject.sites())
    if (site->descriptor.build)
      texts.insert(site->descriptor.build);
  std::set<Build> builds;
  for (const char *pointer : texts) {
    const std::string text = subject.view.text(pointer);
    const size_t tab = std::min(text.find('\t'), text.size());
    builds.insert({text.substr(0, tab), text.substr(std::min(tab + 1, text.size()))});
  }
  return {builds.begin(), builds.end()};
}

} // namespace

void UsageWatch::readThread(pid_t id, Seen &seen) const {
  const std::string thread = std::to_string(life.pid) + "/task/" + std::to_string(id);
  const std::string times = readFile("/proc/" + thread + "/schedstat").value_or("");
  char *rest = nullptr;
  const uint64_t ran = strtoull(times.c_str(), &rest, 10);
  if (ran <= seen.runNanoseconds)
    return;
  const bool isNew = !seen.runNanoseconds;
  seen.runNanoseconds = ran;
  seen.cpuWaitNanoseconds = strtoull(rest, nullptr, 10);
  seen.untilNanoseconds = nanosecondsSinceStart(life);
  if (isNew)
    seen.fromNanoseconds =
        seen.untilNanoseconds - std::min(seen.untilNanoseconds, ran + seen.cpuWaitNanoseconds);
  if (ran < activeNanoseconds)
    return;
  if (const CpuSet allowed = affinityOf(id); allowed.any())
    seen.allowed = allowed;
  constexpr unsigned processorField = 39;
  seen.used |= cpusIn(processStatField(thread, processorField));
}

void UsageWatch::look() {
  peakBytes = std::max(peakBytes, peakBytesOf(life.pid));
  if (const std::optional<IoBytes> now = trafficOf(life.pid))
    traffic = now;
  DIR *tasks = opendir(("/proc/" + std::to_string(life.pid) + "/task").c_str());
  if (!tasks)
    return;
  std::map<pid_t, Seen> before = std::exchange(living, {});
  active.clear();
  while (const dirent *entry = readdir(tasks)) {
    const auto id = pid_t(strtol(entry->d_name, nullptr, 10));
    if (!id)
      continue;
    living.insert(before.extract(id));
    readThread(id, living[id]);
    if (living[id].runNanoseconds >= activeNanoseconds)
      active.push_back(id);
  }
  closedir(tasks);
  for (const auto &[id, seen] : before) {
    endedSum.runNanoseconds += seen.runNanoseconds;
    endedSum.cpuWaitNanoseconds += seen.cpuWaitNanoseconds;
    ended.push_back(seen);
  }
  const uint64_t age = nanosecondsSinceStart(life);
  std::erase_if(ended, [&](const Seen &seen) {
    return !isBusy(seen.runNanoseconds + seen.cpuWaitNanoseconds, age);
  });
}

bool UsageWatch::lookIfDue(uint64_t now) {
  constexpr uint64_t restFactor = 200;
  if (now < nextLook)
    return false;
  timespec before{}, after{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &before);
  look();
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &after);
  const uint64_t took =
      (after.tv_sec - before.tv_sec) * 1'000'000'000 + after.tv_nsec - before.tv_nsec;
  nextLook =
      now + std::max(restFactor * took,
                     std::min<uint64_t>((now - life.startedNanoseconds) / 20, 1'000'000'000));
  return true;
}

void UsageWatch::addPlacement(Usage &usage, uint64_t nanoseconds) {
  const auto addIfBusy = [&](const Seen &seen) {
    if (isBusy(seen.runNanoseconds + seen.cpuWaitNanoseconds, nanoseconds) && seen.allowed.any())
      usage.busyThreads.push_back({seen.runNanoseconds, seen.cpuWaitNanoseconds,
                                   listOf(seen.allowed), listOf(seen.used), seen.fromNanoseconds,
                                   seen.untilNanoseconds});
  };
  for (const auto &[id, seen] : living)
    addIfBusy(seen);
  std::ranges::for_each(ended, addIfBusy);
  if (usage.busyThreads.empty())
    return;
  if (!allocated)
    cores = coresOf(allocated.emplace(grantedCpus(life.pid)));
  usage.allocatedCpus = listOf(*allocated);
  usage.cores = cores;
  usage.launcher = job().launcher;
  // A job that is not bound at all has only some of those CPUs.
  usage.isBatchJob = job().isBatch && !exceedsGrant(*allocated);
}

void UsageWatch::addTo(Profile &profile, Subject &subject) {
  if (!subject.hasDied) // Its pid may be another program's.
    look();
  Usage &usage = profile.usage.emplace();
  usage.processor = describeMachine();
  usage.builds = buildsOf(subject);
  usage.peakBytes = peakBytes;
  if (const std::optional<IoBytes> &first = life.traffic; first && traffic) {
    usage.bytesRead = traffic->bytesRead - std::min(traffic->bytesRead, first->bytesRead);
    usage.bytesWritten =
        traffic->bytesWritten - std::min(traffic->bytesWritten, first->bytesWritten);
  }
  usage.runNanoseconds = endedSum.runNanoseconds;
  usage.cpuWaitNanoseconds = endedSum.cpuWaitNanoseconds;
  for (const auto &[id, seen] : living) {
    usage.runNanoseconds += seen.runNanoseconds;
    usage.cpuWaitNanoseconds += seen.cpuWaitNanoseconds;
  }
  addPlacement(usage, profile.process.nanoseconds);
}

} // namespace pragmeter
