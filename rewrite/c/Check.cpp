#include "rewrite/c/Check.h"

#include "sites/precision/Promotions.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Tooling/Tooling.h>
#include <llvm/Support/VirtualFileSystem.h>

using namespace clang;

namespace pragmeter {
namespace {

struct Checker : ASTConsumer {
  explicit Checker(bool &anyFound) : anyFound(anyFound) {}

  void HandleTranslationUnit(ASTContext &context) override {
    for (const FoundPromotion &found : findPromotions(context)) {
      reportPromotion(found, context.getDiagnostics(), DiagnosticsEngine::Warning);
      anyFound = true;
    }
  }

  bool &anyFound;
};

struct Action : ASTFrontendAction {
  explicit Action(bool &anyFound) : anyFound(anyFound) {}

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &, StringRef) override {
    return std::make_unique<Checker>(anyFound);
  }

  bool &anyFound;
};

} // namespace

int checkPrecision(const std::vector<std::string> &command) {
  bool anyFound = false;
  const auto files =
      llvm::makeIntrusiveRefCnt<FileManager>(FileSystemOptions(), llvm::vfs::getRealFileSystem());
  const bool parsed =
      tooling::ToolInvocation(command, std::make_unique<Action>(anyFound), files.get()).run();
  return parsed ? anyFound : 2;
}

} // namespace pragmeter
