// The JSON that profiles and reports share.
#pragma once

#include "profile/Profile.h"
#include "support/JsonWriter.h"

namespace pragmeter {

constexpr std::string_view siteKindNames[] = {"function", "loop", "block", "launch", "offload"};

/// Adds the members that describe a site, which profiles and reports share.
void writeSiteMembers(JsonWriter &json, const Site &site);
/// All but its name.
void writeEventMembers(JsonWriter &json, const Event &event);
void writeFindingMembers(JsonWriter &json, const Finding &finding);

} // namespace pragmeter
