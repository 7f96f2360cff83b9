#include "report/merge/Placement.h"

#include "support/Format.h"
#include "support/Units.h"

namespace pragmeter {
namespace {

/// Of their runnable time.
constexpr double muchWaiting = 0.2;
/// Anything shorter may just have been unlucky.
constexpr uint64_t longRunNanoseconds = 1'000'000'000;
/// A real host has no more than a few for each CPU.
constexpr size_t mostGroups = 2048;

constexpr struct {
  std::string_view launcher;
  const char *remedy;
} bindings[] = {
    {"openmpi",
     "give each rank its own cores, with mpirun --map-by slot:PE=THREADS --bind-to core"},
    {"slurm", "give each rank its own cores, with srun --cpus-per-task=THREADS --cpu-bind=cores"},
    {"hydra", "give each rank its own cores, with mpiexec -bind-to core:THREADS, or for Intel MPI "
              "with I_MPI_PIN_DOMAIN=omp"},
    {"pals", "give each rank its own cores, with mpiexec --depth THREADS --cpu-bind depth"},
    {"pmix", "have the launcher bind each rank to as many cores as it has threads"}};

} // namespace

struct HostLoad::Layout {
  CpuSet allocated;
  std::map<size_t, size_t> coreOf; ///< A CPU that is not here is a core.

  size_t coresIn(const CpuSet &cpus) const {
    CpuSet cores = cpus;
    for (const auto &[cpu, core] : coreOf)
      cores.reset(cpu);
    for (const auto &[cpu, core] : coreOf)
      cores[core] = cores[core] || cpus[cpu];
    return cores.count();
  }
};

void HostLoad::Group::add(const Group &more) {
  threads += more.threads;
  ranks += more.ranks;
  runNanoseconds += more.runNanoseconds;
  cpuWaitNanoseconds += more.cpuWaitNanoseconds;
}

void HostLoad::add(const Process &process, const Usage &usage) {
  nanoseconds = std::max(nanoseconds, process.nanoseconds);
  launcher = usage.launcher.empty() ? launcher : usage.launcher;
  isBatchJob |= usage.isBatchJob;
  if (allocations.size() < mostGroups)
    allocations.try_emplace(usage.allocatedCpus, usage.cores);
  for (const ThreadUsage &thread : usage.busyThreads) {
    const Group one{1, process.rank && &thread == usage.busyThreads.data(),
                    double(thread.runNanoseconds), double(thread.cpuWaitNanoseconds)};
    all.add(one);
    if (groups.size() < mostGroups)
      groups[thread.allowedCpus].add(one);
  }
}

std::string HostLoad::bindingRemedy(const Group &crowded) const {
  const uint64_t threads = std::max<uint64_t>(all.threads / std::max<uint64_t>(all.ranks, 1), 1);
  for (const auto &[name, remedy] : bindings)
    if (std::string text = remedy; name == launcher) {
      if (const size_t at = text.find("THREADS"); at != std::string::npos)
        text.replace(at, sizeof "THREADS" - 1, std::to_string(threads));
      return text + (crowded.threads > crowded.ranks ? ", and set OMP_PLACES=cores" : "");
    }
  return "take away what binds them there, such as taskset or numactl, and set OMP_PLACES=cores "
         "and OMP_PROC_BIND=spread";
}

std::optional<Misplacement> HostLoad::judgeSharing(const Layout &layout, const CpuSet &cpus,
                                                   const Group &inside, bool seesAllRanks) const {
  const size_t cores = layout.coresIn(cpus), allocated = layout.coresIn(layout.allocated);
  const double waiting =
      inside.cpuWaitNanoseconds / std::max(inside.runNanoseconds + inside.cpuWaitNanoseconds, 1.0);
  const bool takeTurns = inside.threads > cpus.count() && waiting >= muchWaiting;
  const bool runSideBySide = seesAllRanks && inside.threads > cores && all.threads <= allocated &&
                             inside.runNanoseconds >= 1.5 * double(cores) * double(nanoseconds);
  if (!cores || (!takeTurns && !runSideBySide))
    return std::nullopt;
  const bool areRanks = inside.ranks == inside.threads;
  std::string text =
      fmt::format("{} {}{} share {} (CPU{} {})", inside.threads, areRanks ? "ranks" : "threads",
                  !areRanks && inside.ranks > 1 ? fmt::format(" of {} ranks", inside.ranks) : "",
                  showCountOf(cores, "core", "cores"), cpus.count() > 1 ? "s" : "", listOf(cpus));
  if (takeTurns)
    text += ", and wait for a CPU " + showPercent(waiting) + " of the time that they could run";
  if (allocated > cores && all.threads <= layout.allocated.count())
    return Misplacement{Misplacement::Kind::Shared,
                        text + fmt::format(", though {} cores were there for them", allocated),
                        bindingRemedy(inside)};
  return Misplacement{Misplacement::Kind::Shared, text,
                      areRanks ? "run fewer ranks on each host, or ask for more cores"
                               : "run fewer threads, with OMP_NUM_THREADS or a library's own "
                                 "variable, or ask for more cores"};
}

std::optional<Misplacement> HostLoad::judge(bool seesAllRanks) const {
  Layout layout;
  for (const auto &[list, cores] : allocations) {
    const CpuSet cpus = cpusIn(list);
    layout.allocated |= cpus;
    for (size_t cpu = 0, index = 0; index < cores.size() && cpu < cpus.size(); ++cpu)
      if (cpus[cpu] && cores[index++] != cpu)
        layout.coreOf[cpu] = cores[index - 1];
  }
  std::vector<std::pair<CpuSet, Group>> sets;
  for (const auto &[list, group] : groups)
    sets.emplace_back(cpusIn(list), group);
  for (const auto &[cpus, own] : sets) {
    CpuSet wholeCores = cpus;
    for (int round = 0; round < 2;
         ++round) // To the first CPU of each core, and back to the others.
      for (const auto &[cpu, core] : layout.coreOf)
        wholeCores[cpu] = wholeCores[core] = wholeCores[cpu] || wholeCores[core];
    for (const CpuSet &room : {cpus, wholeCores}) {
      Group inside;
      for (const auto &[others, group] : sets)
        if ((others | room) == room)
          inside.add(group);
      if (std::optional<Misplacement> found = judgeSharing(layout, room, inside, seesAllRanks))
        return found;
    }
  }

  if (nanoseconds < longRunNanoseconds)
    return std::nullopt;
  const double runnable = all.runNanoseconds + all.cpuWaitNanoseconds;
  if (runnable > 0 && all.cpuWaitNanoseconds >= muchWaiting * runnable)
    return Misplacement{Misplacement::Kind::Disturbed,
                        "the program waited for a CPU " +
                            showPercent(all.cpuWaitNanoseconds / runnable) +
                            " of the time that it could run",
                        "other processes, or a container's quota, took that time, so measure again "
                        "on cores of your own"};
  // On a workstation, nobody pays for the other cores.
  const size_t cores = layout.coresIn(layout.allocated);
  if (isBatchJob && seesAllRanks && 2 * all.threads < cores)
    return Misplacement{Misplacement::Kind::Idle,
                        fmt::format("only {} of the job's {} cores had work", all.threads, cores),
                        "start more ranks, raise OMP_NUM_THREADS, or ask for fewer cores"};
  return std::nullopt;
}

} // namespace pragmeter
