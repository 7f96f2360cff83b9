// Puts each plan's snippets into the text: the counterpart of the plugin's Inserter.
#pragma once

#include "tools/rewrite/c/Snippets.h"
#include "tools/rewrite/c/Text.h"

namespace pragmeter {

/// `number` is the directive's. Plans must come in that order. Throws Unplaceable.
void place(Text &text, const Plans &plans, size_t number, const Dialect &dialect);

} // namespace pragmeter
