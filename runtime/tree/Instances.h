// Names for the instances of a template, which a rewriter cannot know; see PRAGMETER_SITE_INSTANCE.
#pragma once

#include "profile/Profile.h"

namespace pragmeter {

/// Gives `site`, which is named after the template, the name and id of its instance.
void nameAfterInstance(Site &site);

} // namespace pragmeter
