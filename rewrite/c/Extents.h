// Where statements start and end among a text's tokens. With macros expanded, brackets and a few
// keywords settle that. The AST cannot: it is of Clang's system headers, not the real compiler's.
#pragma once

#include "rewrite/c/Text.h"

#include <set>

namespace pragmeter {

size_t afterPragmas(Text &text, size_t index);

/// The index after the statement that starts at `index`, pragmas in front of it included.
size_t afterStatement(Text &text, size_t index);

/// Where the statement that `directive` measures starts: above a pragma that must stay with it,
/// or inside an OpenMP task.
size_t measuredStatement(Text &text, size_t directive);

/// The start of the body that lies `loops` deep in the loop nest at `index`.
size_t loopBody(Text &text, size_t index, unsigned loops);

/// The '{' of the function or lambda that `directive` stands on.
size_t functionBody(Text &text, size_t directive, bool cplusplus);

/// Each break and continue that leaves [first, last), and each goto to one of `labels`.
std::vector<size_t> jumpsOut(Text &text, size_t first, size_t last,
                             const std::set<std::string> &labels);

} // namespace pragmeter
