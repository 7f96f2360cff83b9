#include "runtime/process/Launcher.h"

#include "runtime/system/Clock.h"
#include "runtime/system/Environment.h"
#include "runtime/system/Files.h"
#include "support/StableHash.h"

#include <algorithm>
#include <charconv>
#include <span>
#include <sys/random.h>
#include <sys/utsname.h>
#include <unistd.h>

namespace pragmeter {
namespace {

std::string variable(const char *name) { return std::string(environment(name)); }

std::optional<uint32_t> number(const char *name) {
  const std::string text = variable(name);
  uint32_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size() || value > INT32_MAX)
    return std::nullopt;
  return value;
}

std::string digest(std::string_view text) {
  const uint64_t hash = stableHash(text);
  std::string digits;
  for (int shift = 60; shift >= 32; shift -= 4)
    digits += "0123456789abcdef"[(hash ^ hash << 32) >> shift & 15];
  return digits;
}

/// The processes above this one: scripts that share its rank, and then the launcher's daemon.
struct Ancestry {
  std::string daemon;
  bool belowMeasuredRank = false;
};

Ancestry findAncestry(const char *rankVariable) {
  const std::string sameRank = '\0' + (rankVariable + ("=" + variable(rankVariable))) + '\0';
  Ancestry ancestry{std::to_string(getppid())};
  for (int level = 0; level < 64; ++level) {
    const std::string directory = "/proc/" + ancestry.daemon;
    if (('\0' + readFile(directory + "/environ").value_or("")).find(sameRank) == std::string::npos)
      break;
    // A shell holds a preloaded runtime too, but shares no figures.
    const std::string maps = readFile(directory + "/maps").value_or("");
    const bool isPreloaded = maps.find("/pragmeter/preload.so") != std::string::npos;
    if (maps.find(isPreloaded ? "/memfd:pragmeter" : "/libpragmeter.so") != std::string::npos)
      ancestry.belowMeasuredRank = true;
    ancestry.daemon = processStatField(ancestry.daemon, 4);
  }
  return ancestry;
}

/// A batch script and an interactive shell have Slurm's variables too, but no ordinary step.
std::string slurmJob(const Ancestry &) {
  if (!number("SLURM_STEP_ID") || variable("SLURM_JOB_ID").empty())
    return {};
  const std::string restarts = variable("SLURM_RESTART_COUNT");
  return variable("SLURM_JOB_ID") + "." + variable("SLURM_STEP_ID") +
         (restarts.empty() ? "" : "-" + restarts);
}

std::string pmixJob(const Ancestry &) { return variable("PMIX_NAMESPACE"); }
std::string palsJob(const Ancestry &) { return variable("PALS_APID"); }

/// Open MPI 4's namespace has 16 bits of entropy; its transport key is random for each job.
std::string openMpiJob(const Ancestry &ancestry) {
  std::string job = pmixJob(ancestry);
  if (job.empty())
    job = variable("OMPI_MCA_ess_base_jobid");
  const std::string key = variable("OMPI_MCA_orte_precondition_transports");
  return job.empty() || key.empty() ? job : job + "-" + digest(key);
}

/// MPICH's Hydra exports no job id, but each of its proxies is told where the one mpiexec listens.
std::string hydraJob(const Ancestry &ancestry) {
  const std::string command = readFile("/proc/" + ancestry.daemon + "/cmdline").value_or("");
  constexpr std::string_view option("\0--control-port\0", 16);
  if (const size_t at = command.find(option); at != std::string::npos)
    return "hydra-" + digest(command.c_str() + at + option.size() +
                             (variable("SLURM_JOB_ID") + variable("PBS_JOBID")));
  const std::string intel = variable("I_MPI_HYDRA_UUID");
  return intel.empty() ? intel : "hydra-" + digest(intel);
}

/// An id is unique only within its instance, and each batch job is one. A path reads /ƒD2e7/ƒDCB6.
std::string fluxJob(const Ancestry &) {
  std::string job = variable("FLUX_JOB_ID_PATH");
  if (job.empty())
    job = variable("FLUX_JOB_ID");
  constexpr std::string_view hookedF = "\xc6\x92";
  for (size_t at = 0; (at = job.find(hookedF, at)) != std::string::npos;)
    job.replace(at, hookedF.size(), "f");
  job.erase(0, job.find_first_not_of('/'));
  std::ranges::replace(job, '/', '.');
  return job;
}

struct Launcher {
  const char *rank;
  const char *size;
  std::string (*job)(const Ancestry &);
  const char *name;
};

// Flux and Slurm come last: below another launcher, their variables describe its daemons.
constexpr Launcher launchers[] = {
    {"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE", openMpiJob, "openmpi"},
    {"PALS_RANKID", "PMI_SIZE", palsJob, "pals"},
    {"PMI_RANK", "PMI_SIZE", hydraJob, "hydra"},
    {"PMIX_RANK", "PMIX_SIZE", pmixJob, "pmix"},
    {"FLUX_TASK_RANK", "FLUX_JOB_SIZE", fluxJob, "flux"},
    {"SLURM_PROCID", "SLURM_STEP_NUM_TASKS", slurmJob, "slurm"},
};

const Launcher *findLauncher() {
  for (const Launcher &launcher : launchers)
    if (number(launcher.rank) && (launcher.job != slurmJob || !slurmJob({}).empty()))
      return &launcher;
  return nullptr;
}

/// Flux and srun give their tasks the variables of PMI, PMIx or PALS as well as their own.
const Launcher &findStarter(const Launcher &apparent, const std::string &job) {
  if (apparent.job == openMpiJob || (apparent.job == hydraJob && !job.empty()))
    return apparent;
  const std::optional<uint32_t> size = number(apparent.size);
  for (const Launcher &manager : std::span(launchers).last(2)) {
    const bool hasSameTasks = number(manager.rank) == number(apparent.rank) &&
                              (size ? number(manager.size) == size : number(manager.size) > 0U);
    if (apparent.job == pmixJob && manager.job == slurmJob ? job.starts_with("slurm.")
                                                           : hasSameTasks)
      return manager;
  }
  return apparent;
}

/// `job` gets its id only if it has none.
void describeRank(Job &job, const Launcher &apparent) {
  const Ancestry ancestry = findAncestry(apparent.rank);
  const std::string apparentId = apparent.job(ancestry);
  const Launcher &starter = findStarter(apparent, apparentId);
  job.launcher = starter.name;
  job.childOfRank = ancestry.belowMeasuredRank;
  job.rank = number(apparent.rank);
  if (const std::optional<uint32_t> size = number(starter.size); size > job.rank)
    job.size = size;
  // A job of one task may be a shell, in which many runs follow each other.
  if (!job.hasSeveralRanks())
    return;
  for (const std::string &id :
       {apparentId, starter.job(ancestry), slurmJob(ancestry), variable("PMI_JOBID")})
    if (job.run.empty())
      job.run = id;
  if (job.run.empty()) {
    constexpr unsigned startTime = 22;
    job.run = digest(hostName() + ancestry.daemon + processStatField(ancestry.daemon, startTime));
    job.note = "the launcher gave no job id, so ranks on different hosts look like different "
               "runs; set PRAGMETER_RUN_ID to a new name for each run";
  }
}

} // namespace

Job findJob(const std::string &runId) {
  Job job;
  job.run = runId;
  // The shell of salloc has the job's id, but may be on a login node.
  job.cpusOnHost = number("SLURM_CPUS_ON_NODE").value_or(0);
  job.isBatch = job.cpusOnHost > 0 || !(variable("PBS_JOBID") + variable("LSB_JOBID")).empty();
  if (const Launcher *launcher = findLauncher())
    describeRank(job, *launcher);
  if (job.run.empty())
    job.run = std::to_string(unixMicroseconds() / 1'000'000) + "-" + randomTag();
  return job;
}

std::string randomTag() {
  uint64_t entropy[] = {0, unixMicroseconds(), monotonicNanoseconds(), uint64_t(getpid())};
  if (getrandom(entropy, sizeof entropy[0], GRND_NONBLOCK) < 0)
    entropy[0] = reinterpret_cast<uintptr_t>(entropy);
  return digest({reinterpret_cast<const char *>(entropy), sizeof entropy});
}

std::string hostName() {
  utsname system{};
  uname(&system);
  return system.nodename;
}

} // namespace pragmeter
