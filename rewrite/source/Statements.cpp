#include "rewrite/source/Statements.h"

#include "rewrite/source/Text.h"

#include <utility>

namespace pragmeter::fortran {
namespace {

constexpr std::string_view digits = "0123456789";

class Splitter {
public:
  explicit Splitter(const Dialect &dialect) : dialect(dialect) {}

  std::vector<SourceStatement> run(std::span<const Line> lines) {
    for (line = 0; line < lines.size(); ++line) {
      const std::string text = revealCode(lines[line].text, dialect);
      if (isComment(text, dialect) || includedName(text, dialect))
        continue;
      if (dialect.fixedForm)
        readFixed(text);
      else
        readFree(text);
    }
    finish();
    return std::move(statements);
  }

private:
  void readFixed(std::string_view text) {
    constexpr size_t labelColumns = 5, headColumns = 6;
    size_t head = std::min(text.size(), headColumns);
    std::string_view label = text.substr(0, labelColumns);
    bool continues =
        text.size() > labelColumns && !isBlank(text[head - 1]) && text[head - 1] != '0';
    const size_t tab = text.substr(0, headColumns).find('\t');
    if (text.starts_with('&')) {
      head = 1;
      continues = true;
    } else if (tab != text.npos) {
      label = text.substr(0, tab);
      continues = tab + 1 < text.size() && isDigit(text[tab + 1]) && text[tab + 1] != '0';
      head = tab + 1 + continues;
    }
    if (!continues) {
      finish();
      scan(label);
    }
    const size_t width =
        dialect.columns > headColumns ? dialect.columns - headColumns : text.size();
    text = text.substr(head, width);
    scan(text);
    if (dialect.columns && dialect.padsLines)
      for (size_t column = text.size(); column < width && inConstant(); ++column)
        addToConstant(' ');
  }

  void readFree(std::string_view text) {
    if (!continued && trimLeft(text).starts_with('&')) // `!$&` is a comment there.
      return;
    if (dialect.cutsFreeLines && dialect.columns)
      text = text.substr(0, dialect.columns);
    if (!std::exchange(continued, false))
      finish();
    else if (std::string_view rest = trimLeft(text); trimRight(rest) == "&")
      text = "&";
    else if (consume(rest, "&") || inConstant())
      text = rest;
    else
      add(' ');
    scan(text);
  }

  void scan(std::string_view text) {
    current.lastLine = line;
    for (size_t at = 0; at < text.size(); ++at) {
      const char c = text[at];
      if (c == '&' && !dialect.fixedForm) {
        const std::string_view rest = trimLeft(text.substr(at + 1));
        if ((continued = rest.empty() || (rest.front() == '!' && !inConstant())))
          return;
      }
      if (inConstant())
        addToConstant(c);
      else if (c == '!')
        return;
      else if (c == ';')
        finish();
      else
        add(c);
    }
  }

  void add(char c) {
    if (isBlank(c) && (dialect.fixedForm || current.code.empty() || current.code.back() == ' '))
      return;
    if (isQuote(c))
      quote = c;
    else if (lower(c) == 'h')
      hollerith = hollerithLength();
    current.text += isBlank(c) ? ' ' : c;
    current.code += current.text.back();
  }

  void addToConstant(char c) {
    const bool closes = !hollerith && c == quote && !escaped;
    // To gfortran, a backslash does not hide a quote.
    escaped = !escaped && c == '\\' && dialect.backslashEscapes && !isGfortran();
    hollerith -= hollerith > 0;
    quote = closes ? '\0' : quote;
    current.text += c;
    current.code += closes || isLetter(c) || isDigit(c) ? c : '?';
  }

  /// If an H comes next. That of `real*8 h` or `do 10 h = 1, 2` starts no constant.
  unsigned hollerithLength() const {
    const std::string_view code = current.code;
    const size_t last = code.find_last_not_of(digits);
    if (last == code.npos || last + 1 == code.size())
      return 0;
    std::string_view number = code.substr(last + 1);
    const char before = trimRight(code.substr(0, last + 1)).back();
    std::string_view keyword = trimLeft(code.substr(code.find_first_not_of(digits)));
    const bool isFormat = isDigit(code.front()) && consumeWord(keyword, "format") &&
                          trimLeft(keyword).starts_with('(');
    const bool isOperand = before == '*' ? code.find_first_of("/=") != code.npos
                                         : std::string_view("(,/=.+-<>").find(before) != code.npos;
    return isFormat || isOperand ? consumeNumber(number).value_or(0) : 0;
  }

  void finish() {
    SourceStatement done = std::exchange(current, {line, line, 0, "", ""});
    quote = '\0';
    hollerith = 0;
    std::string_view code = trimRight(done.code);
    const size_t end = code.size();
    done.label = consumeNumber(code).value_or(0);
    code = trimLeft(code);
    if (code.empty()) { // What follows a last `;` may still be continued.
      if (!statements.empty() && statements.back().lastLine == done.firstLine)
        statements.back().lastLine = done.lastLine;
      return;
    }
    done.text = done.text.substr(end - code.size(), code.size());
    done.code = std::string(code);
    statements.push_back(std::move(done));
  }

  bool inConstant() const { return quote || hollerith; }
  bool isGfortran() const { return dialect.compiler == Compiler::Gfortran; }

  const Dialect &dialect;
  std::vector<SourceStatement> statements;
  SourceStatement current;
  size_t line = 0;
  bool continued = false, escaped = false;
  char quote = '\0';
  unsigned hollerith = 0; ///< How many characters of one are to come.
};

} // namespace

std::vector<SourceStatement> splitStatements(std::span<const Line> lines, const Dialect &dialect) {
  return Splitter(dialect).run(lines);
}

} // namespace pragmeter::fortran
