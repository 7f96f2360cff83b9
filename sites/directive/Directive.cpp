#include "sites/directive/Directive.h"

#include "pragmeter/abi.h"

#include <algorithm>
#include <array>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/ADT/edit_distance.h>
#include <utility>

namespace pragmeter {
namespace {

using Names = std::span<const llvm::StringLiteral>;

// In the order of Verb.
constexpr std::array<llvm::StringLiteral, 5> verbs{"region", "begin", "end", "add", "ignore"};

struct Clause {
  llvm::StringLiteral name;
  uint32_t flag = 0;
  bool isForAdd = false;
  std::optional<WordRange> Directive::*value = nullptr; ///< Null if it takes no argument.
  const char *example = nullptr;
};

constexpr Clause clauses[] = {
#define PRAGMETER_VALUE_CLAUSE(name, flag, add, example)                                           \
  {#name, flag, add, &Directive::name, example},
#define PRAGMETER_FLAG_CLAUSE(name, flag) {#name, flag},
#include "sites/directive/Clauses.inc"
#undef PRAGMETER_VALUE_CLAUSE
#undef PRAGMETER_FLAG_CLAUSE
};

const Clause &clauseNamed(llvm::StringRef name) {
  return *llvm::find_if(clauses, [&](const Clause &clause) { return clause.name == name; });
}

std::vector<llvm::StringLiteral> clausesOf(Verb verb) {
  std::vector<llvm::StringLiteral> names;
  for (const Clause &clause : clauses)
    if (verb == Verb::Region || verb == Verb::Begin || (verb == Verb::Add && clause.isForAdd))
      names.push_back(clause.name);
  return names;
}

std::string quoted(llvm::StringRef text) { return "'" + text.str() + "'"; }

std::string remedy(llvm::StringRef given, Names known) {
  const std::string lower = given.lower();
  for (llvm::StringRef name : known) {
    const unsigned slips = llvm::ComputeEditDistance(llvm::ArrayRef(lower.data(), lower.size()),
                                                     llvm::ArrayRef(name.data(), name.size()));
    if (slips <= (name.size() > 3 ? 2 : 1))
      return "did you mean " + quoted(name) + "?";
  }
  std::string text = "use ";
  for (size_t i = 0; i < known.size(); ++i)
    text += (i == 0 ? "" : i + 1 == known.size() ? " or " : ", ") + quoted(known[i]);
  return text;
}

class Parser {
public:
  explicit Parser(std::span<const Word> words) : words(words) {}

  std::variant<Directive, DirectiveError> parse() {
    if (parseVerb() && parseName() && parseClauses())
      return directive;
    return error;
  }

private:
  bool at(Word::Kind kind) const { return next < words.size() && words[next].kind == kind; }

  bool fail(size_t word, std::string message) {
    error = {word, std::move(message)};
    return false;
  }

  std::string verbName() const { return quoted(words[0].text); }

  bool parseVerb() {
    if (words.empty())
      return fail(0, "this directive is empty; " + remedy("", verbs));
    const auto *found = std::find(verbs.begin(), verbs.end(), words[0].text);
    if (!at(Word::Kind::Identifier) || found == verbs.end())
      return fail(0, "unknown directive " + verbName() + "; " + remedy(words[0].text, verbs));
    directive.verb = static_cast<Verb>(found - verbs.begin());
    ++next;
    return true;
  }

  std::optional<WordRange> parseArgument() {
    const size_t open = next++;
    for (int depth = 1; next < words.size(); ++next) {
      depth += at(Word::Kind::Open) - at(Word::Kind::Close);
      if (depth == 0)
        return WordRange{open + 1, next++};
    }
    fail(open, "this '(' is never closed; add ')'");
    return std::nullopt;
  }

  bool parseName() {
    if (!at(Word::Kind::Open))
      return true;
    if (directive.verb == Verb::Add || directive.verb == Verb::Ignore)
      return fail(next, verbName() + " takes no name; remove it");
    const auto range = parseArgument();
    if (!range)
      return false;
    for (size_t i = range->first; i < range->last; ++i) {
      if (words[i].kind != Word::Kind::String)
        return fail(i, "a name must be a string literal; write " + words[0].text + "(\"name\")");
      directive.name += words[i].text;
    }
    if (directive.name.empty())
      return fail(range->first, "the name is empty; give one, or leave out the parentheses");
    if (directive.name.find('\0') != std::string::npos)
      return fail(range->first, "a name cannot hold a null character; remove it");
    return true;
  }

  bool parseClauses() {
    while (next < words.size()) {
      if (at(Word::Kind::Comma) && next + 1 < words.size())
        ++next;
      if (!parseClause())
        return false;
    }
    if (directive.verb == Verb::Add && !directive.flops && !directive.bytes)
      return fail(next, "'add' has nothing to add; give it flops(...), bytes(...) or both");
    return true;
  }

  bool parseClause() {
    const size_t start = next;
    const std::string &clause = words[start].text;
    const std::vector<llvm::StringLiteral> allowed = clausesOf(directive.verb);
    if (allowed.empty())
      return fail(start, verbName() + " takes no clause; remove " + quoted(clause));
    if (at(Word::Kind::String) && directive.verb != Verb::Add && directive.name.empty())
      return fail(start, "a name goes in parentheses; write " + words[0].text + "(\"name\")");
    if (!at(Word::Kind::Identifier) ||
        std::find(allowed.begin(), allowed.end(), clause) == allowed.end())
      return fail(start,
                  verbName() + " has no clause " + quoted(clause) + "; " + remedy(clause, allowed));
    ++next;

    const Clause &rule = clauseNamed(clause);
    if (!rule.value && at(Word::Kind::Open))
      return fail(next, quoted(clause) + " takes no argument; remove it");
    if (llvm::is_contained(directive.clauses, clause))
      return fail(start, quoted(clause) + " is given twice; keep one");
    directive.clauses.push_back(clause);
    if (!rule.value)
      return true;

    std::optional<WordRange> &value = directive.*rule.value;
    if (at(Word::Kind::Open) && !(value = parseArgument()))
      return false;
    if (!value || value->first == value->last)
      return fail(start,
                  quoted(clause) + " needs a value; write " + clause + "(" + rule.example + ")");
    return true;
  }

  std::span<const Word> words;
  size_t next = 0;
  Directive directive;
  DirectiveError error;
};

} // namespace

std::variant<Directive, DirectiveError> parseDirective(std::span<const Word> words) {
  return Parser(words).parse();
}

uint32_t siteFlags(const Directive &directive) {
  uint32_t flags = 0;
  for (const std::string &name : directive.clauses)
    flags |= clauseNamed(name).flag;
  return flags;
}

} // namespace pragmeter
