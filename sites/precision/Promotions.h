// Finds promotions in the syntax tree, where the literal or call that causes each still stands.
#pragma once

#include "sites/precision/Promotion.h"

#include <clang/AST/ASTContext.h>

namespace pragmeter {

struct FoundPromotion {
  Promotion promotion;
  clang::SourceLocation location;
  std::vector<clang::FixItHint> fixes;
  bool onDevice = false;
};

/// Outside system headers, and once for all instances of a template.
std::vector<FoundPromotion> findPromotions(clang::ASTContext &context);

void reportPromotion(const FoundPromotion &found, clang::DiagnosticsEngine &engine,
                     clang::DiagnosticsEngine::Level level);

} // namespace pragmeter
