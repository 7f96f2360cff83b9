#include "rewrite/c/parse/RealMacros.h"

using namespace clang;

namespace pragmeter {
namespace {

constexpr llvm::StringLiteral standInPrefix = "__pragmeter_real";

/// Only numbers decide which lines are active; other macros may name types that Clang lacks.
bool isNumber(StringRef value) {
  long long number = 0;
  return !value.rtrim("LU").getAsInteger(0, number);
}

class Swapper : public PPCallbacks {
public:
  Swapper(Preprocessor &preprocessor, std::vector<std::string> names)
      : preprocessor(preprocessor), names(std::move(names)) {}

  void FileChanged(SourceLocation location, FileChangeReason, SrcMgr::CharacteristicKind kind,
                   FileID) override {
    const SourceManager &sources = preprocessor.getSourceManager();
    // The main file is entered once before the predefined macros are read.
    if (macros.empty() && !findMacros())
      return;
    const bool isUsers =
        !SrcMgr::isSystem(kind) && sources.getFileEntryRefForID(sources.getFileID(location));
    if (std::exchange(showsReal, isUsers) != isUsers)
      for (Macro &macro : macros)
        swap(macro, location);
  }

private:
  struct Macro {
    IdentifierInfo *name;
    MacroInfo *hidden; ///< Null for "undefined".
  };

  MacroInfo *standIn(const std::string &name) {
    return preprocessor.getMacroInfo(preprocessor.getIdentifierInfo((standInPrefix + name).str()));
  }

  bool findMacros() {
    if (!standIn(""))
      return false;
    for (const std::string &name : names) {
      IdentifierInfo *identifier = preprocessor.getIdentifierInfo(name);
      const MacroInfo *own = preprocessor.getMacroInfo(identifier);
      MacroInfo *real = standIn(name);
      if (own && (own->isBuiltinMacro() || (real && own->isIdenticalTo(*real, preprocessor, true))))
        continue;
      macros.push_back({identifier, real});
    }
    return true;
  }

  void swap(Macro &macro, SourceLocation location) {
    MacroInfo *shown = std::exchange(macro.hidden, preprocessor.getMacroInfo(macro.name));
    if (shown)
      preprocessor.appendDefMacroDirective(macro.name, shown, location);
    else if (macro.hidden)
      preprocessor.appendMacroDirective(macro.name, new (preprocessor.getPreprocessorAllocator())
                                                        UndefMacroDirective(location));
  }

  Preprocessor &preprocessor;
  const std::vector<std::string> names;
  std::vector<Macro> macros;
  bool showsReal = false;
};

} // namespace

void impersonate(const RealCompiler &real, Preprocessor &preprocessor) {
  std::vector<std::string> names;
  for (const char *name :
       {"__clang__", "__clang_major__", "__clang_minor__", "__clang_patchlevel__",
        "__clang_version__", "__llvm__", "__PIE__", "__pie__", "__PIC__", "__pic__"})
    if (!real.predefined.contains(name))
      names.emplace_back(name);

  std::string standIns;
  for (const auto &[name, value] : real.predefined) {
    if (name.find('(') != std::string::npos || !isNumber(value))
      continue;
    names.push_back(name);
    standIns += ("#define " + standInPrefix + name + " " + value + "\n").str();
  }
  preprocessor.setPredefines(standIns + preprocessor.getPredefines() +
                             ("#define " + standInPrefix + "\n").str());
  preprocessor.addPPCallbacks(std::make_unique<Swapper>(preprocessor, std::move(names)));
}

} // namespace pragmeter
