#include "support/commands/Scanner.h"

#include "support/InputError.h"
#include "support/Text.h"
#include "support/commands/Strings.h"

#include <cerrno>
#include <cstdlib>
#include <limits>

namespace pragmeter {
namespace {

constexpr std::string_view blanks = " \t";

using support::isDigit;
bool isLetter(char c) { return support::isLetter(c) || c == '_'; }
bool continuesName(char c) { return isLetter(c) || isDigit(c) || c == ':' || c == '.'; }

} // namespace

size_t Scanner::offset() {
  while (blanks.find(peek()) != blanks.npos)
    ++at;
  return at;
}

bool Scanner::atNumber() { return !atEnd() && isDigit(peek(peek() == '.')); }
bool Scanner::atName() { return !atEnd() && (isLetter(peek()) || peek() == '"'); }

bool Scanner::take(std::string_view symbol) {
  const bool found = std::string_view(text).substr(offset()).starts_with(symbol);
  at += found ? symbol.size() : 0;
  return found;
}

char Scanner::takeOneOf(std::string_view signs) {
  return !atEnd() && signs.find(peek()) != signs.npos ? text[at++] : '\0';
}

bool Scanner::takeWord(std::string_view word) {
  return !atEnd() && !continuesName(peek(word.size())) && take(word);
}

Number Scanner::takeNumber() {
  if (!atNumber())
    fail("expected a number");
  char *end = nullptr;
  errno = 0;
  const Number number = std::strtold(&text[at], &end);
  if (errno || number > std::numeric_limits<double>::max())
    fail("this number is out of range");
  at = end - text.data();
  return number;
}

Name Scanner::takeName() {
  if (!atName())
    fail("expected a name");
  const size_t start = at;
  if (take("\"")) {
    const size_t end = text.find('"', at);
    if (end == text.npos)
      failAt(start, "this quote is never closed");
    at = end + 1;
    return {text.substr(start + 1, end - start - 1), start};
  }
  // Only a native event has hyphens, so that "flops-bytes" is a difference.
  for (bool native = false; continuesName(peek()) || (native && peek() == '-' && isLetter(peek(1)));
       ++at)
    native |= peek() == ':';
  return {since(start), start};
}

std::string Scanner::takeRest() {
  const size_t start = offset();
  at = text.size();
  return since(start);
}

std::string Scanner::since(size_t start) const {
  const std::string part = text.substr(start, at - start);
  return part.substr(0, part.find_last_not_of(blanks) + 1);
}

void Scanner::failAt(size_t place, const std::string &problem) const {
  const size_t before = displayWidth(printable(text.substr(0, place)));
  throw InputError(
      std::vector<std::string>{option + ", column " + std::to_string(before + 1) + ": " + problem,
                               "  " + text, std::string(2 + before, ' ') + "^"});
}

} // namespace pragmeter
