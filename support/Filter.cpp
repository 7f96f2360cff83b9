#include "support/Filter.h"

#include "support/Glob.h"
#include "support/ShortList.h"

#include <algorithm>

namespace pragmeter {
namespace {

constexpr size_t none = std::string_view::npos;
constexpr std::string_view blanks = " \t\r";

std::string_view withoutBlanks(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string_view withoutComment(std::string_view line) {
  for (size_t at = line.find('#'); at != none; at = line.find('#', at + 1))
    if (at == 0 || blanks.find(line[at - 1]) != none)
      return line.substr(0, at);
  return line;
}

std::string_view takeWord(std::string_view &text) {
  const std::string_view word = text.substr(0, text.find_first_of(blanks));
  text = withoutBlanks(text.substr(word.size()));
  return word;
}

std::string quoted(std::string_view text) {
  constexpr size_t longest = 60;
  std::string shown(text.substr(0, longest));
  std::ranges::replace_if(shown, [](unsigned char c) { return c < ' ' || c == 0x7f; }, '?');
  return '\'' + shown + (text.size() > longest ? "...'" : "'");
}

/// `text` up to the `open` that its last `close` belongs to.
std::string_view beforeLastGroup(std::string_view text, char open, char close) {
  int depth = 0;
  for (size_t at = text.rfind(close) + 1; at-- > 0;)
    if ((depth += (text[at] == close) - (text[at] == open)) == 0)
      return text.substr(0, at);
  return text;
}

class Matcher {
public:
  Matcher(std::string_view pattern, bool ignoresCase)
      : pattern(pattern), ignoresCase(ignoresCase) {}

  bool file(std::string_view path) const {
    return !path.empty() && (tail(path, "/") || (pattern.starts_with("*/") &&
                                                 globMatches(pattern.substr(2), path, false)));
  }

  bool function(std::string_view signature) const {
    const std::string_view plain = beforeLastGroup(signature, '(', ')');
    return tail(signature, "::") || tail(plain, "::") ||
           (plain.ends_with('>') && tail(beforeLastGroup(plain, '<', '>'), "::"));
  }

  /// "solve: loop at grid.c:12" is also "loop at grid.c:12" and "loop".
  bool region(std::string_view name) const {
    return tail(name, ": ") || tail(name.substr(0, name.rfind(" at ")), ": ");
  }

private:
  /// All of `text`, or what follows a separator that is in no brackets.
  bool tail(std::string_view text, std::string_view separator) const {
    int depth = 0;
    for (size_t at = 0; at < text.size(); ++at) {
      if (depth <= 0 && (at == 0 || text.substr(0, at).ends_with(separator)) &&
          globMatches(pattern, text.substr(at), ignoresCase))
        return true;
      if (separator != "/")
        depth += (text[at] == '(' || text[at] == '<') - (text[at] == ')' || text[at] == '>');
    }
    return false;
  }

  std::string_view pattern;
  bool ignoresCase;
};

} // namespace

std::variant<Filter, std::string> Filter::parse(std::string_view text, const std::string &path) {
  Filter filter;
  filter.path = path;
  if (constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF"; text.starts_with(byteOrderMark))
    text.remove_prefix(byteOrderMark.size());
  if (text.find('\0') != none)
    return path + ":1: this is not plain text; save the filter as UTF-8";
  for (unsigned number = 1; !text.empty(); ++number) {
    const size_t end = std::min(text.find_first_of("\r\n"), text.size());
    const std::string_view line = withoutBlanks(withoutComment(text.substr(0, end)));
    text.remove_prefix(std::min(text.size(), end + (text.substr(end, 2) == "\r\n" ? 2 : 1)));
    if (line.empty())
      continue;
    std::string_view pattern = line;
    const std::string_view verb = takeWord(pattern), kind = takeWord(pattern);
    const auto is = [](std::string_view word, std::string_view keyword) {
      return globMatches(keyword, word, true);
    };
    const char *expected = !is(verb, "include") && !is(verb, "exclude")
                               ? "start with 'include' or 'exclude'"
                           : !is(kind, "name") && !is(kind, "file") ? "go on with 'name' or 'file'"
                           : pattern.empty()                        ? "end with a pattern"
                                                                    : nullptr;
    if (expected)
      return path + ':' + std::to_string(number) + ": the rule " + quoted(line) + " must " +
             expected + ", as in 'exclude name dot*' or 'include file src/*'";
    if (pattern.size() > 2 && pattern.starts_with('"') && pattern.ends_with('"'))
      pattern = pattern.substr(1, pattern.size() - 2);
    if (is(kind, "file") && pattern.starts_with("./"))
      pattern.remove_prefix(2);
    const bool isDirectory = is(kind, "file") && pattern.ends_with('/');
    filter.rules.push_back({is(verb, "include"), is(kind, "file"),
                            std::string(pattern) + (isDirectory ? "*" : ""), quoted(line), number});
  }
  return filter;
}

std::string Filter::literal(std::string_view text) {
  std::string pattern;
  for (const char letter : text)
    if (static_cast<unsigned char>(letter) < ' ' || letter == 0x7f)
      pattern += '?';
    else
      pattern.append(std::string_view("*?\\#\"").find(letter) != none, '\\') += letter;
  // Blanks at either end would be trimmed.
  if (pattern.starts_with(' '))
    pattern.front() = '?';
  if (pattern.ends_with(' '))
    pattern.back() = '?';
  return pattern;
}

Filter::Choice Filter::choose(const Subject &subject) {
  Choice choice = Choice::None;
  for (Rule &rule : rules) {
    const Matcher match(rule.pattern, subject.ignoresCase && !rule.onFiles);
    if (rule.onFiles ? !match.file(subject.file) && !match.file(subject.absoluteFile)
                     : !match.region(subject.name) && !match.function(subject.function))
      continue;
    rule.matched = true;
    const bool names = choice == Choice::Named || (!rule.onFiles && rule.pattern != "*");
    choice = !rule.includes ? Choice::Excluded : names ? Choice::Named : Choice::Included;
  }
  return choice;
}

std::string Filter::describeUnmatched() const {
  ShortList unmatched;
  for (const Rule &rule : rules)
    if (!rule.matched)
      unmatched.add(path + ':' + std::to_string(rule.line) + " (" + rule.text + ')');
  return unmatched.size() ? unmatched.text() + (unmatched.size() == 1 ? " matches" : " match") : "";
}

} // namespace pragmeter
