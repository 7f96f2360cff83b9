#include "rewrite/c/Unwinding.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/RecursiveASTVisitor.h>
#include <clang/Basic/SourceManager.h>

using namespace clang;

namespace pragmeter {
namespace {

// On cancellation (action 8), C's routine says whether the table has an entry for the place: it
// answers 7 and moves the instruction pointer if so. Only then is C++'s asked. All are weak, so
// that the link needs nothing new; 8 is the answer that passes over a frame.
constexpr const char *personality = R"(extern "C" {
typedef int __pragmeter_routine(int, int, unsigned long, void *, void *);
static __pragmeter_routine __pragmeter_of_c __attribute__((__weakref__("__gcc_personality_v0")));
static __pragmeter_routine __pragmeter_of_cxx __attribute__((__weakref__("__gxx_personality_v0")));
static unsigned long __pragmeter_get_ip(void *) __attribute__((__weakref__("_Unwind_GetIP")));
static void __pragmeter_set_ip(void *, unsigned long) __attribute__((__weakref__("_Unwind_SetIP")));
inline __attribute__((__used__, __externally_visible__, __visibility__("hidden"), __nothrow__,
                      __no_instrument_function__, __no_profile_instrument_function__))
int __pragmeter_personality(int __version, int __actions, unsigned long __class, void *__exception,
                            void *__frame) {
  if (__pragmeter_of_c && (!__pragmeter_of_cxx || (__actions & 8))) {
    const unsigned long __ip = __pragmeter_get_ip(__frame);
    const int __answer = __pragmeter_of_c(__version, __actions, __class, __exception, __frame);
    if (__answer != 7 || !__pragmeter_of_cxx) return __answer;
    __pragmeter_set_ip(__frame, __ip);
  }
  return __pragmeter_of_cxx ? __pragmeter_of_cxx(__version, __actions, __class, __exception, __frame) : 8;
}
}
static inline __attribute__((__always_inline__, __unused__, __no_instrument_function__))
void __pragmeter_unwinds() { __asm__ __volatile__(".cfi_personality 0x1b, __pragmeter_personality" : :); }
)";

/// Stops at the first thing in the user's code that unwinding would have to act on.
class CleanupSearch : public RecursiveASTVisitor<CleanupSearch> {
public:
  explicit CleanupSearch(const ASTContext &context) : context(context) {}

  bool shouldVisitTemplateInstantiations() const { return true; }

  bool TraverseDecl(Decl *declaration) {
    return !declaration ||
           context.getSourceManager().isInSystemHeader(declaration->getLocation()) ||
           RecursiveASTVisitor::TraverseDecl(declaration);
  }

  bool VisitVarDecl(VarDecl *variable) const {
    return !variable->hasLocalStorage() ||
           (!variable->hasAttr<CleanupAttr>() && !variable->getType().isDestructedType());
  }
  static bool VisitCXXConstructorDecl(CXXConstructorDecl *constructor) {
    return !constructor->getParent()->hasNonTrivialDestructor();
  }
  static bool VisitCXXBindTemporaryExpr(CXXBindTemporaryExpr *) { return false; }
  static bool VisitCXXTryStmt(CXXTryStmt *) { return false; }

private:
  const ASTContext &context;
};

} // namespace

bool takesOwnPersonality(const RealCompiler &compiler) {
  const auto has = [&](const char *macro) { return compiler.predefined.contains(macro); };
  return compiler.isGcc() && has("__cplusplus") && has("__EXCEPTIONS") && has("__LP64__") &&
         has("__GCC_HAVE_DWARF2_CFI_ASM");
}

bool needsStrongPersonality(const RealCompiler &compiler, std::string_view build) {
  return compiler.isGcc() && !compiler.predefined.contains("__OPTIMIZE__") &&
         build.find("-flto") != std::string_view::npos;
}

std::string personalityPrelude() { return personality; }

std::string weakPersonality(ASTContext &context) {
  // The user's own cleanups must keep the C++ library in a link that has no other use for it.
  const bool hasCleanups = !CleanupSearch(context).TraverseAST(context);
  return hasCleanups ? "" : "__asm__(\".weak __gxx_personality_v0\");\n";
}

} // namespace pragmeter
