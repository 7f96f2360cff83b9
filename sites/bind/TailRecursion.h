// Finds recursion that the optimiser can turn into a loop, or into jumps. A region's stop call
// would keep every frame alive, and the program's stack may have no room for them.
#pragma once

#include <map>
#include <vector>

namespace clang {
class CallExpr;
class FunctionDecl;
} // namespace clang

namespace pragmeter {

/// A call after which its function does no more than arithmetic on its own variables.
struct LastCall {
  const clang::CallExpr *code = nullptr;
  /// Not even arithmetic follows, so it can be a jump to a function that the compiler does not see.
  bool canBeJump = false;
  /// If the callee is in another file, this is a guess at whether it calls back.
  bool looksRecursive = false;
};

class TailRecursion {
public:
  /// Leaves out calls of the system's functions. From now on, a pointer may lead to `function`.
  const std::vector<LastCall> &lastCallsOf(const clang::FunctionDecl &function);

  /// Whether last calls can lead from this one back to its function. If more of the file is to
  /// come, any function that is not defined yet may do so.
  bool leadsBack(const LastCall &call, const clang::FunctionDecl &function, bool fileIsComplete);

private:
  using Functions = std::vector<const clang::FunctionDecl *>;

  const Functions &targetsOf(const LastCall &call, const clang::FunctionDecl &caller);

  std::map<const clang::FunctionDecl *, std::vector<LastCall>> lastCalls; ///< By definition.
  std::map<const clang::CallExpr *, Functions> targets;
};

} // namespace pragmeter
