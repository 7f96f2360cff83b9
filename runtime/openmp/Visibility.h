// Whether teams can have run without our seeing them.
#pragma once

namespace pragmeter {

/// Call at start-up, when asking the dynamic loader cannot deadlock.
void inspectTeamHooks();
/// Null if they cannot have.
const char *whyTeamsGoUnseen();
/// Puts that on the board. Unless a snapshot is to follow, it goes by what may yet happen, because
/// a process that is killed cannot say what did.
void postRemarks(bool isAskedFor) noexcept;

} // namespace pragmeter
