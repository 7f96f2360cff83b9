#include "rewrite/source/Dialect.h"
#include "support/InputError.h"
#include "support/commands/Prefix.h"
#include "tools/pragmeter/Commands.h"
#include "tools/pragmeter/Subprocess.h"

namespace pragmeter {
namespace {

bool isFortran(const RewriteOptions &options) {
  std::string language;
  for (auto flag = options.flags.begin(); flag != options.flags.end(); ++flag)
    if (flag->starts_with("-x"))
      language = *flag == "-x" && flag + 1 != options.flags.end() ? flag[1] : flag->substr(2);
  return language.empty() || language == "none" ? fortran::hasFortranSuffix(options.file)
                                                : fortran::isFortranLanguage(language);
}

} // namespace

int rewriteCommand(const RewriteOptions &options) {
  const bool fortran = isFortran(options);
  if (fortran && options.checksOnly)
    throw InputError("check reads C, C++ and CUDA, and " + options.file + " is Fortran");
  if (fortran && !options.database.empty())
    throw InputError("-p is for C and C++; give the flags of " + options.file + " after '--'");
  const std::filesystem::path rewriter =
      installPrefix() / "libexec" / "pragmeter" / (fortran ? "rewrite-fortran" : "rewrite-c");
  if (!std::filesystem::exists(rewriter))
    throw InputError(rewriter.string() + " is missing; rebuild Pragmeter with " +
                     (fortran ? "Flang's" : "Clang's") + " development files installed");

  std::vector<std::string> command = {rewriter, options.file};
  if (options.checksOnly)
    command.emplace_back("--check");
  for (const auto &[option, value] : {std::pair("--auto=", options.kinds),
                                      {"--filter=", options.filter},
                                      {"--loop-depth=", options.loopDepth}})
    if (!value.empty())
      command.push_back(option + value);
  if (options.listsSkipped)
    command.emplace_back("--list-skipped");
  if (!options.output.empty())
    command.insert(command.end(), {"-o", options.output});
  if (!options.database.empty())
    command.insert(command.end(), {"-p", options.database});
  if (!options.preprocessed.empty())
    command.push_back("--preprocessed=" + options.preprocessed);
  if (options.database.empty() || !options.flags.empty())
    command.emplace_back("--");
  command.insert(command.end(), options.flags.begin(), options.flags.end());
  becomeProgram(command);
}

} // namespace pragmeter
