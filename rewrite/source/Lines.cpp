#include "rewrite/source/Lines.h"

#include "rewrite/source/Code.h"
#include "support/commands/LineMarker.h"

#include <array>
#include <set>

namespace pragmeter::fortran {
namespace {

constexpr size_t continuationColumn = 5; // Counted from 0.
constexpr std::string_view meterSentinel = "$meter";

std::string_view keep(std::string_view name) {
  static std::set<std::string> names;
  return *names.emplace(name).first;
}

bool startsFixedComment(char c) { return c == '!' || c == '*' || lower(c) == 'c'; }

/// What follows the character that makes this line a comment.
std::optional<std::string_view> commentText(std::string_view line, const Dialect &dialect) {
  if (dialect.fixedForm && !line.empty() && startsFixedComment(line.front()))
    return line.substr(1);
  if (dialect.fixedForm && line.starts_with("     !"))
    return std::nullopt;
  line = trimLeft(line);
  return consume(line, "!") ? std::optional(line) : std::nullopt;
}

/// A card's columns 73 to 80. No directive ends in a digit.
std::string_view withoutSequenceNumber(std::string_view line) {
  constexpr size_t lastColumn = 72;
  const std::string_view field = trimRight(line.substr(std::min(line.size(), lastColumn)));
  const bool numbered =
      !field.empty() && isDigit(field.back()) &&
      std::ranges::all_of(field, [](char c) { return isBlank(c) || isNameCharacter(c); });
  return numbered ? line.substr(0, lastColumn) : line;
}

/// `!$meterregion` and `!$ meter region` can mean nothing else, so they are not passed over.
std::optional<std::string_view> afterMeter(std::string_view line, const Dialect &dialect) {
  // Our sentinel reaches past column 6, and no compiler reads it, so no column rule applies.
  std::optional<std::string_view> rest =
      commentText(dialect.fixedForm ? withoutSequenceNumber(line) : line, dialect);
  if (!rest || !consume(*rest, "$"))
    return std::nullopt;
  const bool spaced = !rest->empty() && isBlank(rest->front());
  if (rest = trimLeft(*rest); !consumeWord(*rest, "meter"))
    return std::nullopt;
  if (!spaced && (rest->empty() || !isNameCharacter(rest->front())))
    return rest;
  const std::string words = squeezed(*rest);
  const bool hasVerb =
      std::ranges::any_of(std::array{"region", "begin", "end", "add", "ignore"},
                          [&](const char *verb) { return words.starts_with(verb); });
  return hasVerb && findUnquoted(words, "=") == std::string::npos ? rest : std::nullopt;
}

std::optional<SentinelText> readDisguised(std::span<const Line> lines, size_t first,
                                          std::string_view word, const Dialect &dialect) {
  std::optional<SentinelText> disguised = readSentinel(lines, first, disguisedSentinel, dialect);
  std::string_view text = disguised ? trimLeft(disguised->text) : "";
  if (!consumeWord(text, word))
    return std::nullopt;
  disguised->text = std::string(text);
  return disguised;
}

bool marksContinuation(std::string_view rest, std::string_view sentinel, const Dialect &dialect) {
  if (sentinel == meterSentinel || !dialect.fixedForm)
    return trimLeft(rest).starts_with('&');
  return !rest.empty() && !isBlank(rest.front()) && rest.front() != '0';
}

} // namespace

std::vector<Line> splitLines(std::string_view text, std::string_view file) {
  std::vector<Line> lines;
  file = keep(file);
  for (unsigned number = 1; !text.empty();) {
    std::string bytes(text.substr(0, text.find('\n')));
    text.remove_prefix(std::min(text.size(), bytes.size() + 1));
    // As gfortran does, which is how it reads UTF-16.
    std::erase_if(bytes, [](char c) { return c == '\0' || c == '\r'; });
    std::string_view line = bytes;
    consumeAny(line, {"\xEF\xBB\xBF", "\xFF\xFE", "\xFE\xFF"});
    if (const std::optional<LineMarker> marker = parseLineMarker(line, true)) {
      file = marker->quotedFile.empty() ? file : keep(unquoted(marker->quotedFile));
      number = marker->line;
    } else {
      lines.push_back({std::string(line), file, number++});
    }
  }
  return lines;
}

std::string originalName(std::string_view text, std::string_view file) {
  const std::optional<LineMarker> marker = parseLineMarker(text.substr(0, text.find('\n')), true);
  return marker && !marker->quotedFile.empty() ? unquoted(marker->quotedFile) : std::string(file);
}

std::string lineMarker(std::string_view file, unsigned number) {
  const std::string escaped = replaced(replaced(file, '\\', "\\\\"), '"', "\\\"");
  return "# " + std::to_string(number) + " \"" + escaped + '"';
}

bool isComment(std::string_view line, const Dialect &dialect) {
  if (dialect.fixedForm && !line.empty() && lower(line.front()) == 'd')
    return true;
  if (dialect.fixedForm && dialect.columns)
    line = line.substr(0, dialect.columns);
  return trimLeft(line).empty() || line.starts_with('#') || commentText(line, dialect);
}

std::optional<std::string> includedName(std::string_view line, const Dialect &dialect) {
  if (dialect.fixedForm && dialect.columns)
    line = line.substr(0, dialect.columns);
  const size_t open = line.find_first_of("'\"");
  if (open == std::string_view::npos || squeezed(line.substr(0, open)) != "include")
    return std::nullopt;
  const size_t close = line.find(line[open], open + 1);
  if (close == std::string_view::npos)
    return std::nullopt;
  return std::string(line.substr(open + 1, close - open - 1));
}

std::string revealCode(std::string line, const Dialect &dialect) {
  if (dialect.fixedForm && dialect.debugLinesAreCode && !line.empty() && lower(line[0]) == 'd')
    line[0] = ' ';
  if (!dialect.openmp)
    return line;
  const std::optional<std::string_view> comment = commentText(line, dialect);
  if (!comment || !comment->starts_with('$'))
    return line;
  const size_t start = line.size() - comment->size() - 1;
  const std::string_view rest = comment->substr(1);
  const bool code =
      dialect.fixedForm
          ? start == 0 && (rest.starts_with('\t') ||
                           rest.substr(0, 3).find_first_not_of(" 0123456789") == std::string::npos)
          : rest.empty() || isBlank(rest.front()) || rest.front() == '&';
  if (code)
    line.replace(start, 2, "  ");
  return line;
}

std::optional<std::string_view> afterSentinel(std::string_view line, std::string_view sentinel,
                                              const Dialect &dialect, bool continues) {
  if (sentinel == meterSentinel)
    return afterMeter(line, dialect);
  if (dialect.fixedForm) {
    if (line.empty() || (isBlank(line.front()) && sentinel.starts_with('$')))
      return std::nullopt;
    if (dialect.columns)
      line = line.substr(0, dialect.columns);
  }
  std::optional<std::string_view> rest = commentText(line, dialect);
  if (!rest || !consumeWord(*rest, sentinel))
    return std::nullopt;
  if (!dialect.fixedForm && !continues && !rest->empty() && isNameCharacter(rest->front()))
    return std::nullopt;
  return rest;
}

std::optional<SentinelText> readSentinel(std::span<const Line> lines, size_t first,
                                         std::string_view sentinel, const Dialect &dialect) {
  std::optional<std::string_view> rest = afterSentinel(lines[first].text, sentinel, dialect);
  if (!rest)
    return std::nullopt;
  if (dialect.fixedForm && sentinel != meterSentinel)
    consume(*rest, "0");

  SentinelText result{"", first};
  while (true) {
    result.text += *rest;
    result.text.resize(std::min(result.text.size(), findUnquoted(result.text, "!")));
    result.unfinished = trimRight(result.text).ends_with('&');
    if (result.unfinished)
      result.text.resize(result.text.rfind('&'));
    else if (!dialect.fixedForm)
      return result;

    size_t next = result.lastLine + 1;
    for (rest.reset(); next < lines.size() && isComment(lines[next].text, dialect); ++next)
      if ((rest = afterSentinel(lines[next].text, sentinel, dialect, true)))
        break;
    if (rest && marksContinuation(*rest, sentinel, dialect))
      rest = trimLeft(*rest).substr(1);
    else if (!rest || !result.unfinished)
      return result;
    result.lastLine = next;
  }
}

std::optional<SentinelText> readMeter(std::span<const Line> lines, size_t first,
                                      const Dialect &dialect) {
  if (std::optional<SentinelText> open = readSentinel(lines, first, meterSentinel, dialect))
    return open;
  return readDisguised(lines, first, disguisedWord, dialect);
}

std::optional<SentinelText> readInactive(std::span<const Line> lines, size_t first,
                                         const Dialect &dialect) {
  for (const auto &[sentinel, on] :
       {std::pair{"$omp", dialect.openmp}, std::pair{"$acc", dialect.openacc}})
    if (std::optional<SentinelText> directive =
            on ? std::nullopt : readSentinel(lines, first, sentinel, dialect)) {
      directive->text.insert(0, sentinel + 1);
      return directive;
    }
  Dialect withOpenMP = dialect;
  withOpenMP.openmp = true;
  if (revealCode(lines[first].text, withOpenMP) != revealCode(lines[first].text, dialect))
    return SentinelText{"code", first};
  return readDisguised(lines, first, inactiveWord, dialect);
}

std::vector<std::string> wrap(std::string_view text, const Dialect &dialect, unsigned label,
                              std::string_view sentinel) {
  std::string head = label ? std::to_string(label) : "";
  if (!sentinel.empty())
    head = "!" + std::string(sentinel);
  head.resize(continuationColumn, ' ');
  const std::string nextHead = (sentinel.empty() ? "     " : head) + '&';
  head += ' ';

  // Fixed form pads a line to its full width, so only a full line may end inside a literal.
  const size_t width = dialect.fixedForm ? (dialect.columns ? dialect.columns : 72)
                                         : std::min(dialect.columns ? dialect.columns : 132, 132U);
  const size_t room = std::max<size_t>(width, 9) - head.size() - (dialect.fixedForm ? 0 : 1);
  std::vector<std::string> lines;
  do {
    lines.push_back((lines.empty() ? head : nextHead) + std::string(text.substr(0, room)));
    text.remove_prefix(std::min(text.size(), room));
    if (!text.empty() && !dialect.fixedForm)
      lines.back() += '&';
  } while (!text.empty());
  return lines;
}

} // namespace pragmeter::fortran
