// Sets a compilation up for --work.
#pragma once

#include "plugin/llvm/Pass.h"

#include <clang/Frontend/CompilerInstance.h>

namespace pragmeter {

class WorkCounter {
public:
  WorkCounter(clang::CompilerInstance &compiler, bool perBlock);

  /// Passes the names of arrays and the promotions on to the pass. Device code cannot be counted,
  /// so its promotions are told now.
  void readSource(clang::ASTContext &context);

private:
  std::shared_ptr<work::Options> options = std::make_shared<work::Options>();
};

} // namespace pragmeter
