#include "support/Filter.h"

#include <gtest/gtest.h>

namespace pragmeter {
namespace {

using Choice = Filter::Choice;

Choice choiceOf(const std::string &rules, const Filter::Subject &subject) {
  return std::get<Filter>(Filter::parse(rules, "rules")).choose(subject);
}

const Filter::Subject member = {"geo::Grid<a::b>::at: loop at grid.h:7",
                                "geo::Grid<a::b>::at(int (*)(x::y)) const", "../src/grid.h"};

TEST(Filter, MatchesNamesWithAndWithoutTheirScopes) {
  for (const char *pattern :
       {"at", "Grid<*>::at", "geo::*", "at(*) const", "loop", "loop at grid.h:7"})
    EXPECT_EQ(choiceOf(std::string("exclude name ") + pattern, member), Choice::Excluded)
        << pattern;
  for (const char *pattern : {"a", "At", "b>::at", "y)) const", "loop at grid.h:70", "grid.h"})
    EXPECT_EQ(choiceOf(std::string("exclude name ") + pattern, member), Choice::None) << pattern;
  EXPECT_EQ(choiceOf("exclude name dot", {"dot<float>", "dot<float>(int)", "a.cc"}),
            Choice::Excluded);
}

TEST(Filter, MatchesFilesFromAnyDirectoryOn) {
  for (const char *pattern : {"grid.h", "src/*", "src/", "*/src/*.h", "./src/grid.?"})
    EXPECT_EQ(choiceOf(std::string("exclude file ") + pattern, member), Choice::Excluded)
        << pattern;
  EXPECT_EQ(choiceOf("exclude file rid.h", member), Choice::None);
}

TEST(Filter, TakesTheLastRuleAndTellsNamingFromAllowing) {
  EXPECT_EQ(choiceOf("exclude name *\rinclude name at", member), Choice::Named);
  EXPECT_EQ(choiceOf("\xEF\xBB\xBFinclude name at\r\n\r\n\tEXCLUDE file *.h # why", member),
            Choice::Excluded);
  EXPECT_EQ(choiceOf("include name *\ninclude file *", member), Choice::Included);
}

TEST(Filter, EscapesAnyName) {
  for (const char *name : {"operator*", "operator[]", "a #b\\?", "\"quoted\""}) {
    EXPECT_EQ(choiceOf("exclude name " + Filter::literal(name), {name, "", ""}), Choice::Excluded)
        << name;
    EXPECT_EQ(choiceOf("exclude name " + Filter::literal(name), {"operator+", "", ""}),
              Choice::None);
  }
}

TEST(Filter, NamesTheLineOfAnError) {
  for (const char *text : {"\n\nomit name a", "#\r\n\r\nexclude name # a", "\r\rinclude"})
    EXPECT_EQ(std::get<std::string>(Filter::parse(text, "rules")).substr(0, 8), "rules:3:");
}

} // namespace
} // namespace pragmeter
