// Regions that the runtime itself names at run time. BeginEnd.h has those of the program.
#pragma once

#include <functional>
#include <pragmeter/abi.h>
#include <string>

namespace pragmeter {

/// The site with that id, which `nameOf` names the first time. Null when memory has run out.
pragmeter_site *siteNamed(pragmeter_site_kind kind, uint64_t id,
                          const std::function<std::string()> &nameOf) noexcept;

/// Both take null, for a region that is not measured.
pragmeter_token pushRegion(pragmeter_site *site) noexcept;
void popRegion(pragmeter_token token) noexcept;

} // namespace pragmeter
