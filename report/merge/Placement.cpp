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
constexpr size_t mostGroups = 2048, mostStays = 64;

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
    {"flux", "give each rank its own cores, with flux run --cores-per-task=THREADS -o "
             "cpu-affinity=per-task"},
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
  for (const Stay &stay : more.stays) {
    Stay *last = stays.empty() ? nullptr : &stays.back();
    if (last && std::max(last->from, stay.from) <= std::min(last->until, stay.until))
      *last = {std::max(last->from, stay.from), std::min(last->until, stay.until),
               last->threads + stay.threads, last->ranks + stay.ranks};
    else if (stays.size() < mostStays)
      stays.push_back(stay);
  }
  runNanoseconds += more.runNanoseconds;
  cpuWaitNanoseconds += more.cpuWaitNanoseconds;
}

HostLoad::Group::Stay HostLoad::Group::crowd() const {
  Stay most{};
  for (const Stay &one : stays) {
    Stay then{};
    for (const Stay &other : stays)
      if (other.from <= one.from && one.from <= other.until) {
        then.threads += other.threads;
        then.ranks += other.ranks;
      }
    most = then.threads > most.threads ? then : most;
  }
  return most;
}

void HostLoad::add(const Process &process, const Usage &usage) {
  nanoseconds = std::max(nanoseconds, process.nanoseconds);
  launcher = usage.launcher.empty() ? launcher : usage.launcher;
  isBatchJob |= usage.isBatchJob;
  if (allocations.size() < mostGroups)
    allocations.try_emplace(usage.allocatedCpus, usage.cores);
  for (const ThreadUsage &thread : usage.busyThreads) {
    const double from = double(process.startedUnixMicros) + double(thread.fromNanoseconds) / 1e3;
    const double length = (double(thread.untilNanoseconds) - double(thread.fromNanoseconds)) / 1e3;
    const bool isRank = process.rank && &thread == usage.busyThreads.data();
    const Group one{{{from + length / 5, from + 4 * length / 5, 1, isRank}},
                    double(thread.runNanoseconds),
                    double(thread.cpuWaitNanoseconds)};
    all.add(one);
    if (groups.size() < mostGroups)
      groups[thread.allowedCpus].add(one);
  }
}

std::string HostLoad::bindingRemedy(bool hasThreads) const {
  const uint64_t threads =
      std::max<uint64_t>(all.crowd().threads / std::max<uint64_t>(all.crowd().ranks, 1), 1);
  for (const auto &[name, remedy] : bindings)
    if (std::string text = remedy; name == launcher) {
      if (const size_t at = text.find("THREADS"); at != std::string::npos)
        text.replace(at, sizeof "THREADS" - 1, std::to_string(threads));
      return text + (hasThreads ? ", and set OMP_PLACES=cores" : "");
    }
  return "take away what binds them there, such as taskset or numactl, and set OMP_PLACES=cores "
         "and OMP_PROC_BIND=spread";
}

std::optional<Misplacement> HostLoad::judgeSharing(const Layout &layout, const CpuSet &cpus,
                                                   const Group &inside, bool seesAllRanks) const {
  const Group::Stay crowd = inside.crowd();
  const size_t cores = layout.coresIn(cpus), allocated = layout.coresIn(layout.allocated);
  const double waiting =
      inside.cpuWaitNanoseconds / std::max(inside.runNanoseconds + inside.cpuWaitNanoseconds, 1.0);
  const bool takeTurns = crowd.threads > cpus.count() && waiting >= muchWaiting;
  const bool runSideBySide = seesAllRanks && crowd.threads > cores &&
                             all.crowd().threads <= allocated &&
                             inside.runNanoseconds >= 1.5 * double(cores) * double(nanoseconds);
  if (!cores || (!takeTurns && !runSideBySide))
    return std::nullopt;
  const bool areRanks = crowd.ranks == crowd.threads;
  std::string text =
      fmt::format("{} {}{} share {} (CPU{} {})", crowd.threads, areRanks ? "ranks" : "threads",
                  !areRanks && crowd.ranks > 1 ? fmt::format(" of {} ranks", crowd.ranks) : "",
                  showCountOf(cores, "core", "cores"), cpus.count() > 1 ? "s" : "", listOf(cpus));
  if (takeTurns)
    text += ", and wait for a CPU " + showPercent(waiting) + " of the time that they could run";
  if (allocated > cores && all.crowd().threads <= layout.allocated.count())
    return Misplacement{Misplacement::Kind::Shared,
                        text + fmt::format(", though {} cores were there for them", allocated),
                        bindingRemedy(!areRanks)};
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
  sets.reserve(groups.size());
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
  if (isBatchJob && seesAllRanks && 2 * all.crowd().threads < cores)
    return Misplacement{
        Misplacement::Kind::Idle,
        fmt::format("only {} of the job's {} cores had work", all.crowd().threads, cores),
        "start more ranks, raise OMP_NUM_THREADS, or ask for fewer cores"};
  return std::nullopt;
}

} // namespace pragmeter
