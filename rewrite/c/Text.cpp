#include "rewrite/c/Text.h"

#include "support/commands/LineMarker.h"

#include <algorithm>
#include <clang/Basic/CharInfo.h>

namespace pragmeter {
namespace {

std::string forHostOnly(const std::string &code) {
  return "#ifndef __CUDA_ARCH__\n" + code + "\n#endif";
}

/// 0 where compilers no longer count columns, as in a long expansion of a macro.
size_t columnAfter(std::string_view text) {
  constexpr size_t widest = 4096;
  const std::string_view tail = text.substr(text.size() - std::min(text.size(), widest));
  const size_t column = tail.size() - (tail.rfind('\n') + 1);
  return column < widest ? column : 0;
}

} // namespace

std::string Origin::file() const { return unquoted(quotedFile); }

size_t Text::enclosingBrace(size_t index, unsigned levels) {
  for (size_t open = 0, next = braces.size(); next < tokens.size(); ++next) {
    braces.push_back(open);
    if (tokens[next].token.isOneOf(clang::tok::l_brace, clang::tok::r_brace))
      open = tokens[next].token.is(clang::tok::l_brace) ? next : braces[open];
  }
  for (index = braces[index]; levels > 0; --levels)
    index = braces[index];
  return index;
}

Text::Edits &Text::editsAt(size_t index, size_t TextToken::*side) {
  if (at(index).*side == TextToken::inMacro && hasDeviceSide)
    throw Unplaceable("this region starts or ends inside a macro or header, which cannot be edited "
                      "in place; build the file with pragmeter-cc nvcc");
  if (at(index).*side == TextToken::inMacro)
    throw Unplaceable(isPreprocessed
                          ? "the measured code does not end where expected; put braces around it"
                          : "this region starts or ends inside a macro or header, which cannot be "
                            "edited in place; run your compiler with -E -dD -D__PRAGMETER__ -o "
                            "FILE.i, and add --preprocessed=FILE.i here");
  return edits[index];
}

void Text::openBefore(size_t index, const std::string &code) {
  editsAt(index, &TextToken::begin).before += code + " ";
}

void Text::openAfter(size_t index, const std::string &code) {
  editsAt(index, &TextToken::end).after += " " + code;
}

void Text::closeAfter(size_t index, const std::string &code) {
  editsAt(index, &TextToken::end).after.insert(0, " " + code);
}

void Text::leaveBefore(size_t index, const std::string &code) {
  editsAt(index, &TextToken::begin).leaving.insert(0, code + " ");
}

void Text::addClause(size_t pragma, const std::string &clause) {
  if (!at(pragma).isDirectiveLine)
    throw Unplaceable("iterations cannot be counted on a loop whose OpenMP directive is a _Pragma; "
                      "write it as #pragma, or use --preprocessed");
  editsAt(pragma, &TextToken::end).clause += " " + clause;
}

/// Puts `code` on a line of its own, after which the user's line and column go on as before.
std::string Text::apart(const TextToken &token, size_t offset, const std::string &code) const {
  const Origin &origin = origins[token.origin];
  const size_t start = token.begin == TextToken::inMacro ? offset : token.begin;
  const auto line = token.line + std::count(&contents[start], &contents[offset], '\n');
  const std::string place = std::to_string(line) + " " + origin.quotedFile;
  if (!isPreprocessed && !hasDeviceSide)
    return (offset == token.begin ? "" : "\n") + code + "\n#line " + place + "\n";
  const size_t column = columnAfter(std::string_view(contents).substr(0, offset));
  const std::string indent(token.isDirectiveLine ? 0 : column, ' ');
  if (hasDeviceSide)
    return "\n" + forHostOnly("#line " + place + "\n" + code) + "\n#line " + place + "\n" + indent;
  return "\n# " + place + " 3\n" + code + "\n# " + place + origin.flags + "\n" + indent;
}

std::string Text::render(const std::string &prelude) const {
  std::map<size_t, Edits> all = edits;
  for (const size_t index : directives)
    all[index];
  std::string result;
  size_t copied = contents.starts_with("\xEF\xBB\xBF") ? 3 : 0;
  if (isPreprocessed)
    all[0].before.insert(0, prelude);
  else
    result = (hasDeviceSide ? forHostOnly(prelude) : prelude) + "\n#line 1 " +
             origins[0].quotedFile + "\n";

  result.reserve(2 * contents.size());
  const auto insert = [&](const TextToken &token, size_t offset, const std::string &code,
                          bool sharesLine) {
    if (code.empty())
      return;
    result.append(contents, copied, offset - copied);
    result += sharesLine ? code : apart(token, offset, code);
    copied = offset;
  };
  for (const auto &[index, edit] : all) {
    const TextToken &token = tokens[index];
    const bool isErased = token.isPragma("meter") && token.isDirectiveLine;
    const bool sharesLine =
        !isPreprocessed && !hasDeviceSide && (isErased || !token.isDirectiveLine);
    insert(token, token.begin, edit.before + edit.leaving, sharesLine);
    if (isErased && token.begin != TextToken::inMacro) {
      result.append(contents, copied, token.begin - copied);
      result.append(std::count(&contents[token.begin], &contents[token.end], '\n'), '\n');
      copied = token.end;
    }
    insert(token, token.end, edit.clause, true);
    insert(token, token.end, edit.after, sharesLine);
  }
  result.append(contents, copied);
  return result;
}

std::vector<std::string> pragmaWords(std::string_view text) {
  std::vector<std::string> words;
  int depth = 0;
  bool inWord = false;
  for (const char letter : text) {
    depth += (letter == '(') - (letter == ')');
    const bool belongs = depth == 0 && clang::isAsciiIdentifierContinue(letter);
    if (belongs && !inWord)
      words.emplace_back();
    if (belongs)
      words.back() += letter;
    inWord = belongs;
  }
  return words;
}

} // namespace pragmeter
