// All that differs between releases of Clang and LLVM. Only 19 and 22 have been tried.
// The functions are templates, so that the pass reads no header of Clang's, nor the reverse.
#pragma once

#include <llvm/ADT/StringRef.h>
#include <llvm/Config/llvm-config.h>
#include <llvm/Support/Casting.h>

// NOLINTBEGIN(bugprone-macro-parentheses): it is the name of a header.
#if LLVM_VERSION_MAJOR >= 22
#define PRAGMETER_PASS_PLUGIN_HEADER <llvm/Plugins/PassPlugin.h>
#else
#define PRAGMETER_PASS_PLUGIN_HEADER <llvm/Passes/PassPlugin.h>
#endif
// NOLINTEND(bugprone-macro-parentheses)

namespace clang {
class Expr;
class LoopControlStmt;
class OpenACCRoutineAnnotAttr;
class OpenACCRoutineDeclAttr;
class StringLiteral;
} // namespace clang

namespace pragmeter::release {

#if LLVM_VERSION_MAJOR >= 21
using AsmString = clang::Expr;
#else
using AsmString = clang::StringLiteral;
#endif

/// As OpenMP 5.2 spells it.
llvm::StringRef nameOfDirective(auto kind) {
#if LLVM_VERSION_MAJOR >= 21
  return getOpenMPDirectiveName(kind, /*Ver=*/52);
#else
  return getOpenMPDirectiveName(kind);
#endif
}

/// Whether it is `break name` or `continue name`.
bool isNamedJump([[maybe_unused]] const auto *statement) {
#if LLVM_VERSION_MAJOR >= 22
  const auto *jump = llvm::dyn_cast<clang::LoopControlStmt>(statement);
  return jump && jump->hasLabelTarget();
#else
  return false;
#endif
}

/// Whether `acc routine` names it. Older releases drop that directive.
bool isOpenACCRoutine([[maybe_unused]] const auto &function) {
#if LLVM_VERSION_MAJOR >= 21
  return function.template hasAttr<clang::OpenACCRoutineDeclAttr>() ||
         function.template hasAttr<clang::OpenACCRoutineAnnotAttr>();
#else
  return false;
#endif
}

template <typename ConstructorAttr> ConstructorAttr *withDefaultPriority(auto &context) {
#if LLVM_VERSION_MAJOR >= 22
  return ConstructorAttr::CreateImplicit(context, nullptr);
#else
  return ConstructorAttr::CreateImplicit(context, ConstructorAttr::DefaultPriority);
#endif
}

/// One that does not keep loops in LCSSA form.
template <typename SCEVExpander> SCEVExpander looseExpander(auto &evolution, const char *name) {
#if LLVM_VERSION_MAJOR >= 22
  return SCEVExpander(evolution, name, false);
#else
  return SCEVExpander(evolution, evolution.getDataLayout(), name, false);
#endif
}

/// Calls `add(passes, precedesLto)` at the optimiser's end. `precedesLto(module)` says whether a
/// link-time optimiser is still to come.
void atEndOfOptimiser(auto &builder, const auto &add) {
#if LLVM_VERSION_MAJOR >= 20
  builder.registerOptimizerLastEPCallback([add](auto &passes, auto, auto phase) {
    add(passes, [phase](const auto &) { return phase != decltype(phase)::None; });
  });
#else
  // The callback is not told, but Clang sets this flag on every module that is bound for LTO.
  builder.registerOptimizerLastEPCallback([add](auto &passes, auto) {
    add(passes,
        [](const auto &module) { return module.getModuleFlag("EnableSplitLTOUnit") != nullptr; });
  });
#endif
}

} // namespace pragmeter::release
