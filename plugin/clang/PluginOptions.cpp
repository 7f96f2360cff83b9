#include "plugin/clang/PluginOptions.h"

using namespace clang;

namespace pragmeter {

bool PluginOptions::read(const std::vector<std::string> &arguments, DiagnosticsEngine &engine) {
  for (const std::string &argument : arguments) {
    if (argument == "work" || argument == "work=per-block") {
      countsWork = true;
      perBlock = argument != "work";
      continue;
    }
    const std::string problem = automatic.read(argument).value_or(
        "there is no option '" + argument + "'; remove -fplugin-arg-pragmeter-" + argument);
    if (problem.empty())
      continue;
    engine.Report(engine.getCustomDiagID(DiagnosticsEngine::Error, "Pragmeter: %0")) << problem;
    return false;
  }
  return true;
}

} // namespace pragmeter
