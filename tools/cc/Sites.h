// Tells from preprocessed text whether a file needs the rewriter. Every file is asked, so this
// only searches for words, and errs on the side of yes.
#pragma once

#include "tools/cc/CommandLine.h"

#include <string>
#include <string_view>

namespace pragmeter {

bool hasDirective(std::string_view text);

/// Whether a directive may have a clause with an expression.
bool mayHaveAmount(std::string_view text);

/// Whether the user's own files have a launch or a target construct, when compiled by `line`.
bool mayHaveAutomaticSite(std::string_view text, const CommandLine &line);

/// Overwrites the directives with spaces. Returns where they were, as FILE:LINE.
Words blankDirectives(std::string &text);

} // namespace pragmeter
