// Tables fit the terminal and stay plain text, whatever is in them.
#include "report/explain/ExitReport.h"
#include "report/text/TableReport.h"
#include "support/Text.h"
#include "support/Units.h"
#include "test/unit/profile/Builders.h"

#include <cfenv>
#include <gtest/gtest.h>
#include <random>
#include <set>
#include <sstream>

namespace pragmeter {
namespace {

TEST(Text, SpellsOutControlsAndReplacesStrayBytes) {
  EXPECT_EQ(printable("a\n\x1b[2J\x7f\xc2\x9b"), "a\\n\\x1b[2J\\x7f\\u009b");
  EXPECT_EQ(printable("caf\xe9 \xc0\xaf \xed\xa0\x80 \xe6\x97"), "caf� �� ��� ��");
  EXPECT_EQ(printable("größe 日本"), "größe 日本");
}

TEST(Text, CountsTerminalColumns) {
  EXPECT_EQ(displayWidth("日本e\u0301🚀"), 7);
  EXPECT_EQ(shorten("abcdefghijkl", 9), "abc...jkl");
  EXPECT_EQ(shorten("日本語日本語", 9), "日...本語");
}

TEST(Units, RoundIntoTheNextUnit) {
  EXPECT_EQ(showDuration(999), "999 ns");
  EXPECT_EQ(showDuration(999.7), "1.00 us");
  EXPECT_EQ(showDuration(99'960'000), "100 ms");
  EXPECT_EQ(showDuration(86'400e9), "86,400 s");
  EXPECT_EQ(showDuration({}), "-");
  EXPECT_EQ(showCount(-123456), "-123,456");
  EXPECT_EQ(showAmount(999.9e6, "B"), "1.00 GB");
  EXPECT_EQ(showPercent(1e-5), "<0.1%");
}

Profile randomProfile(std::mt19937_64 &random, uint32_t rank) {
  auto name = [&] {
    const char *pieces[] = {"x", "word ", "日本", "e\u0301", "\x1b", "\n", "\xff", "/"};
    std::string text;
    for (size_t count = random() % (random() % 16 ? 30 : 4000); count > 0; --count)
      text += pieces[random() % std::size(pieces)];
    return text;
  };
  auto number = [&] { return random() >> random() % 64; };
  Profile profile = makeProfile(rank, 2);
  profile.process.program = name();
  profile.process.nanoseconds = number();
  profile.process.regionCostNanoseconds = 30;
  profile.notes = {name()};
  for (size_t count = random() % 8; count > 0; --count)
    profile.events.emplace_back(name());
  std::vector<std::string> path;
  for (size_t count = random() % 14; count > 0; --count) {
    path.push_back(name());
    Row &row = addRow(profile, path, number(), random() % 2);
    row.calls = number();
    row.skipped = number();
    row.iterations = number();
    row.flops = row.bytes = {Work::State::Given, std::ldexp(1.0, static_cast<int>(random() % 900))};
    std::ranges::generate(row.counters, number);
    profile.sites.back().file = name();
    profile.sites.back().line = number();
  }
  return profile;
}

TEST(Table, FitsAndHoldsNoControlCharacter) {
  std::mt19937_64 random(1);
  for (int round = 0; round < 150; ++round) {
    std::istringstream text(tableReport(
        merge({randomProfile(random, 0), randomProfile(random, 1)}, Breakdown(round % 3))));
    for (std::string line; std::getline(text, line);) {
      ASSERT_EQ(printable(line), line);
      ASSERT_LE(displayWidth(line), reportColumns) << line;
    }
  }
}

TEST(Table, AlignsWideCharacters) {
  Profile profile = makeProfile();
  addRow(profile, {"日本語"}, 500'000);
  addRow(profile, {"日本語", "e\u0301"}, 1000);
  EXPECT_EQ(exitReport(profile),
            "Pragmeter: app, 1.00 ms\n\n"
            "Region  Calls     Time  Share     Self     Mean      Min      Max  Source\n"
            "------  -----  -------  -----  -------  -------  -------  -------  ------\n"
            "日本語      1   500 us  50.0%   500 us   500 us   500 us   500 us  a.c:1\n"
            "  e\u0301         1  1.00 us   0.1%  1.00 us  1.00 us  1.00 us  1.00 us  a.c:1\n");
}

TEST(Table, MakesRoomForLongNames) {
  Profile profile = makeProfile();
  std::string name = "exchange_halos: loop at communication.c:1234";
  addRow(profile, {name}, 500).calls = 2;
  std::string text = exitReport(profile);
  EXPECT_TRUE(contains(text, "\n" + name + "      2  500 ns")) << text;
  EXPECT_TRUE(contains(text, "\n" + name + "  250 ns  500 ns  500 ns\n")) << text;
}

TEST(Table, CutsNoNameWhereItDiffers) {
  const std::string same(60, 'a');
  TextTable table{"Name", {{"Value"}}};
  for (const char *word : {"_north_", "_south_"})
    table.addRow({same + word + same}, {"1"});
  // No one cut keeps both of the places where these differ.
  const std::string other(50, 'b');
  for (const char *first : {"_x_", "_y_"})
    for (const char *second : {"_in_", "_out_"})
      table.addRow({other + first + other + other + second + other + other}, {"2"});
  const std::string text = table.render();
  EXPECT_TRUE(contains(text, "north_") && contains(text, "south_")) << text;
  std::set<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) {
    const bool isRow = line.ends_with(" 1") || (line.ends_with(" 2") && line.starts_with('b'));
    EXPECT_TRUE(!isRow || lines.insert(line).second) << text;
  }
}

TEST(Table, OfManyDirectivesHasItsTreeOnce) {
  Profile profile = makeProfile();
  profile.events = eventsNamed({"PAPI_TOT_CYC"});
  for (int number = 0; number < 17; ++number) {
    EXPECT_TRUE(isSmall(merge({profile})));
    Row &row = addRow(profile, {std::to_string(number)}, 1000);
    row.counters = {5};
    row.iterations = 3;
  }
  const std::string text = tableReport(merge({profile}));
  EXPECT_TRUE(contains(text, "\nCounters ") && contains(text, "--tables=work\n")) << text;
  EXPECT_FALSE(contains(text, "Iterations")) << text;
  profile.threads[0].rows[0].flops = {Work::State::Given, 8};
  EXPECT_TRUE(contains(tableReport(merge({profile})), "Iterations"));
}

TEST(Table, ExplainsOnlyTheMarksThatItShows) {
  Profile profile = makeProfile();
  profile.process.regionCostNanoseconds = 20;
  addRow(profile, {"main"}, 1'000'000);
  addRow(profile, {"main", "tiny"}, 30);
  for (int number = 0; number < 100; ++number)
    addRow(profile, {"main", std::to_string(number)}, 1000);
  EXPECT_TRUE(contains(exitReport(profile, {false}), distortedLegend));
  for (Site &site : profile.sites)
    site.automatic = true;
  EXPECT_FALSE(contains(exitReport(profile, {false}), distortedLegend));
}

TEST(ExitReport, SaysWhichPartOfTheRunItIs) {
  Profile profile = makeProfile(0, 4);
  addRow(profile, {"a"}, 1);
  EXPECT_TRUE(exitReport(profile).starts_with("Pragmeter: app, rank 0 of 4, 1.00 ms\n"));
  EXPECT_FALSE(contains(exitReport(profile), "missing"));
  profile.process.rank.reset();
  profile.process.forked = true;
  EXPECT_TRUE(contains(exitReport(profile), "app, forked child 100,"));
}

TEST(ExitReport, NeverDividesByZero) {
  Profile profile = makeProfile();
  profile.process.nanoseconds = 0;
  profile.events = eventsNamed({"PAPI_TOT_CYC", "PAPI_TOT_INS"});
  for (uint32_t thread : {0, 1}) {
    Row &row = addRow(profile, {"a"}, 0, thread);
    row.counters = {0, 0};
    row.iterations = 0;
    row.flops.state = Work::State::Given;
  }
  std::feclearexcept(FE_ALL_EXCEPT);
  std::string text = exitReport(profile);
  EXPECT_FALSE(std::fetestexcept(FE_DIVBYZERO | FE_INVALID));
  EXPECT_FALSE(contains(text, "nan") || contains(text, "inf")) << text;
}

} // namespace
} // namespace pragmeter
