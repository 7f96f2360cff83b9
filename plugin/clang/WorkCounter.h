// Sets a compilation up for --work.
#pragma once

#include "plugin/llvm/Pass.h"

#include <clang/Frontend/CompilerInstance.h>

namespace pragmeter {

class WorkCounter {
public:
  WorkCounter(clang::CompilerInstance &compiler, bool perBlock);

  /// Passes those of host code on to the pass. Device code cannot be counted, so its are told now.
  void takePromotions(clang::ASTContext &context);

private:
  std::shared_ptr<work::Options> options = std::make_shared<work::Options>();
};

} // namespace pragmeter
