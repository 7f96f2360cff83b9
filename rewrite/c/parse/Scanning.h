// Steps over parts of a statement, in Clang's tokens or the real compiler's.
#pragma once

#include "sites/read/Heads.h"

namespace pragmeter {

/// The first `kind` from `index` on that is in no brackets.
size_t findKind(TokenSequence &tokens, size_t index, clang::tok::TokenKind kind);

/// The index after the colon of the `case` or `default` at `index`.
size_t afterCaseLabel(TokenSequence &tokens, size_t index);

/// The '{' of the function or lambda whose definition starts at `head`, if one does.
std::optional<size_t> bodyAfter(TokenSequence &tokens, size_t head, bool cplusplus);

} // namespace pragmeter
