#include "plugin/sites/Precompiled.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>

using namespace clang;

namespace pragmeter {
namespace {

constexpr llvm::StringLiteral holderName = "__pragmeter_pragmas";

// Each field is a literal, because Clang translates a literal's location when it loads one.
enum Field { VerbField, SkipField, FlagsField };

} // namespace

void storePragmas(FunctionDecl &pattern, ArrayRef<Pragma *> pragmas) {
  ASTContext &context = pattern.getASTContext();
  auto *holder = TypedefDecl::Create(context, &pattern, pattern.getLocation(),
                                     pattern.getLocation(), &context.Idents.get(holderName),
                                     context.getTrivialTypeSourceInfo(context.IntTy));
  holder->setImplicit();
  const auto field = [&](uint64_t value, SourceLocation location) -> Expr * {
    return IntegerLiteral::Create(context, llvm::APInt(64, value), context.UnsignedLongLongTy,
                                  location);
  };
  for (const Pragma *pragma : pragmas) {
    Expr *fields[] = {field(static_cast<uint64_t>(pragma->verb), pragma->location),
                      field(pragma->skip, pragma->headEnd),
                      field(pragma->sync | pragma->carriesFlops << 1 | pragma->carriesBytes << 2 |
                                pragma->carriesSkip << 3,
                            pragma->lambda)};
    holder->addAttr(AnnotateAttr::CreateImplicit(context, pragma->name, fields, std::size(fields)));
  }
  pattern.addHiddenDecl(holder);
}

void loadPragmas(const FunctionDecl &pattern, Pragmas &pragmas) {
  for (const Decl *member : pattern.decls()) {
    const auto *holder = dyn_cast<TypedefDecl>(member);
    if (!holder || holder->getName() != holderName)
      continue;
    for (const auto *stored : holder->specific_attrs<AnnotateAttr>()) {
      const auto field = [&](Field index) {
        return cast<IntegerLiteral>(stored->args_begin()[index]);
      };
      const llvm::APInt flags = field(FlagsField)->getValue();
      pragmas.add({.verb = static_cast<Verb>(field(VerbField)->getValue().getZExtValue()),
                   .name = stored->getAnnotation().str(),
                   .sync = flags[0],
                   .skip = field(SkipField)->getValue().getZExtValue(),
                   .carriesFlops = flags[1],
                   .carriesBytes = flags[2],
                   .carriesSkip = flags[3],
                   .location = field(VerbField)->getLocation(),
                   .headEnd = field(SkipField)->getLocation(),
                   .lambda = field(FlagsField)->getLocation(),
                   .bound = true});
    }
  }
}

} // namespace pragmeter
