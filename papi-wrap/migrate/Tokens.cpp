#include "papi-wrap/migrate/Tokens.h"

#include <algorithm>
#include <cctype>
#include <utility>

namespace pragmeter::migrate {
namespace {

using support::isDigit;
bool isWordCharacter(char c) { return support::isNameCharacter(c) || (c & 0x80); }

size_t endOfFortranString(std::string_view text, size_t quote) {
  size_t at = quote;
  while (at < text.size() && text[at] == text[quote])
    at = std::min(text.find(text[quote], at + 1), text.size() - 1) + 1;
  return at;
}

} // namespace

Joined takeCLine(std::string_view text, size_t &at, Comments &comments) {
  Joined line;
  bool inLineComment = false;
  while (at < text.size() && text[at] != '\n') {
    std::string_view rest = text.substr(at);
    if (rest.starts_with("\\\n") || rest.starts_with("\\\r\n")) {
      at = text.find('\n', at) + 1;
      if (inLineComment)
        comments.back().end = at;
    } else if (inLineComment || rest.starts_with("//")) {
      if (!std::exchange(inLineComment, true))
        comments.push_back({at, at});
      if (text[at++] != '\r')
        comments.back().end = at;
    } else if (rest.starts_with("/*")) {
      line.add(' ', at);
      comments.push_back({at, std::min(text.find("*/", at + 2), text.size() - 2) + 2});
      at = comments.back().end;
    } else {
      size_t end = rest[0] == '"' || rest[0] == '\'' ? endOfCLiteral(text, at) : at + 1;
      for (; at < end; ++at)
        line.add(text[at], at);
    }
  }
  ++at;
  return line;
}

std::vector<Token> tokenise(const Joined &joined, bool fortran) {
  std::string_view text = joined.text;
  std::vector<Token> tokens;
  for (size_t at = 0, end = 1; at < text.size(); at = end++) {
    if (std::isspace(static_cast<unsigned char>(text[at])))
      continue;
    auto kind = Token::Kind::Sign;
    if (text[at] == '"' || text[at] == '\'') {
      kind = Token::Kind::String;
      end = fortran ? endOfFortranString(text, at) : endOfCLiteral(text, at);
    } else if (isWordCharacter(text[at])) {
      kind = isDigit(text[at]) ? Token::Kind::Number : Token::Kind::Word;
      // Fortran may run a number into the next word: DO 10I=1,N.
      auto continues = fortran && kind == Token::Kind::Number ? isDigit : isWordCharacter;
      while (end < text.size() && continues(text[end]))
        ++end;
    } else if (isOneOf(text.substr(at, 2), {"::", "&&", "==", "=>", "<=", ">=", "/=", "!="})) {
      ++end;
    }
    std::string spelling(text.substr(at, end - at));
    if (fortran && kind == Token::Kind::Word)
      spelling = support::lower(spelling);
    tokens.push_back({kind, spelling, joined.offsets[at], joined.offsets[end - 1] + 1});
  }
  return tokens;
}

bool startsWith(Tokens tokens, std::initializer_list<std::string_view> pattern) {
  return tokens.size() >= pattern.size() &&
         std::ranges::equal(tokens.first(pattern.size()), pattern,
                            [](const Token &token, std::string_view wanted) {
                              constexpr std::string_view kinds[] = {"<word>", "<number>",
                                                                    "<string>", "<sign>"};
                              return wanted == token.text || wanted == kinds[int(token.kind)];
                            });
}

bool matches(Tokens tokens, std::initializer_list<std::string_view> pattern) {
  return tokens.size() == pattern.size() && startsWith(tokens, pattern);
}

bool hasAny(Tokens tokens, std::initializer_list<std::string_view> texts) {
  return std::ranges::any_of(tokens,
                             [&](const Token &token) { return isOneOf(token.text, texts); });
}

size_t afterParentheses(Tokens tokens, size_t open) {
  int depth = 0;
  for (size_t i = open; i < tokens.size(); ++i) {
    depth += (tokens[i].text == "(") - (tokens[i].text == ")");
    if (depth == 0)
      return i + 1;
  }
  return tokens.size();
}

} // namespace pragmeter::migrate
