// Finds recursion that the optimiser can turn into a loop, or into jumps. A region's stop call
// would keep every frame alive, and the program's stack may have no room for them.
#pragma once

#include "support/Cycles.h"

#include <map>
#include <optional>
#include <variant>
#include <vector>

namespace clang {
class CallExpr;
class FunctionDecl;
class Type;
} // namespace clang

namespace pragmeter {

/// What a function has left to do at some place, once the optimiser has removed what it can.
struct Rest {
  /// Doubtful work hangs on a condition that the function's arguments decide.
  enum Level { Nothing, Arithmetic, Doubtful, Work } level = Nothing;
  /// A function with no definition so far. Unless calls of it vanish, the rest is work.
  const clang::FunctionDecl *awaited = nullptr;
};

/// A call after which its function may do no more than arithmetic on its own variables.
struct LastCall {
  const clang::CallExpr *code = nullptr;
  /// Not even arithmetic follows, so it can be a jump to a function that the compiler does not see.
  bool canBeJump = false;
  /// If the callee is in another file, this is a guess at whether it calls back.
  bool looksRecursive = false;
  const clang::FunctionDecl *awaited = nullptr; ///< As in `Rest`.
};

class TailRecursion {
public:
  /// Leaves out calls of the system's functions. From now on, a pointer may lead to `function`.
  const std::vector<LastCall> &lastCallsOf(const clang::FunctionDecl &function);

  /// Whether last calls can lead from this one back to its function. If more of the file is to
  /// come, any function that is not defined yet may do so.
  bool leadsBack(const LastCall &call, const clang::FunctionDecl &function, bool fileIsComplete);

  /// What is left of a call of `function`.
  Rest effectOf(const clang::FunctionDecl &function);

private:
  using Functions = std::vector<const clang::FunctionDecl *>;
  /// A function, or all those that one call may mean. Many calls share such a group.
  using Target = std::variant<const clang::FunctionDecl *, const Functions *>;
  using Targets = std::vector<Target>;

  bool mayBeLast(const LastCall &call, bool fileIsComplete);
  /// With `asked`, more of the file is to come, and may call that function.
  Targets targetsOf(const LastCall &call, const clang::FunctionDecl &caller,
                    const clang::FunctionDecl *asked);
  Targets successorsOf(Target target, const clang::FunctionDecl *asked);

  std::map<const clang::FunctionDecl *, std::vector<LastCall>> lastCalls; ///< By definition.
  std::map<const clang::FunctionDecl *, Rest> effects;  ///< Likewise, before any region is added.
  std::map<const clang::FunctionDecl *, bool> vanishes; ///< Whether a call of it leaves no work.
  // The functions that have last calls.
  std::map<std::vector<const clang::Type *>, Functions> byTypes, visibleByTypes;
  std::map<const void *, Functions> virtualByName;
  std::optional<Cycles<Target>> cycles;
};

} // namespace pragmeter
