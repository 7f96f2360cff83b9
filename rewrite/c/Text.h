// The text to be rewritten, as its tokens after macro expansion, and the edits between them.
#pragma once

#include "sites/read/Heads.h"

#include <map>
#include <stdexcept>
#include <string>
#include <vector>

namespace pragmeter {

struct TextToken {
  static constexpr size_t inMacro = std::string::npos;

  clang::Token token;                    ///< A whole pragma is one annotation token.
  size_t begin = inMacro, end = inMacro; ///< Offsets, where text can go in at this token.
  unsigned line = 0;
  uint32_t origin = 0;               ///< Index into Text::origins.
  std::vector<std::string> pragma{}; ///< Its words outside parentheses; no `acc` if that is off.
  bool isDirectiveLine = false;      ///< Spelled `#pragma`, so it needs its line to itself.

  bool isPragma(std::string_view first) const { return !pragma.empty() && pragma[0] == first; }
};

struct Origin {
  std::string quotedFile;
  std::string flags; ///< As a line marker has them.

  std::string file() const;
};

/// A site that cannot be put into this text, with the remedy.
struct Unplaceable : std::runtime_error {
  using std::runtime_error::runtime_error;
};

class Text final : public TokenSequence {
public:
  clang::Token operator[](size_t index) override { return at(index).token; }
  const TextToken &at(size_t index) const { return tokens[std::min(index, tokens.size() - 1)]; }

  bool canWrap(size_t first, size_t last) const {
    return at(first).begin != TextToken::inMacro && at(last).end != TextToken::inMacro;
  }

  /// The '{' of the block that holds `index`, or of the one `levels` further out.
  size_t enclosingBrace(size_t index, unsigned levels);

  // Sites come outermost first, so what opens goes last and what closes goes first.
  void openBefore(size_t index, const std::string &code);
  void openAfter(size_t index, const std::string &code);
  void closeAfter(size_t index, const std::string &code);
  /// Closes a region in front of a jump, after all that opens there.
  void leaveBefore(size_t index, const std::string &code);
  void addClause(size_t pragma, const std::string &clause);

  /// The edited text, with `prelude` first, and without its `#pragma meter` lines.
  std::string render(const std::string &prelude) const;

  std::string contents;
  /// Output of a preprocessor, where line markers may pass inserted code off as a system header's.
  bool isPreprocessed = false;
  /// CUDA source, which is compiled for the device too, and must then read as it did.
  bool hasDeviceSide = false;
  std::vector<TextToken> tokens; ///< Ends with eof.
  std::vector<Origin> origins;
  std::vector<size_t> directives; ///< Indices of the `meter` pragmas.

private:
  struct Edits {
    std::string before, leaving, clause, after;
  };

  Edits &editsAt(size_t index, size_t TextToken::*side);
  std::string apart(const TextToken &token, size_t offset, const std::string &code) const;

  std::map<size_t, Edits> edits;
  std::vector<size_t> braces; ///< The '{' around each token, once one has been asked for.
};

/// The words outside parentheses of what follows `#pragma`.
std::vector<std::string> pragmaWords(std::string_view text);

} // namespace pragmeter
