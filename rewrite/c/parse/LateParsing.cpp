#include "rewrite/c/parse/LateParsing.h"

using namespace clang;

namespace pragmeter {
namespace {

/// The parser looks at the option each time that it comes to a body.
class Switcher : public PPCallbacks {
public:
  explicit Switcher(LangOptions &language) : language(language) {}

  void FileChanged(SourceLocation, FileChangeReason, SrcMgr::CharacteristicKind kind,
                   FileID) override {
    language.DelayedTemplateParsing = SrcMgr::isSystem(kind);
  }

private:
  LangOptions &language;
};

} // namespace

void parseSystemTemplatesLate(Preprocessor &preprocessor, LangOptions &language) {
  preprocessor.addPPCallbacks(std::make_unique<Switcher>(language));
}

} // namespace pragmeter
