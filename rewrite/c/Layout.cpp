#include "rewrite/c/Layout.h"

#include "rewrite/c/Extents.h"
#include "support/commands/Files.h"

#include <llvm/ADT/StringExtras.h>

using namespace clang;

namespace pragmeter {
namespace {

class Checker {
public:
  explicit Checker(Text &text) : text(text) {}

  /// True too if no statement with a body starts at `guard`.
  bool isPlain(size_t guard) {
    const std::optional<size_t> body = bodyOf(guard);
    if (!body || text[*body].is(tok::l_brace))
      return true;
    const size_t end = endOf(guard, *body), next = afterPragmas(text, end);
    if (text[next].isOneOf(tok::r_brace, tok::kw_else, tok::semi))
      return true;
    const TextToken &head = text.at(guard), &follower = text.at(next);
    if (fileOf(head) != fileOf(follower) || follower.line <= text.at(end - 1).line ||
        (text[*body].is(tok::semi) && text[next].is(tok::l_brace)))
      return false;
    // As text, since a tab may be of any width.
    const std::optional<StringRef> outer = indentOf(head), inner = indentOf(follower);
    return outer && inner && outer->starts_with(*inner);
  }

private:
  std::optional<size_t> bodyOf(size_t guard) {
    if (text[guard].is(tok::kw_do))
      closesDo.insert(afterPragmas(text, afterStatement(text, guard + 1)));
    if (text[guard].is(tok::kw_else))
      return guard + 1;
    const size_t header = guard + 1 + text[guard + 1].is(tok::kw_constexpr);
    if (!text[guard].isOneOf(tok::kw_if, tok::kw_for, tok::kw_while, tok::kw_switch) ||
        text[header].isNot(tok::l_paren) || closesDo.contains(guard))
      return std::nullopt;
    return text.afterGroup(header);
  }

  /// Each `else` of a chain has the same end, which is looked for once.
  size_t endOf(size_t guard, size_t body) {
    const auto known = endsOfElse.find(guard);
    const size_t end = known == endsOfElse.end() ? afterStatement(text, body) : known->second;
    if (text[guard].is(tok::kw_else) && text[body].is(tok::kw_if))
      if (const std::optional<size_t> branch = bodyOf(body))
        if (const size_t next = afterStatement(text, *branch); next < end)
          endsOfElse[next] = end;
    return end;
  }

  std::string fileOf(const TextToken &token) const { return text.origins[token.origin].file(); }

  std::optional<StringRef> indentOf(const TextToken &token) {
    const auto [entry, isNew] = indents.try_emplace(fileOf(token));
    std::vector<std::string> &lines = entry->second;
    if (const auto source = isNew ? support::readFile(entry->first) : std::nullopt)
      for (const StringRef line : llvm::split(*source, '\n'))
        lines.emplace_back(line.substr(0, line.find_first_not_of(" \t")));
    if (token.line == 0 || token.line > lines.size())
      return std::nullopt;
    return lines[token.line - 1];
  }

  Text &text;
  std::set<size_t> closesDo;
  std::map<size_t, size_t> endsOfElse;
  std::map<std::string, std::vector<std::string>> indents; ///< Of each line, by file.
};

} // namespace

bool hasPlainLayout(Text &text, const RealCompiler &real) {
  std::vector<bool> isUsers;
  isUsers.reserve(text.origins.size());
  for (const Origin &origin : text.origins)
    isUsers.push_back(origin.flags.empty() || real.userFiles.contains(origin.file()));
  Checker checker(text);
  for (size_t index = 0; index < text.tokens.size(); ++index)
    if (isUsers[text.tokens[index].origin] && !checker.isPlain(index))
      return false;
  return true;
}

} // namespace pragmeter
