#include "rewrite/c/Anchors.h"

#include "rewrite/c/Extents.h"
#include "sites/read/Neighbours.h"

#include <clang/AST/Stmt.h>
#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/Support/Path.h>

using namespace clang;

namespace pragmeter {
namespace {

/// Compilers spell a file's directory differently.
using Line = std::pair<std::string, unsigned>;

Line lineIn(StringRef file, unsigned number) {
  return {llvm::sys::path::filename(file).str(), number};
}

/// Lines that belong together, as compilers differ on which line of a macro call has its tokens.
struct Passage {
  Line last;
  std::vector<size_t> parsed;  ///< Indices of the locations that Clang saw on these lines.
  std::vector<size_t> anchors; ///< Indices of the like tokens in the text.
};

std::map<Line, Passage> passagesOf(ArrayRef<SourceLocation> locations,
                                   const SourceManager &sources) {
  std::multimap<Line, std::pair<Line, size_t>> spans;
  for (const auto [number, location] : llvm::enumerate(locations)) {
    const CharSourceRange range = sources.getExpansionRange(location);
    const PresumedLoc first = sources.getPresumedLoc(range.getBegin());
    spans.insert(
        {lineIn(first.getFilename(), first.getLine()),
         {lineIn(first.getFilename(), sources.getPresumedLineNumber(range.getEnd())), number}});
  }
  std::map<Line, Passage> passages;
  for (const auto &[first, span] : spans) {
    const bool overlaps = !passages.empty() && first <= passages.rbegin()->second.last;
    Passage &passage = overlaps ? passages.rbegin()->second : passages[first];
    passage.last = std::max(passage.last, span.first);
    passage.parsed.push_back(span.second);
  }
  return passages;
}

bool isOffload(const TextToken &token) {
  return token.isPragma("omp") && token.pragma.size() > 1 && token.pragma[1] == "target";
}

} // namespace

std::vector<std::optional<size_t>> pairDirectives(const Text &text, const Pragmas &pragmas) {
  const SourceManager &sources = pragmas.sources;
  const bool areAsMany = text.directives.size() == pragmas.all().size();
  std::vector<std::optional<size_t>> numbers;
  auto unpaired = text.directives.begin();
  for (const Pragma *pragma : pragmas.all()) {
    const CharSourceRange range = sources.getExpansionRange(pragma->location);
    const PresumedLoc first = sources.getPresumedLoc(range.getBegin());
    const auto found = std::find_if(unpaired, text.directives.end(), [&](size_t index) {
      const TextToken &token = text.at(index);
      if (areAsMany && (!text.isPreprocessed || pragma->location.isMacroID()))
        return true;
      return token.line >= first.getLine() &&
             token.line <= sources.getPresumedLineNumber(range.getEnd()) &&
             (areAsMany ||
              lineIn(text.origins[token.origin].file(), 0) == lineIn(first.getFilename(), 0));
    });
    numbers.emplace_back();
    if (found != text.directives.end()) {
      numbers.back() = found - text.directives.begin();
      unpaired = found + 1;
    }
  }
  return numbers;
}

Anchors::Anchors(Text &text, Parsed &parsed, const SiteTokens &siteTokens,
                 const SourceManager &sources)
    : text(text), parsed(parsed) {
  if (siteTokens.all().empty())
    return;
  match(
      llvm::map_to_vector(siteTokens.all(),
                          [](const SiteToken &siteToken) { return siteToken.location; }),
      [](const TextToken &token) { return isOffload(token) || isLaunchToken(token.token); },
      sources);
}

void Anchors::match(ArrayRef<SourceLocation> locations,
                    llvm::function_ref<bool(const TextToken &)> isAlike,
                    const SourceManager &sources) {
  std::map<Line, Passage> passages = passagesOf(locations, sources);
  for (const auto [index, token] : llvm::enumerate(text.tokens)) {
    if (!isAlike(token))
      continue;
    const Line line = lineIn(text.origins[token.origin].file(), token.line);
    if (auto after = passages.upper_bound(line);
        after != passages.begin() && line <= (--after)->second.last)
      after->second.anchors.push_back(index);
  }
  for (auto &[first, passage] : passages) {
    llvm::sort(passage.parsed);
    if (passage.parsed.size() == passage.anchors.size())
      for (const auto [number, anchor] : llvm::zip(passage.parsed, passage.anchors))
        inText.try_emplace(locations[number], anchor);
  }
}

std::optional<Position> Anchors::launchAt(size_t anchor, const Candidate &launch) {
  size_t seen = parsed.indexOf(launch.siteToken.location).value_or(0), first = anchor;
  for (; parsed[seen].getLocation() != launch.code->getBeginLoc(); --seen, --first)
    if (seen == 0 || first == 0)
      return std::nullopt;
  // Inside brackets, system macros may differ.
  for (size_t next = first;
       text[next].is(parsed[seen].getKind()) && !text[next].isOneOf(tok::semi, tok::eof);) {
    seen = parsed.afterGroup(seen);
    next = text.afterGroup(next);
    if (parsed[seen - 1].getLocation() == launch.code->getEndLoc())
      return text.canWrap(first, next - 1) ? std::optional(Position{first, next - 1})
                                           : std::nullopt;
  }
  return std::nullopt;
}

std::optional<Position> Anchors::statementAt(size_t first) {
  return text.canWrap(first, afterStatement(text, first) - 1) ? std::optional(Position{first})
                                                              : std::nullopt;
}

void Anchors::matchChosen(const SiteTokens &siteTokens, const SourceManager &sources) {
  using Test = bool (*)(const Token &);
  const Test tests[] = {
      [](const Token &token) { return token.is(tok::l_brace); },
      [](const Token &token) { return token.is(tok::annot_pragma_openacc); },
      [](const Token &token) { return token.isOneOf(tok::kw_for, tok::kw_while, tok::kw_do); },
      [](const Token &token) {
        return token.is(tok::identifier) &&
               token.getIdentifierInfo()->getName().starts_with("MPI_");
      }};
  for (const Test isAlike : tests) {
    std::vector<SourceLocation> locations;
    bool inDirective = false;
    for (const Token &token : parsed.tokens) {
      if (!inDirective && isAlike(token) && siteTokens.isUsers(token.getLocation()))
        locations.push_back(token.getLocation());
      inDirective = opensDirective(token) || (inDirective && !closesDirective(token));
    }
    const auto isAlikeInText = [&](const TextToken &token) {
      Token seen = token.token;
      if (token.isPragma("acc"))
        seen.setKind(tok::annot_pragma_openacc);
      return isAlike(seen);
    };
    match(locations, isAlikeInText, sources);
    // A system's macro may differ between the compilers, and its header have the name of the
    // user's.
    std::erase_if(locations, [&](SourceLocation each) { return sources.isInSystemMacro(each); });
    match(
        locations,
        [&](const TextToken &token) {
          return text.origins[token.origin].flags.empty() && isAlikeInText(token);
        },
        sources);
  }
}

std::optional<Position> Anchors::findChosen(const Site &site) {
  const auto known = inText.find(site.anchor);
  if (known == inText.end())
    return std::nullopt;
  size_t first = known->second;
  if (site.isOpenACC())
    return statementAt(first);
  if (site.shape == Site::Shape::Body) {
    const size_t close = text.afterGroup(first) - 1;
    return text.at(first).end != TextToken::inMacro && text.at(close).begin != TextToken::inMacro
               ? std::optional(Position{first})
               : std::nullopt;
  }
  if (site.shape == Site::Shape::Expression) {
    const size_t last = text.afterGroup(first + 1) - 1;
    const bool isPlainCall = text[first + 1].is(tok::l_paren);
    first -= text[first - 1].is(tok::coloncolon);
    return isPlainCall && text.canWrap(first, last) ? std::optional(Position{first, last})
                                                    : std::nullopt;
  }
  const size_t body = loopBody(text, first, 1);
  first = measuredStatement(text, first);
  // An attribute would come to stand on our block.
  return text[first - 1].isNot(tok::r_square) && statementAt(body) ? statementAt(first)
                                                                   : std::nullopt;
}

std::optional<Position> Anchors::findBefore(SourceLocation brace, SourceRange range) {
  const auto known = inText.find(brace);
  if (known == inText.end())
    return std::nullopt;
  std::optional<size_t> last;
  for (size_t seen = parsed.indexOf(brace).value_or(0), next = known->second;
       seen > 0 && next > 0 && text[next].is(parsed[seen].getKind()); --seen, --next) {
    if (parsed[seen].getLocation() == range.getEnd())
      last = next;
    if (parsed[seen].getLocation() == range.getBegin())
      return last && text.canWrap(next, *last) ? std::optional(Position{next, last}) : std::nullopt;
  }
  return std::nullopt;
}

std::optional<Position> Anchors::find(const Site &site) {
  const auto known = inText.find(site.candidate.siteToken.location);
  if (known == inText.end())
    return std::nullopt;
  size_t anchor = known->second;
  if (site.kind == PRAGMETER_SITE_OFFLOAD)
    return isOffload(text.at(anchor)) ? statementAt(anchor) : std::nullopt;
  if (const std::optional<Position> position = launchAt(anchor, site.candidate);
      position || text.isPreprocessed || !site.holder)
    return position;
  // In the source as written, a macro's argument must stay as it is: the macro may stringify it.
  while (anchor > 0 && text[anchor].getLocation() != site.holder->getBeginLoc())
    --anchor;
  return anchor > 0 ? statementAt(anchor) : std::nullopt;
}

} // namespace pragmeter
