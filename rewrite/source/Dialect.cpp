#include "rewrite/source/Dialect.h"

#include "rewrite/source/Text.h"
#include "support/commands/Suffixes.h"

#include <filesystem>

namespace pragmeter::fortran {
namespace {

/// gfortran writes -ffixed-line-length-132 and Flang also -ffixed-line-length=132.
void readColumns(std::string_view flag, std::string_view name, unsigned &columns) {
  if (consume(flag, name) && !flag.empty()) {
    flag.remove_prefix(1);
    columns = consumeNumber(flag).value_or(0);
  }
}

void readSwitch(std::string_view flag, std::string_view name, bool &value) {
  if (!consume(flag, "-f"))
    return;
  const bool on = !consume(flag, "no-");
  if (flag == name)
    value = on;
}

} // namespace

bool hasFortranSuffix(std::string_view file) {
  const Suffix suffix = classifySuffix(file);
  return suffix == Suffix::FixedFortran || suffix == Suffix::FreeFortran;
}

bool isFortranLanguage(std::string_view language) {
  return isOneOf(language, {"f77", "f77-cpp-input", "f95", "f95-cpp-input"});
}

Dialect dialectOf(std::string_view file, std::span<const std::string> flags, Compiler compiler) {
  const std::string suffix = std::filesystem::path(file).extension();
  Dialect dialect;
  dialect.compiler = compiler;
  dialect.fixedForm = classifySuffix(file) == Suffix::FixedFortran;
  dialect.preprocess = suffix.starts_with(".F") || suffix == ".fpp";

  unsigned fixedColumns = 72, freeColumns = 132;
  bool automatic = true, preprocessed = false;
  std::vector<std::string> moduleDirectories;
  for (size_t i = 0; i < flags.size(); ++i) {
    const std::string &flag = flags[i];
    auto value = [&](size_t length) {
      return flag.size() == length && i + 1 < flags.size() ? flags[++i] : flag.substr(length);
    };
    if (flag.starts_with("-I"))
      dialect.includeDirectories.push_back(value(2));
    else if (flag.starts_with("-J"))
      moduleDirectories.push_back(value(2));
    else if (flag.starts_with("-module-dir"))
      moduleDirectories.push_back(value(std::size("-module-dir") - 1));
    else if (flag.starts_with("-D") || flag.starts_with("-U"))
      dialect.macros.push_back(flag.substr(0, 2) + value(2));
    else if (flag.starts_with("-x")) {
      const std::string language = value(2);
      dialect.fixedForm |= language.starts_with("f77");
      if (isFortranLanguage(language))
        dialect.preprocess = language.ends_with("-cpp-input");
    } else if (flag == "-ffixed-form" || flag == "-ffree-form")
      dialect.fixedForm = flag == "-ffixed-form";
    else if (flag == "-cpp" || flag == "-nocpp")
      dialect.preprocess = flag == "-cpp";
    else if (flag.starts_with("-std="))
      dialect.hasBlocks = flag != "-std=f95" && flag != "-std=f2003";
    else if (flag.starts_with("-fopenmp="))
      dialect.openmp = true;
    dialect.debugLinesAreCode |= flag == "-fd-lines-as-code";
    dialect.promotesReal8 |= flag.starts_with("-freal-8-real-");
    dialect.staticLocals |= flag == "-fmax-stack-var-size=0";
    readColumns(flag, "-ffixed-line-length", fixedColumns);
    readColumns(flag, "-ffree-line-length", freeColumns);
    dialect.cutsFreeLines |= flag.starts_with("-ffree-line-length");
    readSwitch(flag, "pad-source", dialect.padsLines);
    readSwitch(flag, "dec", dialect.continuesIncludes);
    readSwitch(flag, "dec-include", dialect.continuesIncludes);
    readSwitch(flag, "openmp", dialect.openmp);
    readSwitch(flag, "openmp-simd", dialect.openmpSimd);
    readSwitch(flag, "openacc", dialect.openacc);
    readSwitch(flag, "backslash", dialect.backslashEscapes);
    readSwitch(flag, "automatic", automatic);
    readSwitch(flag, "preprocessed", preprocessed);
  }
  dialect.includeDirectories.insert(dialect.includeDirectories.end(), moduleDirectories.begin(),
                                    moduleDirectories.end());
  dialect.columns = dialect.fixedForm ? fixedColumns : freeColumns;
  dialect.staticLocals |= !automatic;
  dialect.preprocess &= !preprocessed;
  return dialect;
}

} // namespace pragmeter::fortran
