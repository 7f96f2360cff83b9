#pragma once

#include "profile/Json.h"
#include "profile/Trace.h"

namespace pragmeter {

/// The `trace` part of a profile file.
void writeTrace(JsonWriter &json, const Trace &trace);

} // namespace pragmeter
