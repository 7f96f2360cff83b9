// Profiles survive writing and reading, bad ones are refused, and runs are told apart.
#include "profile/ProfileWriter.h"
#include "profile/read/ProfileReader.h"
#include "report/runs/RunReport.h"
#include "test/unit/profile/Builders.h"

#include <filesystem>
#include <fstream>
#include <gtest/gtest.h>

namespace pragmeter {
namespace {

void noProgress(std::string_view, size_t, size_t) {}

class Files : public testing::Test {
protected:
  Files() { EXPECT_TRUE(::mkdtemp(directory.data())); }
  ~Files() override {
    std::error_code ignored;
    std::filesystem::remove_all(directory, ignored);
  }

  std::string save(const std::string &text, const std::string &name = "a") {
    std::string path = directory + "/" + name + std::string(profileSuffix);
    std::ofstream(path) << text;
    return path;
  }

  std::string errorOf(const std::string &text) {
    try {
      Merger().add(reader.read(save(text)));
    } catch (const InputError &error) {
      EXPECT_TRUE(std::string(error.what()).starts_with(directory));
      return error.what();
    }
    return "";
  }

  /// A process with one letter for a name, that lived from `start` to `end`.
  void process(char name, std::optional<uint32_t> rank, uint64_t start, uint64_t end,
               uint32_t size = 2, bool forked = false) {
    Profile profile = makeProfile(rank, rank ? std::optional(size) : std::nullopt);
    profile.process.pid = static_cast<unsigned char>(name);
    profile.process.forked = forked;
    profile.process.startedUnixMicros = start;
    profile.process.nanoseconds = (end - start) * 1000;
    save(writeProfile(profile), {name});
  }

  /// The names of each run's processes, oldest run first.
  std::string runs() {
    PathList files;
    findProfiles(directory, files);
    RunIndex index(files, noProgress);
    std::string names;
    for (const pragmeter::Run &run : index.runs) {
      names += names.empty() ? "" : " ";
      for (uint32_t file : run.files)
        names += index.files[file][directory.size() + 1];
    }
    return names;
  }

