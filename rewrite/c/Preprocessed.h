// Reads what the real compiler printed for `-E -dD`.
#pragma once

#include "rewrite/c/Text.h"
#include "rewrite/flags/RealCompiler.h"

#include <clang/Basic/IdentifierTable.h>

namespace pragmeter {

RealCompiler readRealCompiler(llvm::StringRef preprocessed);

/// `identifiers` must outlive the result.
Text tokenisePreprocessed(std::string preprocessed, const clang::LangOptions &language,
                          clang::IdentifierTable &identifiers);

} // namespace pragmeter
