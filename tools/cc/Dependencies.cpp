#include "tools/cc/Dependencies.h"

#include "support/commands/Files.h"
#include "support/commands/Strings.h"

namespace pragmeter {
namespace {

std::string dependencyFileOf(const Job &job) {
  const Words flags = job.dependencyFlags();
  std::string path;
  for (size_t at = 0; at < flags.size(); ++at)
    if (std::string_view flag = flags[at]; flag == "-MF" && at + 1 < flags.size())
      path = flags[++at];
    else if (support::consume(flag, "-MF") || support::consume(flag, "-Wp,-MD,") ||
             support::consume(flag, "-Wp,-MMD,"))
      path = flag.substr(0, flags[at].starts_with("-Wp") ? flag.find(',') : flag.npos);
  return path;
}

std::string quotedForMake(std::string_view file) {
  std::string quoted;
  for (const char letter : file)
    quoted.append(letter == ' ' || letter == '#' ? "\\" : letter == '$' ? "$" : "") += letter;
  return quoted;
}

} // namespace

void addDependency(const Job &job, const std::string &file) {
  const std::string path = dependencyFileOf(job);
  std::error_code absent;
  std::optional<std::string> text =
      std::filesystem::is_regular_file(path, absent) ? support::readFile(path) : std::nullopt;
  if (!text || text->empty())
    return;
  size_t endOfRule = 0;
  do
    endOfRule = text->find('\n', endOfRule + 1);
  while (endOfRule != std::string::npos && (*text)[endOfRule - 1] == '\\');
  text->insert(std::min(endOfRule, text->size()), " \\\n " + quotedForMake(file));
  support::writeFile(path, *text + (job.line.has("-MP") ? quotedForMake(file) + ":\n" : ""));
}

} // namespace pragmeter
