// Puts each plan's snippets into the text: the counterpart of the plugin's Inserter.
#pragma once

#include "rewrite/c/Snippets.h"
#include "rewrite/c/Text.h"

namespace pragmeter {

/// Sets `hoisted`, once it is known which plans can be placed.
void linkHoisted(Plans &plans);

/// Plans must come in the order of their positions. Throws Unplaceable.
void place(Text &text, const Plans &plans, size_t number, Position position,
           const Dialect &dialect);

} // namespace pragmeter
