// Clang reads the file and one more line, which takes the kernel's address. That resolves
// namespaces and macros, and instantiates a template.
#include "tools/kernel/Signature.h"

#include "rewrite/flags/CudaFlags.h"
#include "rewrite/flags/Flags.h"
#include "support/InputError.h"
#include "support/commands/Suffixes.h"
#include "tools/kernel/Parameters.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/AST/Mangle.h>
#include <clang/Frontend/ASTUnit.h>
#include <clang/Frontend/TextDiagnosticBuffer.h>
#include <clang/Tooling/Tooling.h>
#include <filesystem>

using namespace clang;

namespace pragmeter::kernel {
namespace {

constexpr const char *probeName = "pragmeter_probe";
constexpr size_t mostListed = 8;

std::unique_ptr<ASTUnit> parse(const Signature &signature, const std::vector<std::string> &flags,
                               DiagnosticConsumer &diagnostics) {
  const bool isCuda = signature.language == Language::Cuda;
  const std::string probe = isCuda                              ? "pragmeter-probe.cu"
                            : signature.language == Language::C ? "pragmeter-probe.c"
                                                                : "pragmeter-probe.cpp";
  std::vector<std::string> command =
      parserCommand(probe, isCuda ? translateNvccFlags(flags) : flags, nullptr, isCuda);
  std::erase(command, "-D__PRAGMETER__=1");
  // Or a misspelt name would be taken for the nearest one.
  command.insert(command.begin() + 1, "-fno-spell-checking");
  const std::string text = "#include \"" + std::filesystem::absolute(signature.file).string() +
                           "\"\n__typeof__(&" + signature.name + ") " + probeName + " = &" +
                           signature.name + ";\n";
  return tooling::buildASTFromCodeWithArgs(
      text, {command.begin() + 1, command.end() - 1}, probe, command.front(),
      std::make_shared<PCHContainerOperations>(), tooling::getClangStripDependencyFileAdjuster(),
      {}, &diagnostics);
}

void listFunctions(const DeclContext &scope, std::vector<std::string> &names) {
  for (const Decl *declaration : scope.decls()) {
    if (declaration->getASTContext().getSourceManager().isInSystemHeader(
            declaration->getLocation()))
      continue;
    const FunctionDecl *function = declaration->getAsFunction();
    if (isa<NamespaceDecl, LinkageSpecDecl>(declaration))
      listFunctions(*cast<DeclContext>(declaration), names);
    else if (function && function->isThisDeclarationADefinition() && !function->isMain())
      names.push_back(function->getQualifiedNameAsString() +
                      (isa<FunctionTemplateDecl>(declaration) ? "<...>" : ""));
  }
}

std::string whyNotFound(const ASTContext &context, const Signature &signature) {
  std::vector<std::string> names;
  listFunctions(*context.getTranslationUnitDecl(), names);
  if (llvm::count(names, signature.name) > 1)
    return signature.name + " is overloaded in " + signature.file +
           "; --name a wrapper that calls the one you mean";
  if (llvm::is_contained(names, signature.name + "<...>"))
    return signature.name + " is a template; give its arguments, as in '" + signature.name +
           "<double>'";
  if (names.size() > mostListed) {
    names.resize(mostListed);
    names.emplace_back("...");
  }
  return signature.file + " has no function '" + signature.name + "' that the host can call; " +
         (names.empty() ? "it defines none" : "it defines " + llvm::join(names, ", "));
}

const FunctionDecl *probedFunction(ASTContext &context) {
  const auto *probe = context.getTranslationUnitDecl()
                          ->lookup(&context.Idents.get(probeName))
                          .find_first<VarDecl>();
  const Expr *value = probe && !probe->isInvalidDecl() ? probe->getInit() : nullptr;
  const auto *address = value ? dyn_cast<UnaryOperator>(value->IgnoreParenImpCasts()) : nullptr;
  const auto *name = address ? dyn_cast<DeclRefExpr>(address->getSubExpr()) : nullptr;
  const auto *function = name ? dyn_cast<FunctionDecl>(name->getDecl()) : nullptr;
  const auto *method = dyn_cast_or_null<CXXMethodDecl>(function);
  if (!function || (method && method->isInstance()) ||
      (function->hasAttr<CUDADeviceAttr>() && !function->hasAttr<CUDAHostAttr>()))
    return nullptr;
  return function->getDefinition() ? function->getDefinition() : function;
}

/// Those in the user's code. The probe's own only say that the name is wrong.
std::vector<std::string> errorsIn(const TextDiagnosticBuffer &diagnostics, const ASTUnit *unit) {
  std::vector<std::string> errors;
  for (const auto &[place, text] :
       llvm::make_range(diagnostics.err_begin(), diagnostics.err_end())) {
    if (!unit || place.isInvalid())
      errors.push_back(text);
    else if (const SourceManager &sources = unit->getSourceManager();
             !sources.isInMainFile(place) && errors.size() < mostListed)
      errors.push_back(sources.getExpansionLoc(place).printToString(sources) + ": " + text);
  }
  return errors;
}

std::string entryOf(const FunctionDecl &kernel) {
  const std::unique_ptr<MangleContext> mangler(kernel.getASTContext().createMangleContext());
  if (!mangler->shouldMangleDeclName(&kernel))
    return kernel.getName().str();
  std::string name;
  llvm::raw_string_ostream out(name);
  mangler->mangleName(GlobalDecl(&kernel, KernelReferenceKind::Kernel), out);
  return name;
}

} // namespace

Language languageOf(const std::string &file, const std::vector<std::string> &flags) {
  const Suffix suffix = classifySuffix(file);
  if (isCudaSource(file, flags) || suffix == Suffix::CudaHeader)
    return Language::Cuda;
  if (suffix == Suffix::C || suffix == Suffix::CHeader)
    return Language::C;
  if (suffix == Suffix::Cxx || suffix == Suffix::CxxHeader)
    return Language::Cxx;
  throw InputError(file + " is not C, C++ or CUDA by its name, which must end in .c, .cpp, .cu or "
                          "the like");
}

Signature readSignature(const std::string &file, const std::string &name,
                        const std::vector<std::string> &flags) {
  Signature signature{file, name, languageOf(file, flags), {}, {}};
  TextDiagnosticBuffer diagnostics;
  const std::unique_ptr<ASTUnit> unit = parse(signature, flags, diagnostics);
  const FunctionDecl *function = unit ? probedFunction(unit->getASTContext()) : nullptr;
  // Code that only the real compiler can read does no harm outside the signature.
  if (!function || function->isInvalidDecl()) {
    std::vector<std::string> problems = errorsIn(diagnostics, unit.get());
    problems.push_back(problems.empty() && unit
                           ? whyNotFound(unit->getASTContext(), signature)
                           : "cannot read " + name + " in " + file +
                                 "; give its flags, such as -I and -D, after '--'");
    throw InputError(problems);
  }
  std::vector<std::string> problems;
  signature.parameters = parametersOf(*function, problems);
  if (!problems.empty())
    throw InputError(problems);
  if (function->hasAttr<CUDAGlobalAttr>())
    signature.entry = entryOf(*function);
  return signature;
}

} // namespace pragmeter::kernel
