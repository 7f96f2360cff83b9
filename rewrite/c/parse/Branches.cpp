#include "rewrite/c/parse/Branches.h"

#include <clang/Lex/Lexer.h>

using namespace clang;

namespace pragmeter {
namespace {

struct Branch {
  size_t begin, end; ///< The offsets of its directive.
  unsigned line;
  /// It has a line of its own that would show in the output. An #include or a #pragma need not.
  bool wouldShow = false;
  size_t taken = 0; ///< In how many inclusions it shows.
};

struct Group {
  std::vector<Branch> branches;
  int parentheses; ///< How many are open around it.
  bool mayBeGuard;
};

class Settler {
public:
  Settler(const std::string &source, const std::vector<Inclusion> &inclusions)
      : source(source), inclusions(inclusions),
        lexer(SourceLocation(), language, source.data(), source.data(),
              source.data() + source.size()) {}

  /// What replaces each directive, by its start. Nothing if the file numbers its own lines.
  std::map<size_t, std::pair<size_t, std::string>> run() {
    advance();
    for (bool isFirst = true; token.isNot(tok::eof); isFirst = false) {
      if (token.is(tok::hash) && token.isAtStartOfLine()) {
        if (!directive(isFirst))
          return {};
        continue;
      }
      parentheses += token.is(tok::l_paren) - token.is(tok::r_paren);
      shows();
      advance();
    }
    return std::move(edits);
  }

private:
  static LangOptions permissive() {
    LangOptions options;
    options.CPlusPlus = options.CPlusPlus11 = options.CPlusPlus14 = true;
    options.LineComment = options.RawStringLiterals = options.Digraphs = true;
    return options;
  }

  void advance() {
    lastEnd = lexer.getBufferLocation() - source.data();
    lexer.LexFromRawLexer(token);
  }

  bool endsLine() const { return token.is(tok::eof) || token.isAtStartOfLine(); }

  void shows() {
    if (!open.empty())
      open.back().branches.back().wouldShow = true;
  }

  unsigned lineAt(size_t offset) {
    for (; counted < offset; ++counted)
      line += source[counted] == '\n' || (source[counted] == '\r' && source[counted + 1] != '\n');
    return line;
  }

  bool directive(bool isFirst) {
    const size_t begin = lexer.getBufferLocation() - source.data() - token.getLength();
    advance();
    if (endsLine())
      return true;
    const StringRef name = token.is(tok::raw_identifier) ? token.getRawIdentifier() : "";
    if (name == "line" || token.is(tok::numeric_constant))
      return false;
    advance();
    const bool negates = name == "ifndef" || token.is(tok::exclaim);
    while (!endsLine())
      advance();

    const Branch branch{begin, lastEnd, lineAt(begin)};
    if (llvm::is_contained({"if", "ifdef", "ifndef"}, name)) {
      open.push_back({{branch}, parentheses, isFirst && negates});
    } else if (llvm::is_contained({"define", "undef", "error"}, name)) {
      shows();
    } else if (!open.empty() && llvm::is_contained({"elif", "elifdef", "elifndef", "else"}, name)) {
      endBranch(branch.line);
      open.back().branches.push_back(branch);
    } else if (!open.empty() && name == "endif") {
      endBranch(branch.line);
      // No compiler reads a guarded file again, so the output has no inclusion that says no.
      if (!open.back().mayBeGuard || token.isNot(tok::eof))
        settle(open.back());
      open.pop_back();
    }
    return true;
  }

  void endBranch(unsigned last) {
    Branch &branch = open.back().branches.back();
    branch.taken = llvm::count_if(inclusions, [&](const Inclusion &lines) {
      const auto next = lines.upper_bound(branch.line);
      return next != lines.end() && *next < last;
    });
    if (!branch.taken)
      parentheses = open.back().parentheses;
  }

  void settle(const Group &group) {
    const auto isAlways = [&](const Branch &branch) { return branch.taken == inclusions.size(); };
    const bool isDecided = llvm::any_of(group.branches, isAlways);
    for (const Branch &branch : group.branches)
      // A macro's arguments show on the line of its name.
      if (isDecided || (!branch.taken && branch.wouldShow && group.parentheses == 0))
        edits[branch.begin] = {branch.end,
                               std::string(&branch == group.branches.data() ? "#if " : "#elif ") +
                                   (isAlways(branch) ? "1" : "0")};
  }

  const std::string &source;
  const std::vector<Inclusion> &inclusions;
  const LangOptions language = permissive();
  Lexer lexer;
  Token token;
  size_t lastEnd = 0, counted = 0;
  unsigned line = 1;
  int parentheses = 0;
  std::vector<Group> open;
  std::map<size_t, std::pair<size_t, std::string>> edits;
};

} // namespace

bool settleBranches(std::string &source, const std::vector<Inclusion> &inclusions) {
  const auto edits = Settler(source, inclusions).run();
  std::string settled;
  size_t copied = 0;
  for (const auto &[begin, edit] : edits) {
    const auto &[end, directive] = edit;
    settled.append(source, copied, begin - copied).append(directive);
    settled.append(StringRef(source).slice(begin, end).count('\n'), '\n');
    copied = end;
  }
  source = settled.append(source, copied);
  return !edits.empty();
}

} // namespace pragmeter
