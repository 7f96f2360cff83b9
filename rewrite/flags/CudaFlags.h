// What it takes for Clang to read the host side of a file that is written for nvcc.
#pragma once

#include "rewrite/flags/RealCompiler.h"

namespace pragmeter {

/// By its suffix, or its -x.
bool isCudaSource(const std::string &file, const std::vector<std::string> &flags);

/// Spells those of nvcc's flags that change how code reads as gcc does, and reads options files.
std::vector<std::string> translateNvccFlags(const std::vector<std::string> &flags);

/// Moves nvcc's macros to the predefined ones, which system headers do not see: they would take
/// Clang for nvcc.
void hideNvccMacros(RealCompiler &real);

/// Makes CUDA's headers system headers, if `command` names their directory. Returns that.
std::string markCudaHeaders(std::vector<std::string> &command);

/// Makes `command` parse CUDA. Throws if the toolkit's headers are not to be found.
void addCudaFlags(std::vector<std::string> &command);

} // namespace pragmeter
