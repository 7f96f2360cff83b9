// Whether teams can have run without our seeing them.
#pragma once

#include "profile/Profile.h"

namespace pragmeter {

/// Call at start-up, when asking the dynamic loader cannot deadlock.
void inspectTeamHooks();
/// Null if they cannot have.
const char *whyTeamsGoUnseen();
/// Which regions enclosed the teams is unknown too, so no row is spared.
void withholdTeamFigures(Profile &profile);

} // namespace pragmeter
