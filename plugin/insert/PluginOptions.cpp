#include "plugin/insert/PluginOptions.h"

using namespace clang;

namespace pragmeter {

bool PluginOptions::read(const std::vector<std::string> &arguments, DiagnosticsEngine &engine) {
  for (const std::string &argument : arguments) {
    if (argument == "work" || argument == "work=per-block") {
      countsWork = true;
      perBlock = argument != "work";
      continue;
    }
    engine.Report(engine.getCustomDiagID(
        DiagnosticsEngine::Error, "Pragmeter has no option '%0'; remove -fplugin-arg-pragmeter-%0"))
        << argument;
    return false;
  }
  return true;
}

} // namespace pragmeter