  std::string directory = testing::TempDir() + "pragmeter-XXXXXX";
  ProfileReader reader;
};

Profile fullProfile() {
  Profile profile = makeProfile(1, 2);
  profile.process.regionCostNanoseconds = 23.5;
  profile.notes = {"a \"note\"\n"};
  profile.events = eventsNamed({"A", "B"});
  Row &row = addRow(profile, {"out\\er"}, 90);
  row.calls = UINT64_MAX;
  row.recursiveCalls = 2;
  row.skipped = 3;
  row.iterations = 4;
  row.selfNanoseconds = 5;
  row.minNanoseconds = 6;
  row.waitNanoseconds.reset();
  row.counters = {-7, std::nullopt};
  row.flops = {Work::State::Given, 0.1};
  row.bytes.state = Work::State::Invalid;
  Row &pooled = addRow(profile, {"out\\er", "日本"}, 80, 1);
  pooled.longestNanoseconds = 9;
  pooled.longestSelfNanoseconds = 8;
  profile.threads[1].pooled = 10;
  profile.sites[1].kind = SiteKind::Loop;
  profile.sites[0].digest = 0x0123456789abcdef;
  profile.sites[0].automatic = true;
  return profile;
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  return text.replace(text.find(from), from.size(), to);
}

TEST_F(Files, ReadBackAsWrittenWithNothingLeftOverFromTheLast) {
  Profile plain = makeProfile();
  addRow(plain, {"a"}, 1);
  for (const Profile &profile : {fullProfile(), plain, makeProfile(), fullProfile()})
    EXPECT_EQ(writeProfile(reader.read(save(writeProfile(profile)))), writeProfile(profile));
}

TEST_F(Files, StayJsonWithAnyBytesInNames) {
  Profile profile = makeProfile();
  addRow(profile, {std::string("\xff\0\x1b,\n", 5)}, 1);
  EXPECT_EQ(reader.read(save(writeProfile(profile))).sites[0].name,
            std::string("\xEF\xBF\xBD\0\x1b,\n", 7));
}

TEST_F(Files, MayGrow) {
  std::string text = writeProfile(fullProfile());
  std::string grown = replaced(text, "\"notes\"", "\"new\":[{}],\"notes\"");
  grown = replaced(grown, "\"pid\"", "\"new\":1,\"pid\"");
  grown = replaced(grown, "\"bytes\":null}", "\"bytes\":null,\"new\":2},3");
  grown = replaced(grown, "\"block\"", "\"new\"");
  EXPECT_EQ(writeProfile(reader.read(save(grown))), text);
}

TEST_F(Files, AreRefusedWithTheCause) {
  struct Case {
    const char *from, *to, *error;
  };
  const Case cases[] = {
      {"\"format\":1", "\"format\":3", "upgrade Pragmeter"},
      {"\"format\":1", "\"form\":1", "not a Pragmeter profile"},
      {"\"rank\":1", "\"rank\":2", "rank is out of range"},
      {"\"pid\":101", "\"pid\":-1", "pid has the wrong type"},
      {"\"threads\"", "\"t\"", "threads is missing"},
      {"[[-1,0],[0,1]]", "[[1,0],[0,1]]", "parent does not come before"},
      {"[[-1,0],[0,1]]", "[[-1,0],[1,1]]", "parent does not come before"},
      {"[[-1,0],[0,1]]", "[[-1,0],[0,2]]", "site is out of range"},
      {"[[-1,0],[0,1]]", "[[-1,0]]", "path is out of range"},
      {"[[-1,0],[0,1]]", "[[-1,0],[0]]", "too short"},
      {"\n[1,", "[1,1,0,0,0,0,0,0,0,0],[1,", "two rows for one path"},
      {"[-7,null]", "[-7]", "one counter for each event"},
      {"\"B\"", "\"A\"", "listed twice"},
      {"0.1", "-0.1", "flops is negative"},
      {"\"id\":\"", "\"id\":\"0", "16 hexadecimal digits"},
  };
  for (auto [from, to, error] : cases)
    EXPECT_PRED2(contains, errorOf(replaced(writeProfile(fullProfile()), from, to)), error);
  EXPECT_PRED2(contains, errorOf(""), "is empty");
  EXPECT_PRED2(contains, errorOf(std::string(99, '[') + std::string(99, ']')), "nests too deeply");
}

TEST_F(Files, AreRefusedBeyondTheLimits) {
  Profile profile = makeProfile();
  addRow(profile, {"a"}, 1);
  for (int32_t parent = 0; profile.paths.size() < limits::treeDepth; ++parent)
    profile.paths.push_back({parent, 0});
  EXPECT_EQ(errorOf(writeProfile(profile)), "");
  profile.paths.push_back({limits::treeDepth - 1, 0});
  EXPECT_PRED2(contains, errorOf(writeProfile(profile)), "deeper than the 4096");

  std::string path = save("{}");
  std::filesystem::resize_file(path, limits::fileBytes + 1);
  EXPECT_THROW(reader.readProcess(path), InputError);
}

TEST_F(Files, AreRefusedWhereverTheyAreCut) {
  std::string text = writeProfile(fullProfile());
  for (size_t length = 0; length < text.size() - 1; ++length)
    EXPECT_NE(errorOf(text.substr(0, length)), "") << length;
}

TEST_F(Files, TellTheirRunInTheFirstLine) {
  std::string text = writeProfile(fullProfile());
  EXPECT_EQ(reader.readProcess(save(text.substr(0, text.find('\n') + 1) + "junk")).rank, 1);
  EXPECT_EQ(reader.readProcess(save(replaced(text, "1,", "1,\n"))).rank, 1);
}

TEST_F(Files, ARankThatComesAgainStartsANewRun) {
  process('a', 0, 10, 20);
  process('b', 1, 11, 35);
  process('d', 1, 36, 50);
  process('c', 0, 30, 50);
  EXPECT_EQ(runs(), "ab cd");
}

TEST_F(Files, ARunThatLacksARankDoesNotTakeTheNextRuns) {
  process('a', 0, 10, 20);
  process('c', 1, 100, 120);
  process('b', 0, 101, 120);
  EXPECT_EQ(runs(), "a bc");
}

TEST_F(Files, RanksTooBriefToOverlapStayTogether) {
  process('a', 0, 10, 11);
  process('b', 1, 50, 51);
  process('c', 0, 60, 61);
  process('d', 1, 70, 71);
  EXPECT_EQ(runs(), "ab cd");
}

TEST_F(Files, AnotherJobSizeIsAnotherRun) {
  process('a', 0, 10, 40, 2);
  process('b', 1, 11, 20, 3);
  EXPECT_EQ(runs(), "b a");
}

TEST_F(Files, ChildrenJoinTheirParentsRun) {
  process('a', 0, 10, 50);
  process('b', 0, 20, 25);
  process('c', 0, 30, 35);
  process('d', {}, 55, 58, 0, true);
  process('e', 0, 60, 70);
  process('f', {}, 65, 66, 0, true);
  EXPECT_EQ(runs(), "abcd ef");
}

TEST_F(Files, RanklessProcessesMergeButNotWithALaterJob) {
  process('a', {}, 10, 20);
  process('b', {}, 30, 40);
  process('c', 0, 50, 60);
  EXPECT_EQ(runs(), "ab c");
}

TEST_F(Files, ACopyCountsOnceInItsLatestState) {
  Profile profile = makeProfile();
  save(writeProfile(profile), "a");
  profile.process.nanoseconds *= 2;
  save(writeProfile(profile), "b");
  EXPECT_EQ(runs(), "b");
}

} // namespace
} // namespace pragmeter
