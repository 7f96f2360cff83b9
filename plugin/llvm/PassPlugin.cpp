// The pass on its own, for Flang, and for Clang when it optimises in a step apart from parsing.
#include "plugin/llvm/Pass.h"
#include "sites/release/Differences.h"

#include PRAGMETER_PASS_PLUGIN_HEADER

extern "C" [[gnu::visibility("default")]] llvm::PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "pragmeter-work", "1", [](llvm::PassBuilder &builder) {
            pragmeter::work::addPasses(builder, std::make_shared<pragmeter::work::Options>());
          }};
}
