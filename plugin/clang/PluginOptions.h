// What -fplugin-arg-pragmeter-NAME asks for.
#pragma once

#include "sites/directive/AutoOptions.h"

#include <clang/Basic/Diagnostic.h>

namespace pragmeter {

struct PluginOptions {
  bool countsWork = false;
  bool perBlock = false;
  AutoOptions automatic;

  /// False after an error.
  bool read(const std::vector<std::string> &arguments, clang::DiagnosticsEngine &engine);
};

} // namespace pragmeter
