// The rules of a filter file, which mean the same when compiling and when running.
#pragma once

#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace pragmeter {

class Filter {
public:
  struct Subject {
    std::string_view name;     ///< Of the region.
    std::string_view function; ///< That it is, or lies in; perhaps with its parameters.
    std::string_view file;
    std::string_view absoluteFile{};
    bool ignoresCase = false;
  };
  enum class Choice { None, Excluded, Included, Named };

  /// The string is an error, with the place and the remedy.
  static std::variant<Filter, std::string> parse(std::string_view text, const std::string &path);
  /// A pattern that matches `text` and no wildcard more.
  static std::string literal(std::string_view text);

  /// That of the last rule that matches. Allocates nothing.
  Choice choose(const Subject &subject);
  /// Such as "app.filter:3 ('exclude name dot') matches"; empty if every rule has matched.
  std::string describeUnmatched() const;

private:
  struct Rule {
    bool includes = false;
    bool onFiles = false;
    std::string pattern;
    std::string text;
    unsigned line = 0;
    bool matched = false;
  };

  std::string path;
  std::vector<Rule> rules;
};

} // namespace pragmeter
