#include "rewrite/fortran/parse/Meter.h"

#include "rewrite/source/Text.h"

#include <vector>

namespace pragmeter::fortran {
namespace {

/// A doubled quote stands for one. Returns false if the literal is never closed.
bool readLiteral(std::string_view text, size_t &at, std::string &value) {
  const char quote = text[at++];
  for (; at < text.size(); value += text[at++])
    if (text[at] == quote && (++at == text.size() || text[at] != quote))
      return true;
  return false;
}

Word::Kind kindOf(char c) {
  return c == '('      ? Word::Kind::Open
         : c == ')'    ? Word::Kind::Close
         : c == ','    ? Word::Kind::Comma
         : isQuote(c)  ? Word::Kind::String
         : isLetter(c) ? Word::Kind::Identifier
                       : Word::Kind::Other;
}

/// A constant that is not a plain number is left for the compiler to check.
bool isBadSkip(std::string_view skip) {
  const std::string text = squeezed(skip);
  return text.find_first_not_of("+-.0123456789") == std::string::npos &&
         (text.starts_with('-') || text.find('.') != std::string::npos);
}

} // namespace

std::variant<Meter, std::string> parseMeter(std::string_view text) {
  std::vector<Word> words;
  std::vector<size_t> starts;
  for (size_t at = 0; at < text.size();) {
    if (isBlank(text[at])) {
      ++at;
      continue;
    }
    starts.push_back(at);
    Word &word = words.emplace_back(Word{kindOf(text[at]), ""});
    if (word.kind == Word::Kind::String) {
      if (!readLiteral(text, at, word.text))
        return "this string is never closed; add its quote";
      continue;
    }
    do
      word.text += lower(text[at++]);
    while (at < text.size() && isNameCharacter(text[at - 1]) && isNameCharacter(text[at]));
  }

  const std::variant<Directive, DirectiveError> parsed = parseDirective(words);
  if (const auto *error = std::get_if<DirectiveError>(&parsed))
    return error->message;
  const auto &directive = std::get<Directive>(parsed);
  auto expression = [&](const std::optional<WordRange> &range) {
    return range ? std::string(text.substr(starts[range->first],
                                           starts[range->last] - starts[range->first]))
                 : "";
  };
  Meter meter{.verb = directive.verb,
              .name = directive.name,
              .skip = expression(directive.skip),
              .flops = expression(directive.flops),
              .bytes = expression(directive.bytes),
              .flags = siteFlags(directive)};
  if (isBadSkip(meter.skip))
    return "'skip' takes a whole number of entries, 0 or more; write skip(1)";
  return meter;
}

} // namespace pragmeter::fortran
