// Which release of PAPI first has presets for a processor.
#pragma once

namespace pragmeter::papi {

struct Release {
  int major = 0, minor = 0;
};

/// 0.0 for a processor that 7.0 has, or that no release known to us has.
Release firstReleaseForThisCpu();

} // namespace pragmeter::papi
