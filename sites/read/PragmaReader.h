// Reads `#pragma meter` lines as the preprocessor meets them.
#pragma once

#include "sites/read/Pragmas.h"
#include "sites/read/SiteTokens.h"

#include <clang/Lex/Preprocessor.h>

namespace pragmeter {

/// Sees each of the user's tokens. The preprocessor has room for one watcher, and we take it.
using TokenObserver = std::function<void(const clang::Token &)>;

/// `pragmas` and `siteTokens` must stay alive for as long as `preprocessor` lexes.
void readPragmasInto(Pragmas &pragmas, SiteTokens &siteTokens, clang::Preprocessor &preprocessor,
                     bool isPreprocessed, TokenObserver observer);

} // namespace pragmeter
