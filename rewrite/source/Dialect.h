// What a compiler's flags and a file's name say about how to read the file.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace pragmeter::fortran {

enum class Compiler { Unknown, Gfortran, Flang };

struct Dialect {
  Compiler compiler = Compiler::Unknown;
  bool fixedForm = false;
  unsigned columns = 0;       ///< 0 if lines may have any length.
  bool padsLines = true;      ///< In fixed form, with blanks.
  bool cutsFreeLines = false; ///< The default of `columns` differs between releases.
  bool continuesIncludes = false;
  bool preprocess = false;
  bool openmp = false;
  bool openmpSimd = false;
  bool openacc = false;
  bool backslashEscapes = false;
  bool debugLinesAreCode = false;
  bool staticLocals = false;
  bool hasBlocks = true;
  bool promotesReal8 = false;
  std::vector<std::string> includeDirectories{};
  std::vector<std::string> macros{}; ///< As `-DNAME=VALUE` and `-UNAME`.
};

bool hasFortranSuffix(std::string_view file);
/// Whether this is a value of -x that means Fortran.
bool isFortranLanguage(std::string_view language);

Dialect dialectOf(std::string_view file, std::span<const std::string> flags, Compiler compiler);

} // namespace pragmeter::fortran
