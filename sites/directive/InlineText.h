// Gives the texts of <pragmeter/inline.h> their operands, in the syntax of GCC or of LLVM.
#pragma once

#include <initializer_list>
#include <pragmeter/inline.h>
#include <string>
#include <string_view>

namespace pragmeter {

enum class AsmSyntax : char { Gcc = '%', Llvm = '$' };

/// `operands` are in the order of their constraints.
inline std::string withOperands(std::string_view text, AsmSyntax syntax,
                                std::initializer_list<std::string_view> operands) {
  std::string result;
  for (; !text.empty(); text.remove_prefix(1)) {
    if (text[0] != '<') {
      result.append(text[0] == char(syntax) ? 2 : 1, text[0]);
      continue;
    }
    const std::string_view name = text.substr(1, text.find('>') - 1);
    text.remove_prefix(name.size() + 1);
    if (name == "unique") {
      result += syntax == AsmSyntax::Gcc ? "%=" : "${:uid}";
      continue;
    }
    std::string number = "0";
    for (const auto *operand = operands.begin(); !name.starts_with(*operand); ++operand)
      ++number[0];
    result += char(syntax);
    result += !name.ends_with("32")      ? number
              : syntax == AsmSyntax::Gcc ? "k" + number
                                         : "{" + number + ":k}";
  }
  return result;
}

inline std::string inlineStart(AsmSyntax syntax) {
  return withOperands(PRAGMETER_INLINE_START, syntax,
                      {"missed", "node", "thread", "parent", "scratch", "key", "frame"});
}

inline std::string inlineRecursion(AsmSyntax syntax) {
  return withOperands(PRAGMETER_INLINE_RECUR, syntax,
                      {"missed", "node", "thread", "scratch", "key", "frame"});
}

inline std::string inlineStop(AsmSyntax syntax, bool isLoop) {
  return withOperands(isLoop ? PRAGMETER_INLINE_STOP_LOOP : PRAGMETER_INLINE_STOP, syntax,
                      {"missed", "thread", "scratch", "node", "iterations"});
}

} // namespace pragmeter
