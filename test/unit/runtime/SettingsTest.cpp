#include "runtime/process/Settings.h"
#include "runtime/process/Launcher.h"
#include "test/unit/runtime/Harness.h"

#include <map>
#include <unistd.h>
#include <utility>

namespace pragmeter::test {
namespace {

/// Calls `read` with nothing in the environment but `variables`.
template <typename Read> auto withEnvironment(std::vector<std::string> variables, Read read) {
  std::vector<char *> entries;
  entries.reserve(variables.size() + 1);
  for (std::string &variable : variables)
    entries.push_back(variable.data());
  entries.push_back(nullptr);
  char **const original = std::exchange(environ, entries.data());
  auto result = read();
  environ = original;
  return result;
}

Settings settingsWith(std::vector<std::string> variables) {
  return withEnvironment(std::move(variables), readSettings);
}

Job jobWith(std::vector<std::string> variables) {
  return withEnvironment(std::move(variables), [] { return findJob(""); });
}

TEST(Settings, EventsAreSplitAndTheNewerNameWins) {
  using Names = std::vector<std::string>;
  EXPECT_EQ(settingsWith({"CSCSPERF_EVENTS=a| b ,,c:u=1,"}).events, (Names{"a", "b", "c:u=1"}));
  EXPECT_EQ(settingsWith({"CSCSPERF_EVENTS=a", "PRAGMETER_EVENTS=b"}).events, Names{"b"});
  EXPECT_EQ(settingsWith({"CSCSPERF_EVENTS=a", "PRAGMETER_EVENTS="}).events, Names{});
  EXPECT_TRUE(settingsWith({"CSCSPERF_DEBUG=2"}).debug);
  EXPECT_FALSE(settingsWith({"CSCSPERF_DEBUG=2", "PRAGMETER_DEBUG=0"}).debug);
}

TEST(Settings, AMalformedIntervalKeepsTheDefault) {
  EXPECT_EQ(settingsWith({"PRAGMETER_FLUSH=0.5"}).flushNanoseconds, 500'000'000U);
  EXPECT_EQ(settingsWith({"PRAGMETER_FLUSH=0"}).flushNanoseconds, 0U);
  for (const char *value : {"-1", "0,5", "10s", "nan", "inf", "1e999", "soon"}) {
    const Settings settings = settingsWith({std::string("PRAGMETER_FLUSH=") + value});
    EXPECT_EQ(settings.flushNanoseconds, Settings().flushNanoseconds) << value;
    EXPECT_EQ(settings.complaints.size(), 1U) << value;
  }
}

TEST(Settings, ANameThatIsOneLetterOffIsPointedOut) {
  for (const std::string name : {"PRAGMETER_OUPUT", "PRAGMETER_OUTPUTS", "PRAGMATER_OUTPUT",
                                 "PRAGMETER_OUTPTU", "RAGMETER_OUTPUT"})
    EXPECT_EQ(settingsWith({name + "=out"}).complaints,
              std::vector{"ignoring " + name + ": did you mean PRAGMETER_OUTPUT?"});
}

TEST(Settings, TheUsersOwnVariablesAreLeftAlone) {
  EXPECT_EQ(settingsWith({"PARAMETER=1", "PRAGMETER_ROOT=/opt", "PRAGMETER_DIR=/opt", "=", "P",
                          "pragmeter_output=out", "PRAGMETER_OUTPUT1=a", "PRAGMETER_OUTPUT=a"})
                .complaints,
            std::vector<std::string>());
}

TEST(Launcher, ReadsEachLaunchersVariables) {
  const std::map<std::string, std::vector<std::string>> jobs = {
      {"ompi", {"OMPI_COMM_WORLD_RANK=2", "OMPI_COMM_WORLD_SIZE=3", "PMIX_NAMESPACE=ompi"}},
      {"pals", {"PALS_RANKID=2", "PMI_SIZE=3", "PALS_APID=pals"}},
      {"pmi", {"PMI_RANK=2", "PMI_SIZE=3", "PMI_JOBID=pmi"}},
      {"slurm.pmix.7.0",
       {"PMIX_RANK=2", "PMIX_NAMESPACE=slurm.pmix.7.0", "SLURM_STEP_NUM_TASKS=3"}},
      {"7.1", {"SLURM_PROCID=2", "SLURM_STEP_NUM_TASKS=3", "SLURM_JOB_ID=7", "SLURM_STEP_ID=1"}},
      {"fA1", {"FLUX_TASK_RANK=2", "FLUX_JOB_SIZE=3", "FLUX_JOB_ID=ƒA1"}},
      {"fB2.fA1",
       {"FLUX_TASK_RANK=2", "FLUX_JOB_SIZE=3", "FLUX_JOB_ID=ƒA1", "FLUX_JOB_ID_PATH=/ƒB2/ƒA1"}},
      {"fC3",
       {"PMI_RANK=2", "PMI_SIZE=3", "FLUX_TASK_RANK=2", "FLUX_JOB_SIZE=3", "FLUX_JOB_ID=fC3",
        "SLURM_PROCID=2", "SLURM_STEP_NUM_TASKS=3", "SLURM_JOB_ID=7", "SLURM_STEP_ID=1"}},
      {"by-flux", {"PMIX_RANK=2", "PMIX_NAMESPACE=by-flux", "FLUX_TASK_RANK=2", "FLUX_JOB_SIZE=3"}},
      {"above-slurm",
       {"OMPI_COMM_WORLD_RANK=2", "OMPI_COMM_WORLD_SIZE=3", "PMIX_NAMESPACE=above-slurm",
        "SLURM_PROCID=0", "SLURM_STEP_NUM_TASKS=1", "SLURM_JOB_ID=7", "SLURM_STEP_ID=1"}}};
  for (const auto &[run, variables] : jobs) {
    const Job job = jobWith(variables);
    EXPECT_EQ(job.run, run);
    EXPECT_EQ(job.rank, 2U) << run;
    EXPECT_EQ(job.size, 3U) << run;
  }
}

TEST(Launcher, IsNamedForWhatStartedTheRankWhateverVariablesThatLends) {
  const auto launcherWith = [](std::vector<std::string> variables) {
    variables.insert(variables.end(), {"SLURM_PROCID=1", "SLURM_STEP_NUM_TASKS=2", "SLURM_JOB_ID=7",
                                       "SLURM_STEP_ID=0"});
    return jobWith(std::move(variables)).launcher;
  };
  EXPECT_EQ(launcherWith({"PMI_RANK=1", "PMI_SIZE=2"}), "slurm");
  EXPECT_EQ(launcherWith({"PALS_RANKID=1", "PALS_APID=9"}), "slurm");
  EXPECT_EQ(launcherWith({"PMIX_RANK=1", "PMIX_NAMESPACE=slurm.pmix.7.0"}), "slurm");
  EXPECT_EQ(launcherWith({"PMIX_RANK=1", "PMIX_NAMESPACE=prte"}), "pmix");
  EXPECT_EQ(launcherWith({"PMI_RANK=1", "PMI_SIZE=8"}), "hydra");
  EXPECT_EQ(launcherWith({"PMI_RANK=1", "PMI_SIZE=2", "I_MPI_HYDRA_UUID=a"}), "hydra");
  EXPECT_EQ(launcherWith({"PMI_RANK=1", "PMI_SIZE=2", "FLUX_TASK_RANK=1", "FLUX_JOB_SIZE=2"}),
            "flux");
}

TEST(Launcher, IntelMpisIdHoldsAcrossHosts) {
  const auto rankOf = [](const std::string &rank, const std::string &uuid) {
    return jobWith({"PMI_RANK=" + rank, "PMI_SIZE=2", "I_MPI_HYDRA_UUID=" + uuid});
  };
  EXPECT_EQ(rankOf("0", "a").run, rankOf("1", "a").run);
  EXPECT_NE(rankOf("0", "a").run, rankOf("0", "b").run);
  EXPECT_EQ(rankOf("0", "a").note, "");
}

TEST(Launcher, AShellOrABatchScriptIsNoJob) {
  EXPECT_FALSE(jobWith({"SLURM_PROCID=0", "SLURM_JOB_ID=7"}).rank);
  EXPECT_FALSE(jobWith({"SLURM_PROCID=0", "SLURM_JOB_ID=7", "SLURM_STEP_ID=4294967290"}).rank);
  const std::vector<std::string> oneTask = {"SLURM_PROCID=0", "SLURM_STEP_NUM_TASKS=1",
                                            "SLURM_JOB_ID=7", "SLURM_STEP_ID=0"};
  EXPECT_NE(jobWith(oneTask).run, jobWith(oneTask).run);
}

TEST(Launcher, ALoginNodeIsNotInTheBatchJob) {
  EXPECT_FALSE(jobWith({"SLURM_JOB_ID=7"}).isBatch);
  EXPECT_TRUE(jobWith({"SLURM_JOB_ID=7", "SLURM_CPUS_ON_NODE=4"}).isBatch);
}

TEST(Launcher, IgnoresImpossibleNumbers) {
  EXPECT_FALSE(jobWith({"PMI_RANK=-1"}).rank);
  EXPECT_FALSE(jobWith({"PMI_RANK=1x"}).rank);
  EXPECT_FALSE(jobWith({"PMI_RANK=4", "PMI_SIZE=4"}).size);
}

TEST(Launcher, OpenMpiJobsWithOneNamespaceDiffer) {
  const auto runWith = [](const std::string &key) {
    return jobWith({"OMPI_COMM_WORLD_RANK=0", "OMPI_COMM_WORLD_SIZE=2", "PMIX_NAMESPACE=1",
                    "OMPI_MCA_orte_precondition_transports=" + key})
        .run;
  };
  EXPECT_EQ(runWith("a"), runWith("a"));
  EXPECT_NE(runWith("a"), runWith("b"));
}

} // namespace
} // namespace pragmeter::test
