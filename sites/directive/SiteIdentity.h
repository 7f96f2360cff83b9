// How sites are named and identified, in every language. Stored profiles depend on the ids.
#pragma once

#include "pragmeter/abi.h"

#include <cstdint>
#include <string>
#include <string_view>

namespace pragmeter {

/// Survives moved lines and a moved checkout: only the last component of `file` counts.
/// `ordinal` numbers, from 0, the function's regions that have this name, or that have none.
uint64_t siteId(std::string_view file, std::string_view function, std::string_view givenName,
                unsigned ordinal);

/// The name of a region that was given none. `subject` is the kernel or the offload construct.
std::string defaultName(pragmeter_site_kind kind, std::string_view function, std::string_view file,
                        unsigned line, std::string_view subject = {});

} // namespace pragmeter
